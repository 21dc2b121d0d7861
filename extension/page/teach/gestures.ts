// Turns the user's input into presses and fills. Which of them become steps is for wasm/teach to say.
import type { ShownPress } from '../../generated/wire.gen.ts';
import { idOf } from '../handles.ts';
import { recordOf } from '../landmarks/landmarks.ts';
import { isCodeEditor } from '../model/editors.ts';
import { isDisabled, isRichText, takesText } from '../model/roles.ts';
import { elementAt, focusedElement, isOurs, lineage, shadowOf } from '../model/tree.ts';
import { controlAround, fieldBeside, fieldUnder, fieldWithFocus, isInPopup, wordsAround } from './hit.ts';
import { Hovers } from './hovers.ts';
import { documentKey, type Report, report, stamp, viewer } from './link.ts';
import { look } from './sight.ts';
import { Touch } from './touch.ts';

/** A pointer that moves further while it is down selects or drags. */
const slackPixels = 6;
/** How soon after a click a page asks for a file, if it does so for that click. */
const pickerMs = 1000;

type Press = Report & { press: ShownPress };

function modifiersOf(event: MouseEvent | KeyboardEvent): string[] {
  return ['Control', 'Meta', 'Alt', 'Shift'].filter((key) => event.getModifierState(key));
}

/** The element that an event is for, even in a closed shadow root. */
function targetOf(event: Event): Element | undefined {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return undefined;
  const inner = event instanceof MouseEvent ? () => elementAt(event) : focusedElement;
  const target = (shadowOf(first) && inner()) || first;
  return lineage(target).some(isOurs) ? undefined : target;
}

export class Gestures {
  /** The field that the user is at, and the earlier ones whose values may yet show. */
  private current?: Touch;
  private lagging: Touch[] = [];
  /** The fields that were typed in since the last press that was no part of a field. */
  private typedIn = new WeakSet<Element>();
  private down?: { press: Press; x: number; y: number };
  private latest: Press[] = [];
  private readonly hovers = new Hovers();

  /** Reports the fields' values as they are now. */
  sync(): Promise<unknown> {
    return Promise.all([...this.lagging, this.current].map((touch) => touch?.sync()));
  }

  /** Reports all that the input so far has done, before the next can add to it. */
  flush(): Promise<unknown> {
    return Promise.all([this.sync(), look()]);
  }

  private touch(field: Element, beside = false): Touch {
    if (this.current?.field !== field) {
      if (this.current?.mayLag && !this.current.beside) this.lagging.push(this.current);
      this.lagging = this.lagging.filter((touch) => touch.field !== field);
      this.current = new Touch(field, beside);
    }
    this.current.beside &&= beside;
    return this.current;
  }

  /** What the page does to its fields from here on, such as emptying a form that was sent, is not the user's doing. */
  private leaveFields(): void {
    this.current = undefined;
    this.lagging = [];
    this.typedIn = new WeakSet();
  }

  /** The field that opened the list or the calendar that an element is in. */
  private openerOf(target: Element): Touch | undefined {
    const { current } = this;
    if (!current || (!current.chooses && (current.typed || !takesText(current.field)))) return undefined;
    return isInPopup(target, current.field, current.stamp.at) ? current : undefined;
  }

  private pressOn(target: Element, press: ShownPress): Press {
    const control = controlAround(target);
    const element = control?.element ?? (wordsAround(target) && target);
    if (!element) return { ...stamp(), press: { ...press, plain: true, blank: true } };
    const { landmark, field } = recordOf(viewer, idOf(element));
    return { ...stamp(), target: landmark, field, press: { ...press, plain: !control } };
  }

  /** Describes a click, or the key that does the same, before the page hears of it. */
  private activate(target: Element, how: ShownPress): Press {
    void this.flush();
    const field = fieldUnder(target);
    const opener = this.openerOf(target);
    if (opener && (!field || (opener.chooses && !opener.beside))) {
      const press = this.pressOn(target, { ...how, of: opener.stamp.id });
      if (!field && !press.press.blank) opener.option = press.target?.name ?? '';
      return press;
    }
    if (field) {
      const touch = this.touch(field);
      touch.meant ||= touch.target.role === 'radio' && !isDisabled(field);
      return { ...stamp(), target: touch.target, press: { ...how, of: touch.stamp.id, onField: true } };
    }
    const control = controlAround(target)?.element;
    const served = control && !control.matches('form :is([type=submit],button:not([type]))') && fieldBeside(control);
    if (served && !this.typedIn.has(served))
      return this.pressOn(target, { ...how, of: this.touch(served, true).stamp.id });
    const trigger = this.hovers.thatShowed(controlAround(target)?.element ?? target);
    if (trigger) void report(this.pressOn(trigger, { action: 'hover' }));
    const press = this.pressOn(target, how);
    if (!press.press.plain) this.leaveFields();
    return press;
  }

  private send(press: Press): void {
    this.latest = [press, ...this.latest.slice(0, 1)];
    void report(press);
  }

  private key(key: string, touch: Touch, of?: string): Press {
    return { ...stamp(), target: touch.target, press: { key, of } };
  }

  private enterIn(touch: Touch, event: KeyboardEvent): void {
    const { field } = touch;
    const key = [...modifiersOf(event), 'Enter'].join('+');
    const hasLines = field instanceof HTMLTextAreaElement || isRichText(field) || isCodeEditor(field);
    void this.flush();
    if (hasLines && !event.ctrlKey && !event.metaKey) {
      touch.enter = this.key(key, touch);
    } else if (touch.chooses || /checkbox|radio|switch/.test(touch.target.role)) {
      this.send(this.key(key, touch, touch.stamp.id));
    } else {
      this.send(this.key(key, touch));
      this.leaveFields();
    }
  }

  /** The field that keys or text are for. A search box in a dropdown's list is a part of the dropdown. */
  private touchAt(target: Element): Touch | undefined {
    const field = fieldWithFocus(target);
    if (!field || field === this.current?.field) return field && this.touch(field);
    void this.flush();
    const opener = this.openerOf(field);
    return opener?.chooses && !opener.beside ? opener : this.touch(fieldWithFocus(target) ?? field);
  }

  readonly pointerover = (event: PointerEvent): void => this.hovers.note(event.composedPath()[0]);

  readonly pointerdown = (event: PointerEvent): void => {
    const target = targetOf(event);
    // The middle button opens a link as Control does.
    const modifiers = (event.button === 1 ? ['Control'] : modifiersOf(event)).join('+');
    const how = { action: event.button === 2 ? 'right_click' : undefined, modifiers };
    this.down = target && event.button < 3 ? { press: this.activate(target, how), x: event.x, y: event.y } : undefined;
    if (target) this.hovers.pressed(target);
    // A control may act, and leave the page, before the button is up.
    if (this.down && !this.down.press.press.plain) this.send(this.down.press);
  };

  readonly pointerup = ({ x, y }: PointerEvent): void => {
    const { down } = this;
    this.down = undefined;
    if (down?.press.press.plain && Math.hypot(x - down.x, y - down.y) <= slackPixels) this.send(down.press);
    setTimeout(() => this.sync());
  };

  readonly dblclick = (): void => {
    const [second, first] = this.latest;
    // Two quick presses of a button are two presses.
    if (!first || !second || first.press.of || first.target?.role === 'button') return;
    void report({ id: second.id, at: second.at, page: second.page });
    void report({ ...first, press: { ...first.press, action: 'double_click' } });
  };

  readonly keydown = (event: KeyboardEvent): void => {
    const { key } = event;
    const target = targetOf(event);
    if (!target || event.isComposing || /^(Shift|Control|Alt|Meta)$/.test(key)) return;
    if (key === 'Tab') return void this.sync();
    const touch = this.touchAt(target);
    if (key === 'Escape') {
      void this.flush();
      this.send({ ...stamp(), press: { key, of: this.current?.chooses ? this.current.stamp.id : undefined } });
    } else if (touch) {
      if (key === 'Enter') this.enterIn(touch, event);
    } else if ((key === 'Enter' || (key === ' ' && !target.matches('a'))) && !target.matches('body,html')) {
      const active = document.getElementById(target.getAttribute('aria-activedescendant') ?? '');
      if (!event.repeat) this.send(this.activate(active ?? target, { modifiers: modifiersOf(event).join('+') }));
    }
  };

  readonly keyup = (): void => void this.sync();

  readonly beforeinput = (event: Event): void => {
    const target = targetOf(event);
    if (target) this.touchAt(target);
  };

  readonly input = (event: Event): void => {
    const target = targetOf(event);
    const touch = target && this.touchAt(target);
    if (!touch) return;
    touch.enter = undefined;
    if (fieldWithFocus(target) === touch.field) {
      touch.option = '';
      touch.typed ||= takesText(target);
      // A dropdown's search is not its value.
      touch.meant ||= !(touch.typed && touch.target.role === 'combobox');
      if (touch.typed) this.typedIn.add(touch.field);
    }
    void this.sync();
  };

  /** Enter in a field with a list has sent the form, and so was no choice from the list. */
  readonly submit = (): void => {
    const [last] = this.latest;
    if (last?.press.key?.endsWith('Enter') && last.press.of && Date.now() - last.at < pickerMs) {
      void this.sync();
      void report({ ...last, press: { key: last.press.key } });
    }
    this.leaveFields();
  };

  /** A button often clicks a hidden file field for the user. Its click is then a part of choosing the file. */
  readonly fileAsked = (event: Event): void => {
    const [field] = event.composedPath();
    const [last] = this.latest;
    if (!(field instanceof HTMLInputElement) || field.type !== 'file' || !last || Date.now() - last.at > pickerMs)
      return;
    void report({ ...last, press: { ...last.press, of: this.touch(field).stamp.id, onField: true } });
  };

  readonly drop = (event: DragEvent): void => {
    const [target, file] = [targetOf(event), event.dataTransfer?.files[0]];
    if (!target || !file) return;
    void this.flush();
    const { press: _, ...shown } = this.pressOn(target, {});
    const element = `${documentKey}:${idOf(target)}`;
    void report({ ...shown, fill: { element, since: shown.at, value: file.name, file: true } });
  };
}

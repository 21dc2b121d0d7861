// Follows a field from the user's first input to the value that it ends with, however its widget gets there.
import type { Field, Landmark } from '../../generated/wire.gen.ts';
import { askWidget } from '../bridge.ts';
import { idOf } from '../handles.ts';
import { recordOf } from '../landmarks/landmarks.ts';
import { isCodeEditor } from '../model/editors.ts';
import { controlRole, isChecked, isRichText, isSecret, isTextBox } from '../model/roles.ts';
import { heldBy, shownChoices } from '../model/state.ts';
import { codeBoxesOf, takesSeveral } from '../model/widget.ts';
import { isChooser } from './hit.ts';
import { documentKey, type Report, report, stamp, viewer } from './link.ts';
import { shownSince } from './sight.ts';

const formatting = 'h1,h2,h3,h4,ul,ol,table,a,b,strong,i,em,u,code,blockquote';

const isFormatted = (field: Element): boolean =>
  isRichText(field) && !isCodeEditor(field) && field.querySelector(formatting) !== null;

const listed = (labels: string[]): string =>
  labels.some((label) => /[,，、]/.test(label)) ? JSON.stringify(labels) : labels.join(', ');

/** What fill_form would have to be given. */
function fillValue(field: Element): string {
  const [checked, role] = [isChecked(field), controlRole(field)];
  if (checked !== undefined) return String(checked);
  if (field instanceof HTMLSelectElement && field.multiple)
    return listed([...field.selectedOptions].map(({ label }) => label));
  if (role === 'listbox')
    return listed([...field.querySelectorAll('[aria-selected=true]')].map(({ textContent }) => textContent.trim()));
  const picked = isTextBox(field) && askWidget(field, 'read');
  if (picked) return String(picked);
  // What is typed beside a choice only searches.
  const choices = role === 'combobox' && !isRichText(field) ? shownChoices(field) : [];
  if (choices.length) return takesSeveral(field) ? listed(choices) : choices.join(', ');
  return isFormatted(field) ? field.innerHTML : heldBy(field, role);
}

export class Touch {
  readonly stamp = stamp();
  readonly target: Landmark;
  readonly chooses: boolean;
  typed = false;
  /** The user gave it a value, even if that is the one that it had. */
  meant = false;
  /** The option that the user last pressed. */
  option = '';
  /** An Enter in a box of several lines, which was no line break if the box is then emptied. */
  enter?: Report;
  private readonly facts: Field;
  private readonly before: string;
  private sent?: string;
  private isOver = false;

  constructor(
    readonly field: Element,
    public beside = false,
  ) {
    ({ landmark: this.target, field: this.facts } = recordOf(viewer, idOf(field)));
    this.before = fillValue(field);
    this.chooses = isChooser(field);
  }

  /** A text field is done when the user moves on. Any other may show its value late. */
  get mayLag(): boolean {
    return this.chooses || !this.typed;
  }

  /** Reports the value, if it is news. */
  sync(): Promise<void> | undefined {
    const { field, before, target } = this;
    if (this.isOver || !field.isConnected) return undefined;
    const value = fillValue(field);
    if (this.enter && !value.trim() && this.sent) {
      this.isOver = true;
      return report(this.enter);
    }
    // A radio button goes off when the next is chosen, and a page empties a file field that it has read.
    const isUnset = /radio$/.test(target.role) ? value === 'false' : !value && (this.beside || target.role === 'file');
    if (isUnset) return undefined;
    const isGiven = value !== before || (this.option ? value.includes(this.option) : this.meant);
    const news = isGiven ? value : undefined;
    if (news === this.sent) return undefined;
    this.sent = news;
    if (!isGiven) return report(this.stamp);
    const fill = {
      element: `${documentKey}:${idOf(field)}`,
      since: shownSince(field),
      value: (field as HTMLInputElement).files?.[0]?.name ?? value,
      html: isFormatted(field),
      file: target.role === 'file',
      typed: this.typed,
      beside: this.beside,
      masked: isSecret(field),
      boxes: codeBoxesOf(field) !== undefined,
      hints: ['autocomplete', 'name', 'id'].map((name) => field.getAttribute(name) ?? '').join(' '),
    };
    return report({ ...this.stamp, target, field: this.facts, fill });
  }
}

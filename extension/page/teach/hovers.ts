// Finds out whether a menu opened under the pointer, with no click, so that a workflow can open it again.
import { isWithin, lineage } from '../model/tree.ts';
import { controlAround, wordsAround } from './hit.ts';

const kept = 30;
/** In a page with no doctype, a bare `:hover` matches only links. */
const hovered = ':not(:root):hover';
const declaresMenu = '[aria-haspopup]:not([aria-haspopup=false]),[class*=dropdown-trigger],[class*=submenu-title]';

export class Hovers {
  /** What the pointer has passed over since the last press, latest last. */
  private passed: Element[] = [];
  private lastPressed?: Element;

  note(target: EventTarget | undefined): void {
    if (target instanceof Element) this.passed = [...this.passed.slice(-kept), target];
  }

  pressed(target: Element): void {
    this.lastPressed = target;
    this.passed = [];
  }

  /** The element over which the pointer had to be for a target to show, if there is one. */
  thatShowed(target: Element): Element | undefined {
    const layer = lineage(target).find((outer) => outer !== target && getComputedStyle(outer).position === 'absolute');
    if (!layer || isWithin(layer, this.lastPressed ?? null)) return undefined;
    // A menu that a style sheet opens lies in its trigger's own box.
    const owner = layer.parentElement?.matches('body') ? null : layer.parentElement;
    const triggerOf = (over: Element): Element | null =>
      over.closest(declaresMenu) ??
      (owner?.matches(hovered) && layer.previousElementSibling?.contains(over) ? over : null);
    const over = this.passed.findLast((each) => !isWithin(layer, each) && triggerOf(each));
    const trigger = over && triggerOf(over);
    if (!over || !trigger || [trigger, owner].some((part) => part && isWithin(part, this.lastPressed ?? null)))
      return undefined;
    return [trigger, over].find((each) => controlAround(each) ?? wordsAround(each));
  }
}

import type { ToolbarLook } from '../generated/wire.gen.ts';

/** What the user selected, and where in the window. */
export interface Picked {
  text: string;
  box: DOMRect;
}

/** What main.tsx offers, in the world of our own scripts, once it is loaded. */
interface Toolbar {
  showBar(picked: Picked, look: ToolbarLook): void;
  /** Runs an action of the context menu. Resolves to false if this page can hold no card. */
  run(action: string, text: string, inThisFrame: boolean): Promise<boolean>;
}

declare global {
  var outriggerToolbar: Toolbar | undefined;
  /** Set by "Hide for now", and gone with the document. */
  var outriggerToolbarHidden: boolean | undefined;
}

export function focused(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function selectedText(): string {
  return focused()?.matches('input[type=password]') ? '' : String(getSelection() ?? '').trim();
}

/** A selection in a field or a shadow root has no box of its own, so the pointer or the field stands in. */
export function selectionBox(pointer?: MouseEvent): DOMRect {
  const selection = getSelection();
  const box = selection?.rangeCount ? selection.getRangeAt(0).getBoundingClientRect() : undefined;
  if (box?.width && !(pointer && box.height > 200)) return box;
  if (pointer) return new DOMRect(pointer.clientX, pointer.clientY - 10, 0, 20);
  return focused()?.getBoundingClientRect() ?? new DOMRect();
}

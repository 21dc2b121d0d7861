// The second click of a double click, and the repeats of a held key, are meant for the control that the first one met.
// If another has taken its place, they do nothing. No time is measured, so a new click or press always counts.

interface Met {
  control: Element | null;
  name: string;
}

const controls = 'button, a[href], summary, input:is([type=checkbox], [type=radio]), [role=button], [role=option]';
const actingKeys = ['Enter', ' ', 'Delete'];

let keyIsHeld = false;

/** Preact may give one element to two controls in turn, so a name tells them apart. A count in it, or a toggle's wording, may change. */
function meet(control: Element | null): Met {
  if (!control?.matches('button:not([aria-pressed], [aria-expanded])')) return { control, name: '' };
  return { control, name: control.ariaLabel ?? control.textContent.replace(/[\d,]+/g, '') };
}

function clicked({ target }: MouseEvent): Met {
  const element = target as Element;
  return meet(element.closest(controls) ?? element.closest('label')?.control ?? null);
}

function dropUnlessSame(event: Event, first: Met | undefined, now: Met): void {
  if (!now.control || (now.control === first?.control && now.name === first.name)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Guards every control in a window. */
export function guardRepeats(view: Window): void {
  let [firstClick, firstKey]: Array<Met | undefined> = [];
  const onMouse = (event: MouseEvent): void => {
    if (event.detail > 1) dropUnlessSame(event, firstClick, clicked(event));
    else if (event.type === 'mousedown') [firstClick, keyIsHeld] = [clicked(event), false];
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!actingKeys.includes(event.key)) return;
    keyIsHeld = event.repeat;
    if (event.repeat) dropUnlessSame(event, firstKey, meet(event.target as Element));
    else if (event.type === 'keydown') firstKey = meet(event.target as Element);
  };
  for (const type of ['mousedown', 'click'] as const) view.addEventListener(type, onMouse, true);
  for (const type of ['keydown', 'keyup'] as const) view.addEventListener(type, onKey, true);
}

/** Whether a click only repeats the one before. */
export function isRepeat({ detail }: MouseEvent): boolean {
  return detail > 1 || (detail === 0 && keyIsHeld);
}

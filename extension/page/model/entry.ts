// The parts of the page's model, and the form in which they travel to the worker.
import { idOf } from '../handles.ts';
import type { Item } from '../protocol.ts';
import { hasMetIcons, withIconsSpelt } from './icons.ts';
import { shownId } from './identity.ts';
import { namesOf } from './names.ts';
import { controlRole, isSecret } from './roles.ts';
import { heldBy, stateOf } from './state.ts';
import { shorten } from './text.ts';
import { isOnScreen } from './visibility.ts';

export interface Entry {
  kind: Item['kind'];
  /** For text, the block that holds it. */
  element: Element;
  role: string;
  name: string;
  state: string;
  /** What else a person or the markup calls it. */
  aliases?: string[];
  /** A field's whole value, which may be a password. */
  value?: string;
  /** A person cannot see it. */
  concealed?: boolean;
  /** Under aria-hidden or inert, which is how pages put aside what lies behind a modal. */
  setAside?: boolean;
  /** Another entry shows it already. It can be named, but is not listed. */
  echo?: boolean;
  /** Its names as they are compared. */
  folded?: string[];
  /** The numbers of the first and the latest scan of the whole page that gave it. */
  firstScan?: number;
  lastScan?: number;
}

const maxText = 240;

/** Describes any element as a control. */
export function entryOf(element: Element, role = controlRole(element) || element.localName): Entry {
  const holder = (element instanceof HTMLLabelElement && element.control) || element;
  const [name, ...aliases] = namesOf(element, role);
  const value = heldBy(holder, role);
  return {
    kind: 'control',
    element,
    role,
    name,
    aliases,
    value,
    state: stateOf(holder, role, role === 'combobox' && value === name ? '' : value),
  };
}

/** An element's name with the words of its icons, if it has any that its name leaves out. */
export function speltName(element: Element): string | undefined {
  if (!hasMetIcons()) return undefined;
  const spelt = withIconsSpelt(() => entryOf(element).name);
  return spelt === entryOf(element).name ? undefined : spelt;
}

export function itemOf(entry: Entry): Item {
  const { kind, element, role, name, state, concealed } = entry;
  const isUndrawn = element.localName === 'input' && !element.checkVisibility();
  return {
    kind,
    id: kind === 'control' ? shownId(entry) : kind === 'frame' ? idOf(element) : 0,
    role,
    name: shorten(name, maxText),
    state: state || undefined,
    onScreen: (!concealed && isOnScreen(isUndrawn ? (element.parentElement ?? element) : element)) || undefined,
    secret: isSecret(element) || undefined,
    hidden: concealed || undefined,
  };
}

export function note(words: string): Item {
  return { kind: 'note', id: 0, role: 'note', name: words, onScreen: true };
}

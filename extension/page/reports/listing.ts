// What a chat is shown of this document.

import { elementOf, idOf } from '../handles.ts';
import { tableRows } from '../model/clickables.ts';
import { contextsOf } from '../model/context.ts';
import { type Entry, itemOf, note } from '../model/entry.ts';
import { inReach, lastSeenBy, type Model, see } from '../model/model.ts';
import { isChecked, isDisabled, isField, isSecret } from '../model/roles.ts';
import { scan } from '../model/scan.ts';
import { stateOf } from '../model/state.ts';
import { shorten, withoutInvisibles } from '../model/text.ts';
import { isOnScreen } from '../model/visibility.ts';
import type { Item } from '../protocol.ts';

/** More text and changes than any reply could show are not sent to the worker. */
export const maxSent = 400;
const maxAddress = 300;
/** How many characters of its long fields an outline shows. */
const outlinedValues = 1000;

const margins = 'nav,header,footer,aside,[role=navigation],[role=banner],[role=contentinfo],[role=complementary]';
const main = 'main,[role=main],article,dialog,[role=dialog]';

export interface ListOptions {
  within?: number;
  /** Adds the text, and says what is marginal. */
  withText?: boolean;
  withUrls?: boolean;
  withValues?: boolean;
}

/** Turns entries into items, with context for the controls that share a name. */
export function itemsOf(chosen: Entry[], all: Entry[], withRows = true): Item[] {
  const contexts = contextsOf(chosen, all);
  return chosen.map((entry) => {
    const row = withRows && entry.element.closest(tableRows);
    return Object.assign(itemOf(entry), { context: contexts.get(entry), row: row ? idOf(row) : undefined });
  });
}

export function dialogNote({ modal }: Model): Item[] {
  return modal?.blocks ? [note('A dialog is open. The rest of the page is behind it until it closes.')] : [];
}

function addressOf({ element }: Entry): string | undefined {
  if (!(element instanceof HTMLAnchorElement) || !/^(https?|mailto|tel):/.test(element.href)) return undefined;
  const isOwn = element.origin === location.origin && window === top;
  return shorten(isOwn ? element.href.slice(location.origin.length) : element.href, maxAddress);
}

function exactly(entry: Entry): Item['exact'] {
  const { element, value, concealed, role } = entry;
  const holder = (element instanceof HTMLLabelElement && element.control) || element;
  const checked = isChecked(holder);
  return {
    value:
      isField(role) && checked === undefined && !concealed && !isSecret(holder)
        ? withoutInvisibles(value ?? '')
        : undefined,
    href: addressOf(entry) && (element as HTMLAnchorElement).href,
    checked,
    disabled: isDisabled(holder) || undefined,
  };
}

/** Lists the controls, headings and frames of the document, or of one element. */
export function list(chat: string, { within, withText, withUrls, withValues }: ListOptions): Item[] {
  const seen = within ? undefined : see(chat, true);
  const entries = seen ? inReach(seen) : scan(elementOf(within as number));
  let texts = withText ? maxSent : 0;
  const chosen = entries.filter(
    ({ kind, element, echo }) => !echo && (kind !== 'text' || texts-- > 0 || (withText && isOnScreen(element))),
  );
  const items = itemsOf(chosen, entries, Boolean(withText));
  if (withValues) for (const [index, entry] of chosen.entries()) (items[index] as Item).exact = exactly(entry);
  if (withText || withUrls) {
    let room = outlinedValues;
    for (const [index, entry] of chosen.entries()) {
      const item = items[index] as Item;
      item.url = addressOf(entry);
      // An editor's text is the content of its page, and what a change to it has to quote.
      if (withText && !entry.concealed && (entry.value?.length ?? 0) > 80 && room > 80) {
        item.state = stateOf(entry.element, entry.role, entry.value, { length: room });
        room -= entry.value?.length ?? 0;
      }
      item.marginal = Boolean(withText && entry.element.closest(margins) && !entry.element.closest(main)) || undefined;
    }
  }
  return [...(seen ? dialogNote(seen) : []), ...items];
}

/** Gives a chat that has not seen the document something to compare with. Returns the frames to do the same in. */
export function remember(chat: string): Item[] {
  if (lastSeenBy(chat)) return [];
  return see(chat)
    .entries.filter(({ kind }) => kind === 'frame')
    .map(itemOf);
}

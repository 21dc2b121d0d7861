// The one model of the page, from which the outline, the listing, targets and the report of changes are all made.
import type { Entry } from './entry.ts';
import { withIconsSpelt } from './icons.ts';
import { type Modal, modalOfPage } from './modal.ts';
import { scan, scanPage } from './scan.ts';

export interface Model {
  /** With a modal open, they include what lies behind it, so that it does not seem to have gone. */
  entries: Entry[];
  number: number;
  modal?: Modal;
}

const keptChats = 8;
const lastSeen = new Map<string, Model>();

export function model(fresh = false): Model {
  const { entries, number } = scanPage(fresh);
  const modal = modalOfPage();
  return {
    entries: modal || !entries.some(({ setAside }) => setAside) ? entries : entries.filter(({ setAside }) => !setAside),
    number,
    modal,
  };
}

/** Looks into the page as it reads with its icons spelt. Nothing of that reading is kept. */
export function inSpelt<T>(page: Model, look: (spelt: Model) => T): T {
  return withIconsSpelt(() => look({ ...page, entries: scan(document.documentElement) }));
}

/** The entries that a person could use now. */
export function inReach({ entries, modal }: Model): Entry[] {
  return modal
    ? entries.filter(({ element, setAside }) => !setAside && (!modal.blocks || modal.owns(element)))
    : entries;
}

/** The model, which from now on counts as what the chat has seen. */
export function see(chat: string, fresh = false): Model {
  const now = model(fresh);
  lastSeen.delete(chat);
  lastSeen.set(chat, now);
  for (const old of [...lastSeen.keys()].slice(0, -keptChats)) lastSeen.delete(old);
  return now;
}

export function lastSeenBy(chat: string): Model | undefined {
  return lastSeen.get(chat);
}

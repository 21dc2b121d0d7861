// A ref is the number by which the model names an element. Neither a tab nor a chat ever uses one for two elements,
// and only elements that the model is shown get one, so refs stay short.

import type { BrowserCall } from '../../generated/wire.gen.ts';
import type { Item } from '../../page/protocol.ts';
import { currentId } from './replaced-tabs.ts';
import { SessionStore } from './session-store.ts';

interface TabRefs {
  last: number;
  /** The ids of each document's elements, by their refs. The document that got one last comes last. */
  documents: Array<{ id: string; elements: Record<number, number> }>;
}

interface ChatRefs {
  last: number;
  /** The runs of refs that the chat was shown, with the tab of each. */
  runs: Array<[first: number, last: number, tabId: number]>;
}

export interface Address {
  documentId: string;
  id: number;
}

/** A tab, and the call whose chat is looking at it. */
interface Viewer {
  id: number;
  call: BrowserCall;
}

/** An item with as much of its frame as it takes to give it a ref. */
export type Referable = Item & { frame: { documentId: string; tab: Viewer } };

const keptDocuments = 40;
const tabs = new SessionStore<TabRefs>('refs', () => ({ last: 0, documents: [] }));
const chats = new SessionStore<ChatRefs>('chat-refs', () => ({ last: 0, runs: [] }));

function tabIn({ runs }: ChatRefs, ref: number): number | undefined {
  return runs.findLast(([first, last]) => first <= ref && ref <= last)?.[2];
}

/** Returns the elements' refs. New ones are stored before anyone can learn of them. */
export async function refsFor({ id: tabId, call }: Viewer, elements: Address[]): Promise<number[]> {
  const [table, chat] = await Promise.all([tabs.get(tabId), chats.get(call.chat)]);
  const refsByDocument = new Map<string, Map<number, number>>();
  let hasNew = false;
  const refs = elements.map(({ documentId, id }) => {
    const document = table.documents.findLast((each) => each.id === documentId) ?? { id: documentId, elements: {} };
    if (table.documents.at(-1) !== document) {
      table.documents = [...table.documents.filter((each) => each !== document), document].slice(-keptDocuments);
    }
    const known =
      refsByDocument.get(documentId) ??
      new Map(Object.entries(document.elements).map(([ref, each]) => [each, Number(ref)]));
    refsByDocument.set(documentId, known);
    let ref = known.get(id);
    const owner = ref && tabIn(chat, ref);
    if (ref && owner === tabId) return ref;
    // Another chat's number for the element will do, unless this chat knows it from another tab.
    if (!ref || owner) ref = table.last = Math.max(table.last, chat.last) + 1;
    document.elements[ref] = id;
    known.set(id, ref);
    const run = chat.runs.at(-1);
    if (run?.[2] === tabId && run[1] === ref - 1) run[1] = ref;
    else chat.runs.push([ref, ref, tabId]);
    chat.last = Math.max(chat.last, ref);
    hasNew = true;
    return ref;
  });
  if (hasNew) await Promise.all([tabs.save(tabId), chats.save(call.chat)]);
  return refs;
}

/** The tab in which the chat was shown a ref, if that is not this one. */
export async function otherTabOf({ id, call }: Viewer, ref: number): Promise<number | undefined> {
  const tabId = tabIn(await chats.get(call.chat), ref);
  return !tabId || tabId === id || (await currentId(tabId)) === id ? undefined : tabId;
}

export async function addressOf(tab: Viewer, ref: number): Promise<Address | undefined> {
  const [{ documents }, otherTab] = await Promise.all([tabs.get(tab.id), otherTabOf(tab, ref)]);
  const document = otherTab ? undefined : documents.findLast(({ elements }) => elements[ref]);
  return document && { documentId: document.id, id: document.elements[ref] as number };
}

export async function forgetClosedTabs(): Promise<void> {
  await tabs.sweep();
}

export const forgetRefsOf = (ids: string[]): Promise<void> => chats.forget(ids);

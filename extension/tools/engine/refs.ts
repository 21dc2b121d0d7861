// A ref is the number by which the model names an element. Each tab counts up and never reuses
// one, and only elements that the model is shown get one, so refs stay short.
import { TabStore } from './tab-store.ts';

interface Table {
  last: number;
  /** The refs of each document's elements, by their ids. The document that got one last comes last. */
  documents: Array<{ id: string; refs: Record<number, number> }>;
}

export interface Address {
  documentId: string;
  id: number;
}

const keptDocuments = 40;
const tables = new TabStore<Table>('refs', () => ({ last: 0, documents: [] }));

/** Returns the elements' refs. New ones are stored before anyone can learn of them. */
export async function refsFor(tabId: number, elements: Address[]): Promise<number[]> {
  const table = await tables.get(tabId);
  const { last } = table;
  const refs = elements.map(({ documentId, id }) => {
    const document = table.documents.findLast((each) => each.id === documentId) ?? { id: documentId, refs: {} };
    if (table.documents.at(-1) !== document) {
      table.documents = [...table.documents.filter((each) => each !== document), document].slice(-keptDocuments);
    }
    document.refs[id] ??= ++table.last;
    return document.refs[id];
  });
  if (table.last !== last) await tables.save(tabId);
  return refs;
}

export async function addressOf(tabId: number, ref: number): Promise<Address | undefined> {
  for (const { id: documentId, refs } of (await tables.get(tabId)).documents.toReversed()) {
    const id = Object.keys(refs).find((key) => refs[Number(key)] === ref);
    if (id) return { documentId, id: Number(id) };
  }
  return undefined;
}

export async function forgetClosedTabs(): Promise<void> {
  await tables.sweep();
}

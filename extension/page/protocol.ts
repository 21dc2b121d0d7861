// What crosses between the worker and a page, as JSON. tools/engine/frame.ts is the other half.

export interface Point {
  x: number;
  y: number;
}

/** One thing that a person would see on the page. */
export interface Item {
  /** A note is in our own words. */
  kind: 'control' | 'heading' | 'text' | 'frame' | 'note';
  /** The element's number within its document. The worker turns it into a ref. */
  id: number;
  role: string;
  name: string;
  /** Its value and flags, as the model reads them. */
  state?: string;
  /** Nearby text that tells it from controls of the same name. */
  context?: string;
  /** A link's address, without the origin if that is the page's own. */
  url?: string;
  /** For a script: what `state` and `url` say, uncut. */
  exact?: { value?: string; href?: string; checked?: boolean; disabled?: boolean };
  /** The table row that holds it, by its number in the document. */
  row?: number;
  /** The words by which it was named, on which a click must land. */
  words?: string;
  onScreen?: boolean;
  /** It is in the site's menus, header or footer, not in the main content. */
  marginal?: boolean;
  secret?: boolean;
  /** An open dialog lies over it. */
  behind?: boolean;
  /** It is in the document, but a person cannot see it. */
  hidden?: boolean;
  /** How it differs from what the chat last saw. */
  change?: 'new' | 'changed' | 'moved' | 'gone';
}

/** A way to name an element other than by ref. */
export interface Query {
  text?: string;
  selector?: string;
  tag?: string;
  /** Words in a row of a table or list, and a column's heading. Together they name a cell. */
  row?: string;
  column?: string;
  /** The id of the element to search in. */
  within?: number;
  /** Text names only something that takes a value. */
  field?: boolean;
  /** A selector that fits several radio buttons of one group names the group. */
  radioGroup?: boolean;
}

export type Reply = { value: unknown } | { refusal: { text: string; items: Item[] } } | { error: string };

/** A page function will not do what it was asked, and has changed nothing. The text never quotes the page. */
export class Refusal extends Error {
  constructor(
    text: string,
    readonly items: Item[] = [],
  ) {
    super(text);
  }
}

type Entries = Record<string, (name: string, args: string) => Promise<string>>;

export const lineName = 'entries';
export type LineCall = [id: number, entry: string, name: string, args: string];
export type LineAnswer = [id: number, json: string];

/** Runs in the page, where it may be injected, so it can use nothing outside itself. */
export function dispatch(entry: string, name: string, args: string): Promise<string> | string {
  const entries = (globalThis as unknown as Record<symbol, Entries | undefined>)[Symbol.for('outrigger.entries')];
  return entries?.[entry]?.(name, args) ?? 'absent';
}

/** Only this extension can open a line to its scripts. */
function listenForLines(): Entries {
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name !== lineName) return;
    port.onMessage.addListener(async ([id, ...call]: LineCall) =>
      port.postMessage([id, await dispatch(...call)] satisfies LineAnswer),
    );
  });
  return {};
}

/** Makes an entry's functions callable from the worker. */
export function expose(entry: string, functions: Record<string, (...args: never[]) => unknown>): void {
  const answer = async (name: string, args: string): Promise<Reply> => {
    try {
      // JSON turns a left-out argument into null.
      const given: never[] = JSON.parse(args).map((arg: unknown) => arg ?? undefined);
      return { value: await functions[name]?.(...given) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: { text: error.message, items: error.items } };
      return { error: String(error) };
    }
  };
  // Parallel calls may each inject the entry. The first copy keeps the state.
  shared('entries', listenForLines)[entry] ??= async (name, args) => JSON.stringify(await answer(name, args));
}

/** State that all entries in a document share. The page's own scripts cannot see it. */
export function shared<T>(name: string, create: () => T): T {
  const scope = globalThis as unknown as Record<symbol, T | undefined>;
  const key = Symbol.for(`outrigger.${name}`);
  scope[key] ??= create();
  return scope[key];
}

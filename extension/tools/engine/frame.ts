import type { Agent } from '../../page/entries/agent.ts';
import { dispatch, type Item, type Reply } from '../../page/protocol.ts';
import { admits } from '../../page/sites.ts';
import { Failure, NoAnswer } from './failure.ts';
import { childAnswerMs, type FrameDetails, framesIn, mayBeRestored } from './frame-list.ts';
import { PageLine } from './page-line.ts';
import type { TabConnection } from './tab-connection.ts';
import { poll, within } from './timing.ts';

/** An entry's functions as the worker calls them. Arguments and results travel as JSON. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** An item together with the frame that it is in. */
export type Placed<T extends Item = Item> = T & { frame: Frame };

const maxFrameDepth = 8;
const maxCachedHosts = 1000;
const hosts = new Map<string, number>();
/** By the line to a page, which closes when the page enters the back-forward cache, or else by its Frame in one call. */
const restorations = new WeakMap<PageLine | Frame, Promise<boolean | undefined>>();

/** Runs in a child frame. page/targets/frames.ts is the other half. */
function placeInParent(message: string): number | string {
  for (let index = 0; index < parent.length; index++) if (parent[index] === window) return index;
  parent.postMessage(message, '*');
  return message;
}

function explain(error: unknown): NoAnswer {
  const { message } = error as Error;
  if (/error page/.test(message)) return new NoAnswer('The tab shows an error page: its address did not load.');
  if (/Cannot access|cannot be scripted|policy/i.test(message)) {
    return new NoAnswer('Chrome does not let extensions read or control this page.');
  }
  return new NoAnswer('The page went away while it was being used. Look at it again.');
}

/** One document in a tab. Calls never reach the document that replaces it. */
export class Frame {
  readonly frameId: number;
  readonly documentId: string;
  readonly url: string;
  /** The functions of page/entries/agent.ts. */
  readonly agent = this.entry<Agent>('agent');

  constructor(
    readonly tab: TabConnection,
    details: FrameDetails,
    readonly parent?: Frame,
  ) {
    this.frameId = details.frameId;
    this.documentId = details.documentId;
    this.url = details.url;
  }

  /** The functions of page/entries/NAME.ts, which is injected on first use. A Refusal there is a Failure here. */
  entry<Api>(entry: string): Remote<Api> {
    return new Proxy({} as Remote<Api>, {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          this.invoke(entry, name, JSON.stringify(args)),
    });
  }

  /** Runs a function that uses nothing outside itself, in our world or in the page's own. */
  async evaluate<Args extends unknown[], Result>(
    world: 'ISOLATED' | 'MAIN',
    func: (...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    return (await this.inject({ world, func, args })) as Awaited<Result>;
  }

  private inject(script: object): Promise<unknown> {
    return this.tab.answer(() => this.execute(script));
  }

  private async execute(script: object): Promise<unknown> {
    const target = { tabId: this.tab.id, documentIds: [this.documentId] };
    const injection = { ...script, target, injectImmediately: true } as chrome.scripting.ScriptInjection<[], unknown>;
    const results = await chrome.scripting
      .executeScript(injection)
      .catch((error: unknown) => Promise.reject(explain(error)));
    return results[0]?.result;
  }

  private ask(...call: Parameters<typeof dispatch>): Promise<string | undefined> {
    return this.tab.answer(async () => {
      const line = PageLine.to(this.documentId);
      if (line) return line.ask(...call);
      const json = (await this.execute({ world: 'ISOLATED', func: dispatch, args: call })) as string | undefined;
      if (json && json !== 'absent') PageLine.open(this.tab.id, this.documentId);
      return json;
    });
  }

  private async invoke(entry: string, name: string, args: string): Promise<unknown> {
    let json = await this.ask(entry, name, args);
    if (json === 'absent') {
      await Promise.all([
        this.inject({ files: [`page/${entry}.js`] }),
        this.inject({ world: 'MAIN', files: ['page/widgets.js'] }),
      ]);
      json = await this.ask(entry, name, args);
    }
    if (!json || json === 'absent') throw explain(new Error());
    const reply: Reply = JSON.parse(json);
    if ('refusal' in reply) throw new Failure(reply.refusal.text, this.place(reply.refusal.items));
    if ('error' in reply) throw new NoAnswer('Our script failed on this page.', reply.error);
    return reply.value;
  }

  place<T extends Item>(items: T[]): Placed<T>[] {
    return items.map((item) => ({ ...item, frame: this }));
  }

  private async isInRestoredPage(): Promise<boolean | undefined> {
    if (this.parent) return this.parent.isInRestoredPage();
    const key = PageLine.to(this.documentId) ?? this;
    const asked = restorations.get(key) ?? this.optional(this.evaluate('ISOLATED', mayBeRestored));
    restorations.set(key, asked);
    let answer: boolean | undefined;
    try {
      answer = await asked;
      return answer;
    } finally {
      if (answer === undefined) restorations.delete(key);
    }
  }

  /** Every document in this frame's tab, whether or not its site is open. */
  documents(): Promise<FrameDetails[]> {
    return framesIn(this.tab.id, this.isInRestoredPage(), this.tab.call.sites);
  }

  async children(): Promise<Frame[]> {
    return (await this.documents())
      .filter((each) => each.parentDocumentId === this.documentId && admits(this.tab.call.sites, each.url))
      .map((each) => new Frame(this.tab, each, this));
  }

  /** The id of the element that holds this frame, in the parent's document. */
  async host(): Promise<number | undefined> {
    const { parent, documentId } = this;
    if (!parent || hosts.has(documentId)) return hosts.get(documentId);
    await parent.agent.ready();
    const place = await this.evaluate('ISOLATED', placeInParent, `outrigger-frame:${crypto.randomUUID()}`);
    const host = await poll(typeof place === 'string' ? 500 : 0, this.tab.signal, () => parent.agent.frameHost(place));
    if (hosts.size > maxCachedHosts) hosts.clear();
    if (host) hosts.set(documentId, host);
    return host;
  }

  /** The child frames that answer, by the ids of the elements that hold them. */
  async childrenByHost(): Promise<Map<number | undefined, Frame>> {
    const children = await this.children();
    return new Map(
      await Promise.all(children.map(async (child) => [await child.optional(child.host()), child] as const)),
    );
  }

  /** The result of work in a frame, or undefined if the frame is gone, closed to us or stuck. */
  async optional<T>(work: Promise<T>): Promise<T | undefined> {
    return within(childAnswerMs, this.tab.signal, work, () => undefined).catch((error: unknown) => {
      if (error instanceof NoAnswer) return undefined;
      throw error;
    });
  }

  /** Asks this frame for items, and puts the answers of its visible frames in place of their `frame` items. */
  async gather<T extends Item>(ask: (frame: Frame) => Promise<T[]>, depth = 0): Promise<Placed<T>[]> {
    const items = this.place(await ask(this));
    if (!items.some(({ kind }) => kind === 'frame')) return items;
    const children = depth < maxFrameDepth ? await this.childrenByHost() : undefined;
    const parts = items.map(async (item) => {
      if (item.kind !== 'frame') return item;
      const child = children?.get(item.id);
      const inner = (await child?.optional(child.gather(ask, depth + 1))) ?? [];
      return inner.map((each) => ({
        ...each,
        onScreen: each.onScreen && item.onScreen,
        marginal: each.marginal || item.marginal,
      }));
    });
    return (await Promise.all(parts)).flat() as Placed<T>[];
  }

  /** The frame, this one or one below it, that shows a document. */
  async descendant(documentId: string): Promise<Frame | undefined> {
    if (documentId === this.documentId) return this;
    const all = await this.documents();
    const build = (id: string | undefined): Frame | undefined => {
      if (id === this.documentId) return this;
      const details = all.find((each) => each.documentId === id && admits(this.tab.call.sites, each.url));
      const parent = details && build(details.parentDocumentId);
      return parent && new Frame(this.tab, details, parent);
    };
    return build(documentId);
  }
}

import { batch, signal } from '@preact/signals';
import {
  type CardEntry,
  maxSelectionBytes,
  type Phrase,
  type Problem,
  type ToolbarPush,
  type ToolbarRequest,
  toolbarPortName,
} from '../generated/wire.gen.ts';

export const unreachable: Problem = {
  code: 'unreachable',
  message: {
    en: 'Outrigger is not responding. Reload this page and try again.',
    zh: 'Outrigger 没有响应，请刷新页面后重试。',
  },
};

const maxReconnects = 3;

/** Enough of a text for the core to take it or to refuse it. */
const bounded = (text: string): string => text.slice(0, maxSelectionBytes + 1);

/** A page on plain HTTP has no `randomUUID`. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** A card's chat, as the core tells it. */
export class Exchange {
  readonly entries = signal<CardEntry[]>([]);
  /** The HTML of each block of the answer that is streaming in. */
  readonly draft = signal<string[]>([]);
  readonly notice = signal<Phrase>();
  readonly running = signal(false);
  /** The gate asks, in the panel. */
  readonly waiting = signal(false);
  readonly left = signal(false);
  readonly deleted = signal(false);
  /** Why the latest request was refused. */
  readonly problem = signal<Problem>();
  private readonly card = newId();
  private port?: chrome.runtime.Port;
  private unanswered?: ToolbarRequest;
  private latest?: ToolbarRequest;
  /** What the core last said, where `running` may be ahead of it. */
  private runsInCore = false;
  private reconnects = 0;

  constructor(
    private readonly action: string,
    private readonly selection: string,
    private readonly onMoved: () => void,
  ) {}

  ask(question = ''): void {
    const { action, selection } = this;
    this.send({ verb: 'ask', id: newId(), action, selection: bounded(selection), question: bounded(question) });
  }

  /** Sends a refused request as it was, or else has the latest message answered in place. */
  tryAgain(): void {
    this.send(this.problem.value && this.latest ? this.latest : { verb: 'ask', id: newId(), again: true });
  }

  /** Has Chrome search for the selection with the user's default engine. */
  openSearch(): void {
    this.send({ verb: 'search', selection: bounded(this.selection) });
  }

  send(request: ToolbarRequest): void {
    if (request.verb === 'ask') this.running.value = true;
    this.problem.value = undefined;
    this.latest = request;
    this.unanswered = request;
    try {
      this.port ??= this.connect();
      this.port.postMessage({ ...request, card: this.card });
    } catch {
      // The extension was updated or removed.
      this.giveUp();
    }
  }

  /** Stops an answer that nobody will read. */
  end(): void {
    if (this.running.value && !this.left.value && this.unanswered?.verb !== 'continue') this.send({ verb: 'stop' });
    this.port?.disconnect();
  }

  private giveUp(): void {
    this.reconnects = 0;
    this.running.value = false;
    this.problem.value = unreachable;
  }

  private connect(): chrome.runtime.Port {
    const port = chrome.runtime.connect({ name: toolbarPortName });
    port.onMessage.addListener((push: ToolbarPush) => batch(() => this.apply(push)));
    // Chrome stops the worker when it likes. Connecting again wakes it, and it takes the run up.
    port.onDisconnect.addListener(() => {
      this.port = undefined;
      if (!this.unanswered && !this.running.value) return;
      if (++this.reconnects > maxReconnects) this.giveUp();
      else this.send(this.unanswered ?? { verb: 'follow' });
    });
    return port;
  }

  private apply({ done, problem, card, draft }: ToolbarPush): void {
    if (card) {
      const known = card.reset ? [] : this.entries.value;
      this.entries.value = [...new Map([...known, ...(card.entries ?? [])].map((it) => [it.id, it])).values()];
      this.runsInCore = !!card.running;
      this.waiting.value = !!card.waiting;
      this.running.value = card.running || (!!card.reset && this.unanswered?.verb === 'ask');
      this.left.value = !!card.left;
      this.deleted.value = !!card.deleted;
    }
    if (draft) {
      this.draft.value = [...this.draft.value.slice(0, draft.reset ? 0 : draft.keep), ...(draft.blocks ?? [])];
      this.notice.value = draft.notice;
    }
    if (!done) return;
    if (done === 'continue' && !problem) this.left.value = true;
    if (done === 'ask') this.running.value = this.runsInCore;
    this.unanswered = undefined;
    this.reconnects = 0;
    this.problem.value = problem;
    if (done === 'continue' && !problem) this.onMoved();
  }
}

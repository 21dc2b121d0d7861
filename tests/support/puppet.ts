import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import type { Answer, ApprovalItem, Send } from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';
import { answerApprovals, approvalsOf } from './approvals.ts';
import { withText } from './follow.ts';
import type { ModelRequest, ScriptedModel, ToolCall, Turn } from './model.ts';

/** A run in which the test plays the model, one turn at a time. Calls take the product's whole path. */
export class Puppet {
  readonly chat = randomUUID();
  /** The latest request that the model received. */
  request!: ModelRequest;
  private answer?: (turn: Turn) => void;
  private arrived?: () => void;

  private constructor(private readonly app: App) {}

  /** Starts a chat on `page`. Its approvals get `approve`; with none, they stay open. */
  static async start(
    app: App,
    model: ScriptedModel,
    page: Page | number,
    { approve, ...message }: Partial<Send> & { approve?: Answer } = {},
  ): Promise<Puppet> {
    const puppet = new Puppet(app);
    model.respond((request) => {
      puppet.request = request;
      puppet.arrived?.();
      return new Promise((resolve) => {
        puppet.answer = resolve;
      });
    });
    if (approve) await answerApprovals(app, puppet.chat, approve);
    const tab = typeof page === 'number' ? page : await app.tabId(page);
    const arrival = puppet.nextRequest();
    await app.call('send', { chat: puppet.chat, id: randomUUID(), tab, ...withText(message) });
    await arrival;
    return puppet;
  }

  /** Calls one tool, and returns what the model is told. */
  async call(...call: ToolCall): Promise<string> {
    return (await this.calls(call))[0] ?? '';
  }

  /** Calls several tools in one reply. */
  async calls(...calls: ToolCall[]): Promise<string[]> {
    const arrival = this.nextRequest();
    this.answer?.({ calls });
    await arrival;
    return this.request.results;
  }

  /** Ends the run with a final answer. */
  finish(text = 'Done.'): void {
    this.answer?.(text);
  }

  /** Ends a subtask, and waits until the thread that started it goes on. */
  async report(text: string): Promise<void> {
    const arrival = this.nextRequest();
    this.finish(text);
    await arrival;
  }

  /** The approvals that were answered for this chat. */
  approvals(): Promise<ApprovalItem[]> {
    return approvalsOf(this.app, this.chat);
  }

  stop(): Promise<unknown> {
    return this.app.call('stop', { chat: this.chat });
  }

  /** Goes on in a new run, in which the user is asked again about what they denied. With text, it is a new task. */
  async startAfresh(text = ''): Promise<void> {
    await this.stop();
    const arrival = this.nextRequest();
    await this.app.call(text ? 'send' : 'resume', { chat: this.chat, id: randomUUID(), tab: 0, text });
    await arrival;
  }

  private nextRequest(): Promise<void> {
    return new Promise((resolve) => {
      this.arrived = resolve;
    });
  }
}

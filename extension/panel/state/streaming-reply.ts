import { signal } from '@preact/signals';
import type { Draft, Phrase } from '../../generated/wire.gen.ts';
import { sanitise } from '../../ui/markdown.tsx';
import { settings } from '../../ui/settings.ts';
import { GrowingText } from '../rich/growing-text.ts';

/** The reply that is streaming in. It edits its own nodes, so a chunk costs only its own length. */
export class StreamingReply {
  readonly body = new GrowingText(() => settings.peek().typingDelayMillis);
  readonly reasoning = document.createElement('span');
  readonly hasBody = signal(false);
  readonly hasReasoning = signal(false);
  readonly notice = signal<Phrase>();
  private typed = 0;

  apply({ reset, keep, blocks = [], reasoning, notice }: Draft): void {
    if (reset) this.clear();
    this.body.update(keep, blocks.map(sanitise));
    if (reasoning) this.reasoning.append(reasoning);
    this.hasBody.value = keep + blocks.length > 0;
    this.hasReasoning.value = this.reasoning.hasChildNodes();
    this.notice.value = notice;
  }

  clear(): void {
    this.typed = this.body.shown || this.typed;
    this.reasoning.replaceChildren();
    this.apply({ chat: '', keep: 0 });
  }

  /** How many characters the last draft had shown, for the finished reply that takes its place. */
  handOver(): number {
    const { typed } = this;
    this.typed = 0;
    return typed;
  }
}

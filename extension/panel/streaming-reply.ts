import { signal } from '@preact/signals';
import type { Draft, Phrase } from '../generated/wire.gen.ts';
import { sanitise } from '../ui/markdown.tsx';

/** The reply that is streaming in. It edits its own nodes, so a chunk costs only its own length. */
export class StreamingReply {
  readonly body = Object.assign(document.createElement('div'), { className: 'markdown' });
  readonly reasoning = document.createElement('span');
  readonly hasBody = signal(false);
  readonly hasReasoning = signal(false);
  readonly notice = signal<Phrase>();
  private readonly blocks: ChildNode[][] = [];

  apply({ reset, keep, blocks = [], reasoning, notice }: Draft): void {
    if (reset) this.clear();
    for (const node of this.blocks.splice(keep).flat()) node.remove();
    for (const html of blocks) {
      const nodes = sanitise(html);
      this.blocks.push([...nodes.childNodes]);
      this.body.append(nodes);
    }
    if (reasoning) this.reasoning.append(reasoning);
    this.hasBody.value = this.blocks.length > 0;
    this.hasReasoning.value = this.reasoning.hasChildNodes();
    this.notice.value = notice;
  }

  clear(): void {
    this.reasoning.replaceChildren();
    this.apply({ chat: '', keep: 0 });
  }
}

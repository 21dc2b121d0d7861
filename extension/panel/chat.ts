import { computed, type Signal, signal } from '@preact/signals';
import type { ChatUpdate, Context, Item, Status, Usage } from '../generated/wire.gen.ts';
import { Task } from '../ui/task.ts';
import { StreamingReply } from './streaming-reply.ts';

/** A chat as this panel has it: the core's view of it, and what the user has not sent yet. */
export class Chat {
  /** Each item is its own signal, so that a change redraws only that item. */
  readonly items = signal<Signal<Item>[]>([]);
  readonly status = signal<Status>('idle');
  readonly active = computed(() => this.status.value === 'running' || this.status.value === 'waiting');
  readonly resumable = signal(false);
  readonly spent = signal<{ usage: Usage; context: Context }>();
  readonly streaming = new StreamingReply();

  readonly text = signal('');
  readonly files = signal<File[]>([]);
  /** The latest thing that the user asked for. Its problem shows above the composer. */
  readonly request = new Task();
  /** Whether the transcript keeps its end in view. */
  readonly following = signal(true);

  private readonly byId = new Map<string, Signal<Item>>();

  constructor(readonly id: string) {}

  apply({ reset, items = [], status, resumable = false, usage, context }: ChatUpdate): void {
    if (reset) this.byId.clear();
    const known = this.byId.size;
    for (const item of items) {
      const existing = this.byId.get(item.id);
      if (existing) existing.value = item;
      else this.byId.set(item.id, signal(item));
      // The draft's own reset comes a message later, and a reply should never show twice.
      if (!existing && item.reply) this.streaming.clear();
    }
    if (reset || this.byId.size > known) this.items.value = [...this.byId.values()];
    this.status.value = status;
    this.resumable.value = resumable;
    this.spent.value = { usage, context };
  }

  /** Frees the transcript of a chat that is no longer on screen. */
  unload(): void {
    this.byId.clear();
    this.items.value = [];
    this.streaming.clear();
    this.following.value = true;
  }
}

import { computed, type Signal, signal } from '@preact/signals';
import type { ChatUpdate, Context, Status, Usage } from '../../generated/wire.gen.ts';
import { settings } from '../../ui/settings.ts';
import { Task } from '../../ui/task.ts';
import { mayClose } from '../../ui/unsaved-text.ts';
import { chime } from './chime.ts';
import { awaitsAnswer, Items } from './items.ts';
import { Options } from './options.ts';
import { StreamingReply } from './streaming-reply.ts';

export const activeStatuses: Status[] = ['running', 'waiting', 'paused'];

export type SheetName =
  | 'steps'
  | 'batch'
  | 'usage'
  | 'search'
  | 'bookmarks'
  | 'library'
  | 'workspace'
  | 'workflows'
  | 'schedules'
  | 'watches'
  | 'inbox'
  | 'knowledge';

/** A chat as this panel has it: the core's view of it, and what the user has not sent yet. */
export class Chat {
  readonly items = new Items();
  readonly empty = computed(() => this.items.under().length === 0);
  readonly status = signal<Status>('idle');
  readonly active = computed(() => activeStatuses.includes(this.status.value));
  /** The ID of the question that text in the composer would answer: the one that is open, if it is alone. */
  readonly soleQuestion = computed(() => {
    const questions = this.items.asking.value.filter(({ value }) => value.question);
    return questions.length === 1 ? questions[0]?.value.id : undefined;
  });
  readonly resumable = signal(false);
  readonly spent = signal<{ usage: Usage; context: Context }>();
  readonly streaming = new StreamingReply();
  readonly options: Options;

  readonly text = signal('');
  /** The extra instruction on the card of an unfinished task. */
  readonly resumeWith = signal('');
  /** The latest thing that the user asked for. Its problem shows above the composer. */
  readonly request = new Task();
  /** Whether the transcript keeps its end in view. */
  readonly following = signal(true);
  /** What covers the transcript, if anything. */
  readonly sheet = signal<SheetName>();
  /** Whether there are items before those that have loaded. */
  readonly earlier = signal(false);
  /** The ID of a message to bring into view. */
  readonly sought = signal<string>();

  /** Set if it took the place of a chat that was deleted for good: whether unsent text came with it. */
  readonly succeeded = signal<{ withDraft: boolean }>();

  /** What was typed into each card that waits, by its item's ID. A card is drawn anew whenever its chat is shown. */
  private readonly unsent = new Map<string, Signal<unknown>>();

  constructor(readonly id: string) {
    this.options = new Options(id);
  }

  /** A waiting card's input, which is kept in memory until the card is answered. */
  typedInto<T>(item: string, initial: () => T): Signal<T> {
    if (!this.unsent.has(item)) this.unsent.set(item, signal(initial()));
    return this.unsent.get(item) as Signal<T>;
  }

  apply({ reset, earlier = false, items = [], status, resumable = false, usage, context, options }: ChatUpdate): void {
    if (reset) {
      this.items.clear();
      this.earlier.value = earlier;
    }
    const added = this.items.put(items);
    for (const item of items) if (!awaitsAnswer(item)) this.unsent.delete(item.id);
    // The draft's own reset comes a message later, and a reply should never show twice.
    if (added.some(({ reply, group }) => reply && !group)) this.streaming.clear();
    if (!reset && settings.value.sound && added.some((item) => item.question && awaitsAnswer(item))) chime();
    this.status.value = status;
    this.resumable.value = resumable;
    this.spent.value = { usage, context };
    this.options.saved.value = options;
  }

  /** Shows another sheet, or none, unless the user would rather keep what they have written in this one. */
  cover(sheet: SheetName | undefined): boolean {
    const agreed = sheet === this.sheet.value || mayClose(document.querySelector('.sheet'));
    if (agreed) this.sheet.value = sheet;
    return agreed;
  }

  /** Frees the transcript of a chat that is no longer on screen. */
  unload(): void {
    this.items.clear();
    this.streaming.clear();
    this.following.value = true;
    this.sheet.value = undefined;
  }
}

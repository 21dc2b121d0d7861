import { computed, signal } from '@preact/signals';
import type { ChatOptions } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';

/** One chat's options. The core stores them whole, so changes take turns. */
export class Options {
  readonly saved = signal<ChatOptions>({ model: { provider: '', name: '' } });
  private readonly unsaved = signal<Partial<ChatOptions>>();
  /** With the changes that are on their way, so that a control does not jump back while it saves. */
  readonly intended = computed((): ChatOptions => ({ ...this.saved.value, ...this.unsaved.value }));
  /** Settles once the changes made so far are in force. */
  saving: Promise<void> | undefined;

  constructor(private readonly chat: string) {}

  change(change: Partial<ChatOptions>): Promise<void> {
    this.unsaved.value = { ...this.unsaved.value, ...change };
    this.saving ??= this.save();
    return this.saving;
  }

  private async save(): Promise<void> {
    try {
      let sent: Partial<ChatOptions> | undefined;
      while (sent !== this.unsaved.value) {
        sent = this.unsaved.value;
        await call('configureChat', { chat: this.chat, options: this.intended.value });
      }
    } finally {
      this.unsaved.value = undefined;
      this.saving = undefined;
    }
  }
}

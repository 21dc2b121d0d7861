import type { InboxEntry } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { lastMove } from '../library/filing.ts';

export async function clearEntries(entries: InboxEntry[]): Promise<void> {
  await call('clearEntries', { ids: entries.map(({ id }) => id) });
  lastMove.value = {
    said: { en: `Entries cleared: ${entries.length}.`, zh: `已清除 ${entries.length} 条。` },
    undo: () => call('restoreEntries', entries),
  };
}

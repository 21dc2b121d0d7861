import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { UsageView } from '../../ui/usage-view.tsx';
import type { Chat } from '../state/chat.ts';
import { Sheet } from './sheet.tsx';

export const usageLabel: Phrase = { en: 'All usage', zh: '全部用量' };

export function UsageSheet({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <Sheet chat={chat} title={usageLabel}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <div class="sheet-body" tabIndex={0}>
        <div class="column">
          <UsageView />
        </div>
      </div>
    </Sheet>
  );
}

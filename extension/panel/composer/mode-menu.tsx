import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Choices } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { lockedLabel, locks } from '../../ui/locks.ts';
import { modeLabel, modes } from '../../ui/modes.ts';
import { Popover } from '../../ui/popover.tsx';
import { intendedSettings, saveSettings } from '../../ui/settings.ts';
import type { Chat } from '../state/chat.ts';

export function ModeMenu({ chat }: { chat: Chat }): ComponentChildren {
  const { value, label, icon: Icon } = modes[intendedSettings.value.mode];
  const locked = locks.value.policy?.readOnly;
  return (
    <Popover
      place="above start"
      trigger={(opens) => (
        <button {...opens} type="button" class="button quiet" aria-label={`${t(modeLabel)}: ${t(label)}`}>
          <Icon />
          {t(label)}
          <ChevronDown />
        </button>
      )}
    >
      {(close) => (
        <Choices
          look="rows"
          label={modeLabel}
          choices={locked ? [{ ...modes.readOnly, hint: lockedLabel }] : Object.values(modes)}
          value={value}
          onChange={(mode) => chat.request.run(() => saveSettings(() => ({ mode })))}
          onPick={close}
        />
      )}
    </Popover>
  );
}

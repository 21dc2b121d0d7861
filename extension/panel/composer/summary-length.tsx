import { Ruler } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, SummaryLength } from '../../generated/wire.gen.ts';
import { type Choice, Choices, IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { Popover } from '../../ui/popover.tsx';
import { intendedSettings, saveSettings } from '../../ui/settings.ts';
import type { Chat } from '../state/chat.ts';

const label: Phrase = { en: 'Summary length', zh: '总结长度' };
const lengths: Choice<SummaryLength>[] = [
  { value: 'short', label: { en: 'Short', zh: '简短' }, hint: { en: 'Two or three sentences.', zh: '两三句话。' } },
  {
    value: 'medium',
    label: { en: 'Medium', zh: '适中' },
    hint: { en: 'An overview and the key points.', zh: '概述和要点。' },
  },
  {
    value: 'long',
    label: { en: 'Long', zh: '详细' },
    hint: { en: 'Each part, with its figures and names.', zh: '逐个部分总结，保留数字和名称。' },
  },
];

/** The length of every summary: the page's, and the selection toolbar's. */
export function SummaryLengthMenu({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <Popover place="above end" trigger={(opens) => <IconButton {...opens} class="small" icon={Ruler} label={label} />}>
      {(close) => (
        <>
          <p class="hint popover-title">{t(label)}</p>
          <Choices
            look="rows"
            label={label}
            choices={lengths}
            value={intendedSettings.value.summaryLength}
            onChange={(summaryLength) => chat.request.run(() => saveSettings(() => ({ summaryLength })))}
            onPick={close}
          />
        </>
      )}
    </Popover>
  );
}

import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import { Eye, EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { LookPreview } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import type { Chat } from '../state/chat.ts';
import { currentTab } from '../state/current-tab.ts';
import { draftOf } from '../state/draft.ts';
import { faviconOf } from '../state/open-tabs.ts';

/** At least what the ranker reads: maxRankedBytes in wasm/preselect. */
const rankedLength = 600;

/** What the core would do about the page if the draft were sent now. */
function usePreview(chat: Chat): LookPreview | undefined {
  const preview = useSignal<LookPreview>();
  const ranked = useComputed(() => chat.text.value.trim().slice(0, rankedLength));
  useSignalEffect(() => {
    const { files, tabs, research } = draftOf(chat);
    // The core's answer depends on these too.
    void [chat.status.value, chat.options.saved.value, settings.value];
    let latest = true;
    void call('previewLook', {
      chat: chat.id,
      id: '',
      text: ranked.value,
      tab: currentTab.value?.id,
      tabs: tabs.value.map(({ id }) => id),
      attachments: files.value.flatMap(({ prepared }) => prepared.value?.file ?? []),
      research: research.value,
    })
      .catch(() => undefined)
      .then((answer) => {
        if (latest) preview.value = answer;
      });
    return () => {
      latest = false;
    };
  });
  return preview.value;
}

/** The page in view. Where its outline can go with the message, it is a switch that shows whether it will. */
export function PageChip({ chat, url, title }: { chat: Chat; url: string; title: string }): ComponentChildren {
  const preview = usePreview(chat);
  const { look } = draftOf(chat);
  const name = (
    <>
      <img src={faviconOf(url)} alt={t({ en: 'Current page', zh: '当前页面' })} width={14} height={14} />
      <span class="truncate">{title}</span>
    </>
  );
  // Text that answers a question is no message.
  if (!preview?.possible || chat.soleQuestion.value) {
    return (
      <span class="page-chip" title={url}>
        {name}
      </span>
    );
  }
  const on = look.value ? look.value === 'on' : preview.suggested;
  const hint = on
    ? { en: 'This page goes with your message. Click to leave it out.', zh: '此页面将随消息发送。点击可不发送。' }
    : { en: 'This page does not go with your message. Click to add it.', zh: '此页面不会随消息发送。点击可附带。' };
  return (
    <button
      type="button"
      class="page-chip"
      role="switch"
      aria-checked={on}
      aria-label={t({ en: `Include the page: ${title}`, zh: `附带页面：${title}` })}
      title={`${t(hint)}\n${url}`}
      onClick={() => {
        look.value = on ? 'off' : 'on';
      }}
    >
      {name}
      {on ? <Eye /> : <EyeOff />}
      {on && t({ en: 'Included', zh: '已附带' })}
    </button>
  );
}

import { useSignal } from '@preact/signals';
import { Copy, Languages, Lightbulb, type LucideIcon, Quote, TextQuote } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import { quote, quoted } from '../parts/insert.ts';
import { sendText } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';

interface QuickAction {
  icon: LucideIcon;
  label: Phrase;
  act(chat: Chat, text: string): void;
}

function asking(request: Phrase): QuickAction['act'] {
  return (chat, text) => sendText(chat, `${t(request)}\n\n${quoted(text)}`);
}

const actions: QuickAction[] = [
  { icon: Quote, label: { en: 'Ask about this', zh: '就此提问' }, act: quote },
  {
    icon: Lightbulb,
    label: { en: 'Explain', zh: '解释' },
    act: asking({ en: 'Explain this:', zh: '请解释这段内容：' }),
  },
  {
    icon: Languages,
    label: { en: 'Translate', zh: '翻译' },
    act: asking({
      en: 'Translate this into English, or into Chinese if it is English:',
      zh: '请把这段内容译成中文；如果已是中文，则译成英文：',
    }),
  },
  {
    icon: TextQuote,
    label: { en: 'Summarise', zh: '总结' },
    act: asking({ en: 'Summarise this:', zh: '请总结这段内容：' }),
  },
  {
    icon: Copy,
    label: { en: 'Copy the selection', zh: '复制所选内容' },
    act: (chat, text) => void chat.request.run(() => navigator.clipboard.writeText(text)),
  },
];

/** The middle of the top edge of what is in view of the transcript's selection. */
function selectionPoint(): { x: number; y: number } | undefined {
  const [selection, log] = [getSelection(), document.querySelector('[role=log]')];
  if (!selection?.toString().trim() || !log?.contains(selection.anchorNode)) return undefined;
  const [box, view] = [selection.getRangeAt(0).getBoundingClientRect(), log.getBoundingClientRect()];
  if (box.height === 0 || box.bottom < view.top || box.top > view.bottom) return undefined;
  return { x: box.left + box.width / 2, y: Math.max(box.top, view.top) };
}

/** A small bar over text that is selected in the transcript. */
export function QuickActions({ chat }: { chat: Chat }): ComponentChildren {
  const point = useSignal<ReturnType<typeof selectionPoint>>();
  useLayoutEffect(() => {
    const listening = new AbortController();
    let dragging = false;
    const follow = ({ type, target }: Event): void => {
      if (type === 'pointerdown') dragging = !(target as Element).closest('.quick-actions');
      if (type === 'pointerup' || type === 'pointercancel') dragging = false;
      point.value = dragging ? undefined : selectionPoint();
    };
    for (const type of ['selectionchange', 'pointerdown', 'pointerup', 'pointercancel', 'scroll']) {
      document.addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [point]);
  if (!point.value) return null;
  return (
    <div
      class="quick-actions"
      role="toolbar"
      aria-label={t({ en: 'Selected text', zh: '所选文字' })}
      style={`--x: ${point.value.x}px; --y: ${point.value.y}px`}
      onMouseDown={(event) => event.preventDefault()}
    >
      {actions.map(({ icon, label, act }) => (
        <IconButton
          key={label.en}
          icon={icon}
          label={label}
          onClick={() => {
            act(chat, String(getSelection()).trim());
            getSelection()?.removeAllRanges();
            focusComposer();
          }}
        />
      ))}
    </div>
  );
}

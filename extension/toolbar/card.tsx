import { useSignal } from '@preact/signals';
import { ArrowUp, ExternalLink, PanelRight, Pin, Square, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ToolbarAction } from '../generated/wire.gen.ts';
import { noteWriting } from '../ui/writing.ts';
import { Answers } from './answers.tsx';
import type { Exchange } from './exchange.ts';
import { grip } from './grip.ts';
import { ActionIcon, SmallButton } from './icons.tsx';
import { t } from './look.ts';
import type { Surface } from './surface.ts';

interface Props {
  surface: Surface;
  action: ToolbarAction;
  selection: string;
  exchange: Exchange;
}

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function FollowUp({ exchange, surface }: Pick<Props, 'exchange' | 'surface'>): ComponentChildren {
  const { entries, running, left } = exchange;
  const box = useRef<HTMLInputElement>(null);
  // A suggestion that was chosen is gone, and would take the focus with it.
  useLayoutEffect(() => {
    const { activeElement, body } = surface.document;
    if (running.value && activeElement === body && surface.document.hasFocus()) box.current?.focus();
  });
  useLayoutEffect(() => box.current?.focus(), []);
  const label = entries.value.length
    ? t({ en: 'Ask a follow-up', zh: '继续追问' })
    : t({ en: 'Ask about this text', zh: '就这段文本提问' });

  function send(): void {
    if (!box.current?.value.trim() || running.value) return;
    exchange.ask(box.current.value);
    box.current.value = '';
  }

  return (
    <footer>
      <input
        ref={box}
        class="input"
        aria-label={label}
        placeholder={label}
        disabled={left.value}
        onInput={({ currentTarget }) => noteWriting(currentTarget)}
        onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && send()}
      />
      {running.value ? (
        <SmallButton icon={Square} label={{ en: 'Stop', zh: '停止' }} onClick={() => exchange.send({ verb: 'stop' })} />
      ) : (
        <SmallButton icon={ArrowUp} label={{ en: 'Send', zh: '发送' }} onClick={send} />
      )}
    </footer>
  );
}

export function Card({ surface, action, selection, exchange }: Props): ComponentChildren {
  const pinned = useSignal(false);
  const size = useSignal<{ width: number; height?: number }>({ width: 400 });
  const card = useRef<HTMLElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const [mostWide, mostHigh] = [innerWidth - 34, innerHeight - 18];
  const { width, height } = size.value;
  const asked = exchange.entries.value.filter(({ question }) => question).length;

  useLayoutEffect(() => {
    surface.onPage('mousedown', () => {
      const inUse = exchange.running.value || card.current?.querySelector('input')?.value;
      if (!pinned.value && !inUse) surface.close();
    });
    surface.onPage('keydown', ({ key }) => key === 'Escape' && !pinned.value && surface.close());
  }, [surface, exchange, pinned]);

  // An answer is read from its start, so the log moves only as far as its question.
  useLayoutEffect(() => {
    const question = [...(log.current?.querySelectorAll<HTMLElement>('.asked') ?? [])].at(-1);
    const growing = exchange.running.value || exchange.draft.value.length > 0;
    if (!log.current || !question || asked < 2 || log.current.dataset.read === String(asked)) return;
    log.current.scrollTop = question.offsetTop - 8;
    if (!growing) log.current.dataset.read = String(asked);
  });

  function resize(right: number, down: number): void {
    const now = { width: card.current?.offsetWidth ?? 0, height: size.value.height ?? card.current?.offsetHeight ?? 0 };
    size.value = { width: within(now.width + right, 260, mostWide), height: within(now.height + down, 150, mostHigh) };
  }

  return (
    <main
      ref={card}
      class="result"
      style={{
        width: `${Math.min(width, mostWide)}px`,
        height: height && `${height}px`,
        maxHeight: `${Math.min(height ?? 460, mostHigh)}px`,
      }}
    >
      <header>
        <button
          type="button"
          class="title"
          title={t({ en: 'Drag, or use the arrow keys, to move', zh: '拖动或用方向键移动' })}
          {...grip(surface, (right, down) => surface.moveBy(right, down))}
        >
          <ActionIcon action={action.id} />
          <span class="truncate">{t(action.label)}</span>
        </button>
        {action.id === 'search' && (
          <SmallButton
            icon={ExternalLink}
            label={{ en: 'Open in your search engine', zh: '在搜索引擎中打开' }}
            onClick={() => exchange.openSearch()}
          />
        )}
        <SmallButton
          icon={PanelRight}
          label={{ en: 'Continue in panel', zh: '在侧边栏中继续' }}
          disabled={!asked}
          onClick={() => exchange.send({ verb: 'continue' })}
        />
        <SmallButton
          icon={Pin}
          label={{ en: 'Pin', zh: '固定' }}
          aria-pressed={pinned.value}
          onClick={() => {
            pinned.value = !pinned.value;
          }}
        />
        <SmallButton icon={X} label={{ en: 'Close', zh: '关闭' }} onClick={() => surface.close()} />
      </header>
      <div
        ref={log}
        class="log"
        role="log"
        aria-label={t({ en: 'Answers', zh: '回答' })}
        aria-busy={exchange.running.value}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
        tabIndex={0}
        onWheel={({ currentTarget }) => {
          currentTarget.dataset.read = String(asked);
        }}
      >
        <blockquote class="selected hint">{selection.slice(0, 400)}</blockquote>
        <Answers exchange={exchange} skipFirst={action.id !== 'ask'} />
      </div>
      <FollowUp exchange={exchange} surface={surface} />
      <button
        type="button"
        class="resize"
        aria-label={t({ en: 'Resize', zh: '调整大小' })}
        {...grip(surface, resize)}
      />
    </main>
  );
}

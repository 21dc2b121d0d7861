import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CardEntry, Problem } from '../generated/wire.gen.ts';
import { citedText, unverified } from '../ui/cited-text.ts';
import { sanitise } from '../ui/sanitise.ts';
import type { Exchange } from './exchange.ts';
import { SmallButton } from './icons.tsx';
import { t } from './look.ts';
import { Sources, withCitations } from './sources.tsx';

function Block({ html, entry }: { html: string; entry?: CardEntry }): ComponentChildren {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.replaceChildren(withCitations(sanitise(html), entry)), [html, entry]);
  return <div class="markdown" ref={element} />;
}

function CopyButton({ text }: { text: string }): ComponentChildren {
  const copied = useSignal(false);
  // A page on plain HTTP has no `navigator.clipboard`.
  function copy(click: MouseEvent): void {
    const { ownerDocument } = click.currentTarget as Element;
    ownerDocument.oncopy = (event) => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
    };
    copied.value = ownerDocument.execCommand('copy');
    ownerDocument.oncopy = null;
    setTimeout(() => {
      copied.value = false;
    }, 1500);
  }
  const label = copied.value ? { en: 'Copied', zh: '已复制' } : { en: 'Copy', zh: '复制' };
  return <SmallButton icon={copied.value ? Check : Copy} label={label} onClick={copy} />;
}

function Trouble({ problem }: { problem: Problem }): ComponentChildren {
  return (
    <p class="alert" role="alert">
      {t(problem.message)}
    </p>
  );
}

function Entry({ entry }: { entry: CardEntry }): ComponentChildren {
  const { question, html, text, sources, notice, problem } = entry;
  if (question) return <p class="asked">{question}</p>;
  if (notice) return <p class="hint">{t(notice)}</p>;
  if (problem) return <Trouble problem={problem} />;
  if (!html || !text) return null;
  return (
    <div>
      <Block html={html} entry={entry} />
      {sources && <Sources sources={sources} />}
      <CopyButton text={citedText({ ...entry, text }, t(unverified))} />
    </div>
  );
}

interface Props {
  exchange: Exchange;
  /** The first message is the action's name, which the card's title gives already. */
  skipFirst: boolean;
}

export function Answers({ exchange, skipFirst }: Props): ComponentChildren {
  const { entries, draft, notice, running, waiting, problem, left } = exchange;
  const last = entries.value.at(-1);
  const sinceAsked = entries.value.slice(entries.value.findLastIndex(({ question }) => question) + 1);
  const fellShort = sinceAsked.some((entry) => entry.problem ?? entry.notice);
  const idle = !running.value && !left.value;
  return (
    <>
      {entries.value.slice(skipFirst ? 1 : 0).map((entry) => (
        <Entry key={entry.id} entry={entry} />
      ))}
      {/* biome-ignore lint/suspicious/noArrayIndexKey: a block's place is what the core knows it by */}
      {running.value && draft.value.map((html, place) => <Block key={place} html={html} />)}
      {waiting.value && (
        <div class="suggestions">
          <button type="button" onClick={() => exchange.send({ verb: 'continue' })}>
            {t({ en: 'This needs your approval. Answer in the panel', zh: '此操作需要你的批准，请到侧边栏中处理' })}
          </button>
        </div>
      )}
      {running.value && !waiting.value && !draft.value.length && (
        <p class="hint">{t(notice.value ?? { en: 'Thinking…', zh: '思考中…' })}</p>
      )}
      {problem.value && <Trouble problem={problem.value} />}
      {left.value && (
        <p class="hint">
          {t(
            exchange.deleted.value
              ? { en: 'This chat has been deleted.', zh: '此对话已删除。' }
              : { en: 'This chat has moved to the panel.', zh: '此对话已移至侧边栏。' },
          )}
        </p>
      )}
      {idle && (
        <div class="suggestions">
          {(problem.value || fellShort) && (
            <button type="button" onClick={() => exchange.tryAgain()}>
              {t({ en: 'Try again', zh: '重试' })}
            </button>
          )}
          {last?.followUps?.map((question) => (
            <button key={question} type="button" onClick={() => exchange.ask(question)}>
              {question}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

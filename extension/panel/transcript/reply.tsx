import { Check, Link, Scissors } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Driver, Item, Phrase, ReplyItem, Source } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { ActionBar } from '../answers/action-bar.tsx';
import { Citing, SourceList } from '../citations/citation.tsx';
import { Answer } from '../rich/answer.tsx';
import type { Chat } from '../state/chat.ts';
import type { StreamingReply } from '../state/streaming-reply.ts';

const freshMillis = 3000;
const reasoningLabel = { en: 'Reasoning', zh: '思考过程' };

function SourceNote({ source: { url, cut } }: { source: Source }): ComponentChildren {
  return (
    <div class="source">
      <p>
        <Link />
        <a class="truncate" href={url} title={url} target="_blank" rel="noreferrer">
          {url}
        </a>
      </p>
      <p class={cut ? 'cut' : undefined}>
        {cut ? <Scissors /> : <Check />}
        {t(
          cut
            ? { en: 'The page was too long, so only part of it was read.', zh: '页面过长，只读取了其中一部分。' }
            : { en: 'The whole text was read.', zh: '已读取全文。' },
        )}
      </p>
    </div>
  );
}

/** Where to go on typing a reply, if it has only just come and the user wants answers typed. */
function typingStart(chat: Chat, { at, group, reply }: Item): number | undefined {
  if (group || Date.now() - at > freshMillis) return undefined;
  const typed = chat.streaming.handOver();
  return reply?.final && settings.peek().typingDelayMillis > 0 ? typed : undefined;
}

export function Reply({ chat, item, reply }: { chat: Chat; item: Item; reply: ReplyItem }): ComponentChildren {
  const { text, html, verbatim, reasoning, final, superseded, source } = reply;
  const [typeFrom] = useState(() => typingStart(chat, item));
  if (superseded) {
    return (
      <Fold class="superseded" summary={t({ en: 'Earlier answer', zh: '先前的回答' })}>
        <Reply chat={chat} item={item} reply={{ ...reply, superseded: false }} />
      </Fold>
    );
  }
  return (
    <div class="reply">
      {reasoning && (
        <Fold summary={t(reasoningLabel)}>
          <p class="reasoning">{reasoning}</p>
        </Fold>
      )}
      {(html || verbatim) && (
        <Citing.Provider value={{ chat: chat.id, reply }}>
          <Answer reply={reply} typeFrom={typeFrom}>
            {reply.sources && <SourceList chat={chat.id} sources={reply.sources} />}
            {source && <SourceNote source={source} />}
            {final && text && !item.group && <ActionBar chat={chat} item={item} />}
          </Answer>
        </Citing.Provider>
      )}
    </div>
  );
}

/** Shows a node that something else keeps up to date. */
function Adopt({ node, class: name }: { node: Node; class?: string }): ComponentChildren {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current?.replaceChildren(node), [node]);
  return <div class={name} ref={parent} />;
}

function atWork({ kind, name }: Partial<Driver> = {}): Phrase | undefined {
  if (kind === 'research') return { en: 'Researching…', zh: '正在研究…' };
  return name ? { en: `${name} is at work…`, zh: `${name} 正在工作…` } : undefined;
}

/** The end of a running chat. A screen reader skips its many changes, and reads the finished reply. */
export function LiveReply({ reply, driver }: { reply: StreamingReply; driver?: Driver }): ComponentChildren {
  const notice = reply.notice.value ?? atWork(driver);
  return (
    <div class="reply live" aria-live="off">
      {reply.hasReasoning.value && (
        <Fold summary={t(reasoningLabel)}>
          <Adopt class="reasoning" node={reply.reasoning} />
        </Fold>
      )}
      {reply.hasBody.value && <Adopt node={reply.body.element} />}
      {(notice || !reply.hasBody.value) && (
        <p class="working" role="status">
          {t(notice ?? { en: 'Thinking…', zh: '思考中…' })}
        </p>
      )}
    </div>
  );
}

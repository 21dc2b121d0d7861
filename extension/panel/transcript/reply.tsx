import { Check, Copy, Link, Scissors } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReplyItem, Source } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { Markdown } from '../../ui/markdown.tsx';
import { useTask } from '../../ui/task.ts';
import type { StreamingReply } from '../streaming-reply.ts';

const reasoningLabel = { en: 'Reasoning', zh: '思考过程' };

function CopyButton({ text }: { text: string }): ComponentChildren {
  const copying = useTask<boolean>();
  const copied = copying.result.value;
  const copy = async (): Promise<boolean> => {
    await navigator.clipboard.writeText(text);
    setTimeout(() => copying.reset(), 2000);
    return true;
  };
  return (
    <>
      <IconButton
        class="small copy"
        icon={copied ? Check : Copy}
        label={copied ? { en: 'Copied', zh: '已复制' } : { en: 'Copy', zh: '复制' }}
        onClick={() => copying.run(copy)}
      />
      <Alert problem={copying.problem.value} />
    </>
  );
}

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

export function Reply({ reply }: { reply: ReplyItem }): ComponentChildren {
  const { text, html, reasoning, final, superseded, source } = reply;
  if (superseded) {
    return (
      <Fold class="superseded" summary={t({ en: 'Earlier answer', zh: '先前的回答' })}>
        <Reply reply={{ ...reply, superseded: false }} />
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
      {html && <Markdown html={html} />}
      {source && <SourceNote source={source} />}
      {final && text && <CopyButton text={text} />}
    </div>
  );
}

/** Shows a node that something else keeps up to date. */
function Adopt({ node, class: name }: { node: Node; class?: string }): ComponentChildren {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current?.replaceChildren(node), [node]);
  return <div class={name} ref={parent} />;
}

/** The end of a running chat. A screen reader skips its many changes, and reads the finished reply. */
export function LiveReply({ reply }: { reply: StreamingReply }): ComponentChildren {
  const notice = reply.notice.value;
  return (
    <div class="reply live" aria-live="off">
      {reply.hasReasoning.value && (
        <Fold summary={t(reasoningLabel)}>
          <Adopt class="reasoning" node={reply.reasoning} />
        </Fold>
      )}
      {reply.hasBody.value && <Adopt node={reply.body} />}
      {(notice || !reply.hasBody.value) && (
        <p class="working" role="status">
          {t(notice ?? { en: 'Thinking…', zh: '思考中…' })}
        </p>
      )}
    </div>
  );
}

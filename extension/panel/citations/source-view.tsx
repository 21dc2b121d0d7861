import { ExternalLink } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Citation, Passage } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { originOf } from './words.ts';

function Doubt({ quote }: Citation): ComponentChildren {
  return (
    <p class="doubt">
      {t(
        quote
          ? {
              en: `Unverified: these words were not found in the source. “${quote}”`,
              zh: `未核实：来源中找不到这段话。“${quote}”`,
            }
          : { en: 'Unverified: the answer quotes nothing from this source.', zh: '未核实：回答没有引用该来源的原文。' },
      )}
    </p>
  );
}

function SavedText({ passage: { source, before, match, after, link } }: { passage: Passage }): ComponentChildren {
  const mark = useRef<HTMLElement>(null);
  useLayoutEffect(() => mark.current?.scrollIntoView({ block: 'center' }), []);
  return (
    <>
      <div>
        <h3>{source.title}</h3>
        <p class="hint">{originOf(source)}</p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only once it has focus */}
      <section class="saved-text" tabIndex={0} aria-label={t({ en: 'Saved text', zh: '保存的文本' })}>
        {before}
        {match && <mark ref={mark}>{match}</mark>}
        {after}
      </section>
      {link && (
        <a class="original" href={link} target="_blank" rel="noreferrer">
          <ExternalLink />
          {t({ en: 'Open the original', zh: '打开原文' })}
        </a>
      )}
    </>
  );
}

interface Props {
  chat: string;
  source: number;
  citation?: Citation;
}

/** A source as it was saved, at the passage that a citation quotes. */
export function SourceView({ chat, source, citation }: Props): ComponentChildren {
  const task = useTask<Passage>();
  const passage = task.result.value;
  const quote = citation?.verified ? citation.quote : undefined;
  useEffect(() => void task.run(() => call('openSource', { chat, source, quote })), [task, chat, source, quote]);
  return (
    <Dialog light class="source-view" title={{ en: `Source ${source}`, zh: `来源 ${source}` }}>
      {citation && !citation.verified && <Doubt {...citation} />}
      <Alert problem={task.problem.value} />
      {passage && <SavedText passage={passage} />}
    </Dialog>
  );
}

import { Telescope } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, ResearchCut, ResearchItem, ResearchPhase, SkipReason, Topic } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatCompact } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { SourceList } from '../citations/citation.tsx';
import type { Chat } from '../state/chat.ts';
import { type State, StateIcon } from '../steps/states.tsx';
import { researchLabel } from './toggle.tsx';

const waiting = { en: 'Waiting for you', zh: '等待你的决定' };
const phases: Record<ResearchPhase, Phrase> = {
  planning: { en: 'Planning', zh: '正在规划' },
  confirming: waiting,
  searching: { en: 'Searching', zh: '正在搜索' },
  reading: { en: 'Searching', zh: '正在搜索' },
  judging: { en: 'Reading', zh: '正在阅读' },
  pausing: waiting,
  comparing: { en: 'Comparing sources', zh: '正在比对来源' },
  reporting: { en: 'Writing the report', zh: '正在撰写报告' },
  reported: { en: 'Done', zh: '已完成' },
};

const reasons: Record<SkipReason, Phrase> = {
  dead: { en: 'Dead link', zh: '链接失效' },
  login: { en: 'Login wall', zh: '需要登录' },
  captcha: { en: 'CAPTCHA or rate limit', zh: '验证码或访问受限' },
  duplicate: { en: 'Duplicate', zh: '内容重复' },
  unreadable: { en: 'No text that can be read', zh: '没有可读取的文字' },
  script: { en: 'Needs script', zh: '需要运行脚本' },
  private: { en: 'Private address', zh: '内网地址' },
  refused: { en: 'Not allowed', zh: '未获允许' },
};

const cuts: Record<ResearchCut, Phrase> = {
  pages: { en: 'The cap on pages ended it early.', zh: '已达到页数上限，提前结束。' },
  time: { en: 'The cap on time ended it early.', zh: '已达到时间上限，提前结束。' },
  tokens: { en: 'The cap on tokens ended it early.', zh: '已达到 token 上限，提前结束。' },
  user: { en: 'You ended it early.', zh: '你已提前结束研究。' },
};

function standing({ closed, answered }: Topic, atWork: boolean): [State, Phrase] {
  if (answered) return ['ok', { en: 'Answered', zh: '已解答' }];
  if (closed) return ['unknown', { en: 'Not answered', zh: '未解答' }];
  return atWork ? ['running', { en: 'Under way', zh: '进行中' }] : ['pending', { en: 'Open', zh: '未完成' }];
}

function Topics({ research: { topics = [], phase, running } }: { research: ResearchItem }): ComponentChildren {
  const current =
    running && ['searching', 'reading', 'judging'].includes(phase) && topics.find(({ closed }) => !closed);
  return (
    <ol class="research-topics" aria-label={t({ en: 'Topics', zh: '主题' })}>
      {[...topics.entries()].map(([index, topic]) => {
        const [state, label] = standing(topic, topic === current);
        return (
          <li key={index} data-state={state}>
            <StateIcon state={state} />
            <div>
              <p>
                <span class="visually-hidden">{t(label)}: </span>
                {topic.question}
              </p>
              {topic.finding && <p class="hint">{topic.finding}</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

function totals({ topics = [], sources = [], tokens }: ResearchItem): Phrase {
  const [done, count] = [`${topics.filter(({ closed }) => closed).length}/${topics.length}`, sources.length];
  return {
    en: `${done} topics · ${count} ${count === 1 ? 'source' : 'sources'} · ${formatCompact(tokens)} tokens`,
    zh: `${done} 个主题 · ${count} 个来源 · ${formatCompact(tokens)} token`,
  };
}

/** Stands for a research's steps, which only the step log lists. */
export function ResearchProgress({ chat, research }: { chat: Chat; research: ResearchItem }): ComponentChildren {
  const { phase, running, topics, sources, skipped, cut } = research;
  const status = running || phase === 'reported' ? phases[phase] : { en: 'Unfinished', zh: '未完成' };
  return (
    <section class="research" aria-label={t(researchLabel)} aria-live="off">
      <p class="research-head">
        <Telescope />
        <strong>{t(researchLabel)}</strong>
        <span class="hint">{t(status)}</span>
      </p>
      {topics && phase !== 'confirming' && <Topics research={research} />}
      <p class="hint">{t(totals(research))}</p>
      {cut && <p class="hint">{t(cuts[cut])}</p>}
      {sources && (
        <Fold summary={t({ en: `Sources read (${sources.length})`, zh: `已读来源（${sources.length}）` })}>
          <SourceList chat={chat.id} sources={sources} />
        </Fold>
      )}
      {skipped && (
        <Fold summary={t({ en: `Skipped (${skipped.length})`, zh: `已跳过（${skipped.length}）` })}>
          <ul class="research-skipped" aria-label={t({ en: 'Skipped', zh: '已跳过' })}>
            {skipped.map(({ url, reason }) => (
              <li key={url + reason}>
                <span class="hint">{t(reasons[reason])}</span>{' '}
                <a class="truncate" href={/^https?:/.test(url) ? url : undefined} target="_blank" rel="noreferrer">
                  {url}
                </a>
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </section>
  );
}

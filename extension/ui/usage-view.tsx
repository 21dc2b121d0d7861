import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ChatUsage, DayUsage, Phrase, Usage, UsageReport } from '../generated/wire.gen.ts';
import { Alert } from './alert.tsx';
import { Spinner } from './controls.tsx';
import { call, onPush } from './core.ts';
import { Fold } from './fold.tsx';
import { formatCompact, formatCost, formatNumber } from './format.ts';
import { locale, t } from './i18n.ts';
import { useTask } from './task.ts';
import './usage-view.css';

const chatsAtFirst = 5;
const titles = signal(new Map<string, string>());

onPush(({ chats }) => {
  if (!chats) return;
  const next = new Map([...titles.value, ...chats.list.map(({ id, title }) => [id, title] as const)]);
  for (const id of chats.purged ?? []) next.delete(id);
  titles.value = next;
});

const tokens = ({ input, output }: Usage): number => input + output;
const sum = (days: DayUsage[], part: (usage: Usage) => number | undefined): number =>
  days.reduce((total, { usage }) => total + (part(usage) ?? 0), 0);

function Totals({ title, days, priced }: { title: Phrase; days: DayUsage[]; priced: boolean }): ComponentChildren {
  const share = sum(days, ({ cached }) => cached) / (sum(days, ({ input }) => input) || 1);
  const figures: Array<[Phrase, string]> = [
    [{ en: 'Tokens', zh: 'Token' }, formatCompact(sum(days, tokens))],
    [{ en: 'Requests', zh: '请求' }, formatNumber(sum(days, ({ requests }) => requests))],
    [{ en: 'Cached', zh: '缓存命中' }, share.toLocaleString(locale.value, { style: 'percent' })],
  ];
  if (priced) figures.push([{ en: 'Cost', zh: '费用' }, formatCost(sum(days, ({ cost }) => cost))]);
  return (
    <fieldset class="usage-totals">
      <legend>{t(title)}</legend>
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name.en}>
            <dt>{t(name)}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </fieldset>
  );
}

function Day({ day, usage, most }: DayUsage & { most: number }): ComponentChildren {
  const date = new Date(`${day}T00:00`);
  const name = date.toLocaleDateString(locale.value, { weekday: 'long', month: 'long', day: 'numeric' });
  const [all, cached] = [formatNumber(tokens(usage)), formatNumber(usage.cached)];
  const cost = usage.cost ? t({ en: `, cost ${formatCost(usage.cost)}`, zh: `，费用 ${formatCost(usage.cost)}` }) : '';
  const words = t({ en: `${name}: ${all} tokens, ${cached} cached`, zh: `${name}：${all} token，缓存命中 ${cached}` });
  return (
    <li title={words + cost}>
      <span class="visually-hidden">{words + cost}</span>
      <div aria-hidden="true">
        {tokens(usage) > 0 && formatCompact(tokens(usage))}
        <div class={tokens(usage) ? 'usage-bar' : 'usage-bar empty'} style={{ '--share': tokens(usage) / most }}>
          <div style={{ height: `${(100 * usage.cached) / (tokens(usage) || 1)}%` }} />
        </div>
        {date.toLocaleDateString(locale.value, { weekday: 'short' })}
      </div>
    </li>
  );
}

function Chart({ days }: { days: DayUsage[] }): ComponentChildren {
  const most = Math.max(1, ...days.map(({ usage }) => tokens(usage)));
  return (
    <div>
      <ol class="usage-chart" aria-label={t({ en: 'Tokens by day', zh: '每日 token' })}>
        {days.map((day) => (
          <Day key={day.day} {...day} most={most} />
        ))}
      </ol>
      <p class="usage-key" aria-hidden="true">
        <span>{t({ en: 'Not cached', zh: '未缓存' })}</span>
        <span>{t({ en: 'Cached', zh: '缓存命中' })}</span>
      </p>
    </div>
  );
}

function ChatList({ chats }: { chats: ChatUsage[] }): ComponentChildren {
  return (
    <ul class="usage-chats">
      {chats.map(({ chat, usage }) => (
        <li key={chat}>
          <span class="truncate">{titles.value.get(chat) || t({ en: 'Untitled chat', zh: '未命名对话' })}</span>
          <span class="hint">
            {formatCompact(tokens(usage))} {t({ en: 'tokens', zh: 'token' })}
            {usage.cost ? ` · ${formatCost(usage.cost)}` : ''}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Report({ days, chats }: UsageReport): ComponentChildren {
  if (sum(days, tokens) === 0) {
    return <p class="hint">{t({ en: 'Nothing was used in the last 7 days.', zh: '最近 7 天没有用量。' })}</p>;
  }
  const priced = days.some(({ usage }) => usage.cost);
  const rest = chats.slice(chatsAtFirst);
  return (
    <>
      <Totals title={{ en: 'Today', zh: '今天' }} days={days.slice(-1)} priced={priced} />
      <Totals title={{ en: 'Last 7 days', zh: '最近 7 天' }} days={days} priced={priced} />
      <Chart days={days} />
      <fieldset>
        <legend>{t({ en: 'By chat', zh: '按对话' })}</legend>
        <ChatList chats={chats.slice(0, chatsAtFirst)} />
        {rest.length > 0 && (
          <Fold summary={t({ en: `${rest.length} more`, zh: `另外 ${rest.length} 个` })}>
            <ChatList chats={rest} />
          </Fold>
        )}
      </fieldset>
      {days.some(({ usage }) => usage.estimated) && (
        <p class="hint">
          {t({
            en: 'Some figures are estimates, as a provider reported none.',
            zh: '部分服务商未报告用量，相应数字为估算值。',
          })}
        </p>
      )}
      {!priced && (
        <p class="hint">
          {t({
            en: 'To see costs, give a model its prices under AI providers in Settings.',
            zh: '在设置的“AI 服务”中填写模型价格后即可显示费用。',
          })}
        </p>
      )}
    </>
  );
}

/** What the last 7 days used. It is read again whenever a chat changes, as when a run ends. */
export function UsageView(): ComponentChildren {
  const loading = useTask();
  const report = useSignal<UsageReport>();
  useEffect(
    () =>
      titles.subscribe(() =>
        loading.run(async () => {
          report.value = await call('getUsage', {});
        }),
      ),
    [loading, report],
  );
  return (
    <div class="usage-view">
      {report.value ? <Report {...report.value} /> : loading.busy.value && <Spinner />}
      <Alert problem={loading.problem.value} />
    </div>
  );
}

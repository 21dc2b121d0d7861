import { type Signal, useComputed, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Item, Phrase } from '../../generated/wire.gen.ts';
import { type Choice, Choices } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatDuration, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { Figure, formatTokens, requestsLabel, UsageFigures } from '../parts/figures.tsx';
import { followEnd } from '../parts/follow.ts';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { ReviewCard } from '../steps/review.tsx';
import { type State, stateOf } from '../steps/states.tsx';
import { Step } from '../steps/step.tsx';
import { Subtask } from '../steps/subtask.tsx';
import { Request } from './request.tsx';
import './step-log.css';

export const stepLogLabel: Phrase = { en: 'Step log', zh: '步骤日志' };

type Filter = 'all' | 'open' | 'ok' | 'failed' | 'notRun';

const filters: Choice<Filter>[] = [
  { value: 'all', label: { en: 'All', zh: '全部' } },
  { value: 'open', label: { en: 'Open', zh: '未完成' } },
  { value: 'ok', label: { en: 'Done', zh: '成功' } },
  { value: 'failed', label: { en: 'Failed', zh: '失败' } },
  { value: 'notRun', label: { en: 'Not run', zh: '未执行' } },
];

const filterOf: Record<State, Filter> = {
  running: 'open',
  pending: 'open',
  ok: 'ok',
  partial: 'ok',
  unseen: 'ok',
  failed: 'failed',
  unknown: 'failed',
  refused: 'notRun',
  skipped: 'notRun',
};

/** A subtask passes a filter if anything in it does. */
function passes(chat: Chat, item: Item, filter: Filter): boolean {
  const state = stateOf(chat, item);
  if (filter === 'all') return Boolean(state ?? item.user ?? item.review ?? item.notice ?? item.problem);
  if (state && filterOf[state] === filter) return true;
  return item.subtask !== undefined && chat.items.under(item.id).some(({ value }) => passes(chat, value, filter));
}

interface Props {
  chat: Chat;
  filter: Filter;
}

function Line({ chat, filter, item }: Props & { item: Signal<Item> }): ComponentChildren {
  if (!passes(chat, item.value, filter)) return null;
  const { id, user, step, subtask, request, review, notice, problem } = item.value;
  const state = stateOf(chat, item.value);
  if (request) return <Request request={request} />;
  if (review) return <ReviewCard review={review} />;
  if (step && state) return <Step step={{ ...step, card: undefined }} state={state} />;
  if (subtask && state) {
    return (
      <Subtask chat={chat} id={id} subtask={subtask} state={state} startOpen>
        <Lines chat={chat} filter={filter} group={id} />
      </Subtask>
    );
  }
  if (user) return <h3 class="truncate">{user.text || user.attachments?.[0]?.name}</h3>;
  const note = notice ?? problem?.message;
  return note && <p class="notice">{t(note)}</p>;
}

function Lines({ chat, filter, group }: Props & { group?: string }): ComponentChildren {
  return chat.items.under(group).map((item) => <Line key={item.peek().id} chat={chat} filter={filter} item={item} />);
}

function Totals({ chat }: { chat: Chat }): ComponentChildren {
  const usage = chat.spent.value?.usage;
  if (!usage) return null;
  const items = chat.items.within();
  const steps = items.flatMap(({ step }) => step ?? []);
  const failed = steps.filter(({ outcome }) => outcome && filterOf[outcome] === 'failed').length;
  const modelMillis = items.reduce((sum, { request }) => sum + (request?.exchange.millis ?? 0), 0);
  const count = formatNumber(steps.length);
  const counted = t({ en: `${count} ${steps.length === 1 ? 'step' : 'steps'}`, zh: `${count} 步` });
  return (
    <Fold class="totals" summary={`${t({ en: 'Totals: ', zh: '合计：' })}${counted} · ${formatTokens(usage)}`}>
      <dl class="figures">
        <Figure label={{ en: 'Failed steps', zh: '失败的步骤' }}>{formatNumber(failed)}</Figure>
        <Figure label={requestsLabel}>{formatNumber(usage.requests ?? 0)}</Figure>
        <Figure label={{ en: 'Model time', zh: '模型耗时' }}>{formatDuration(modelMillis)}</Figure>
        <UsageFigures usage={usage} />
      </dl>
    </Fold>
  );
}

function SubtaskFilter({ chat, chosen }: { chat: Chat; chosen: Signal<string> }): ComponentChildren {
  const options = (group: string, depth: number): ComponentChildren[] =>
    chat.items.under(group).flatMap(({ value: { id, subtask } }) => {
      if (!subtask) return [];
      const own = (
        <option key={id} value={id}>
          {'\u2003'.repeat(depth) + t(subtask.name)}
        </option>
      );
      return [own, ...options(id, depth + 1)];
    });
  const subtasks = options('', 0);
  if (subtasks.length === 0) return null;
  return (
    <select
      class="input"
      aria-label={t({ en: 'Subtask', zh: '子任务' })}
      value={chosen.value}
      onChange={({ currentTarget }) => {
        chosen.value = currentTarget.value;
      }}
    >
      <option value="">{t({ en: 'The whole chat', zh: '整个对话' })}</option>
      {subtasks}
    </select>
  );
}

/** Every tool call and model request of a chat, live and afterwards. */
export function StepLog({ chat }: { chat: Chat }): ComponentChildren {
  const filter = useSignal<Filter>('all');
  const following = useSignal(true);
  const chosen = useSignal('');
  // An edit may take the chosen subtask out of the chat.
  const group = useComputed(
    () => chosen.value && (chat.items.within().find(({ id }) => id === chosen.value)?.id ?? ''),
  );
  const none = useComputed(() => !chat.items.under(group.value).some(({ value }) => passes(chat, value, filter.value)));
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => followEnd(scroller.current as HTMLElement, following), [following]);
  // Its totals cover the whole chat, not only the last page.
  useLayoutEffect(() => {
    if (chat.earlier.peek()) void chat.request.run(() => call('showWindow', { chat: chat.id, from: '1' }));
  }, [chat]);
  return (
    <Sheet chat={chat} title={stepLogLabel}>
      <div class="step-log-tools column">
        <Choices
          look="segments"
          label={{ en: 'Show by status', zh: '按状态筛选' }}
          choices={filters}
          value={filter.value}
          onChange={(value) => {
            filter.value = value;
          }}
        />
        <SubtaskFilter chat={chat} chosen={chosen} />
        <Totals chat={chat} />
      </div>
      <div ref={scroller} class="sheet-body">
        <div class="step-log column">
          <Lines chat={chat} filter={filter.value} group={group.value} />
          {none.value && <p class="hint">{t({ en: 'No steps to show.', zh: '没有可显示的步骤。' })}</p>}
        </div>
      </div>
    </Sheet>
  );
}

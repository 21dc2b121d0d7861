import { Ban, Check, CircleDashed, CircleQuestionMark, type LucideIcon, Minus, TriangleAlert, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Item, Outcome, Phrase } from '../../generated/wire.gen.ts';
import { Spinner } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';

export type State = Outcome | 'running' | 'pending' | 'partial' | 'unseen';

const states: Record<State, { icon: LucideIcon | typeof Spinner; label: Phrase }> = {
  running: { icon: Spinner, label: { en: 'Running', zh: '进行中' } },
  pending: { icon: CircleDashed, label: { en: 'Waiting', zh: '等待中' } },
  ok: { icon: Check, label: { en: 'Succeeded', zh: '成功' } },
  partial: { icon: TriangleAlert, label: { en: 'In part', zh: '部分读取' } },
  unseen: { icon: TriangleAlert, label: { en: 'Not seen', zh: '模型未看到' } },
  failed: { icon: X, label: { en: 'Failed', zh: '失败' } },
  refused: { icon: Ban, label: { en: 'Refused', zh: '已拒绝' } },
  skipped: { icon: Minus, label: { en: 'Skipped', zh: '已跳过' } },
  unknown: { icon: CircleQuestionMark, label: { en: 'Outcome unknown', zh: '结果未知' } },
};

/** How a step, a subtask or a request stands. Other items have no state. */
export function stateOf(chat: Chat, { id, step, subtask, request }: Item): State | undefined {
  if (request) return request.problem ? 'failed' : 'ok';
  const work = step ?? subtask;
  if (!work || work.outcome) return work?.outcome;
  if (!chat.active.value || chat.status.value === 'paused') return 'pending';
  const held = step ? !step.startedAt : chat.items.asking.value.some(({ value }) => value.group === id);
  return held ? 'pending' : 'running';
}

export const stateLabel = (state: State): Phrase => states[state].label;

export function StateIcon({ state }: { state: State }): ComponentChildren {
  const Icon = states[state].icon;
  return <Icon />;
}

/** The usual states are left to the icon, and named only for a screen reader. */
export function StateName({ state }: { state: State }): ComponentChildren {
  const usual = state === 'ok' || state === 'running';
  return <span class={usual ? 'visually-hidden' : 'step-state'}>{t(states[state].label)}</span>;
}

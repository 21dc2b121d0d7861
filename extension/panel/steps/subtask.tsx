import type { ComponentChildren } from 'preact';
import type { SubtaskItem } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatCost } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { formatTokens } from '../parts/figures.tsx';
import type { Chat } from '../state/chat.ts';
import { type State, StateIcon, StateName } from './states.tsx';
import './subtask.css';

interface Props {
  chat: Chat;
  id: string;
  subtask: SubtaskItem;
  state: State;
  startOpen?: boolean;
  /** Whether the items already hold the report, as a reply. */
  reported?: boolean;
  /** Its items, drawn only while it is open. */
  children: ComponentChildren;
}

/** The line that a folded subtask shows: its report, or else what it is doing. */
function gist({ chat, id, subtask }: Props): string | undefined {
  if (subtask.outcome) return subtask.result?.slice(0, 200);
  const latest = chat.items.under(id).findLast(({ value }) => value.step)?.value.step;
  return latest ? t(latest.label) : subtask.task?.slice(0, 200);
}

export function Subtask(props: Props): ComponentChildren {
  const { name, icon, task, result, usage } = props.subtask;
  const summary = (
    <>
      <StateIcon state={props.state} />
      <span class="step-label">
        <span class="subtask-name">
          {icon && <span aria-hidden="true">{icon} </span>}
          {t(name)}
        </span>
        <span class="subtask-gist truncate">{gist(props)}</span>
      </span>
      <StateName state={props.state} />
      <span class="step-time">{usage.input + usage.output > 0 && formatTokens(usage)}</span>
    </>
  );
  return (
    <div class="step subtask" data-state={props.state}>
      <Fold summary={summary} startOpen={props.startOpen}>
        <div class="subtask-body">
          {task && <p class="hint">{task}</p>}
          {props.children}
          {result && !props.reported && <p class="subtask-report">{result}</p>}
          {usage.cost ? <p class="hint">{t({ en: 'Cost: ', zh: '费用：' }) + formatCost(usage.cost)}</p> : null}
        </div>
      </Fold>
    </div>
  );
}

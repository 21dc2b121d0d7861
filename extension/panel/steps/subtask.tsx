import type { ComponentChildren } from 'preact';
import type { SubtaskItem, UpcomingSubtask } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatCost } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { formatTokens } from '../parts/figures.tsx';
import type { Chat } from '../state/chat.ts';
import { reportOf } from './account.tsx';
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
  if (subtask.outcome) return reportOf(subtask)?.slice(0, 200);
  const latest = chat.items.under(id).findLast(({ value }) => value.step)?.value.step;
  return latest ? t(latest.label) : subtask.task?.slice(0, 200);
}

function Heading(props: { state: State; name: string; icon?: string; gist?: string }): ComponentChildren {
  return (
    <>
      <StateIcon state={props.state} />
      <span class="step-label">
        <span class="subtask-name">
          {props.icon && <span aria-hidden="true">{props.icon} </span>}
          {props.name}
        </span>
        <span class="subtask-gist truncate">{props.gist}</span>
      </span>
      <StateName state={props.state} />
    </>
  );
}

/** The rest of a plan. */
export function Upcoming({ subtasks = [] }: { subtasks?: UpcomingSubtask[] }): ComponentChildren {
  return [...subtasks.entries()].map(([place, { name, task, skipped }]) => {
    const state = skipped ? 'skipped' : 'pending';
    return (
      <div key={place} class="step subtask" data-state={state}>
        <Fold summary={<Heading state={state} name={name} gist={task.slice(0, 200)} />}>
          <div class="subtask-body">
            <p class="hint">{task}</p>
          </div>
        </Fold>
      </div>
    );
  });
}

export function Subtask(props: Props): ComponentChildren {
  const { name, icon, task, usage } = props.subtask;
  const result = reportOf(props.subtask);
  const summary = (
    <>
      <Heading state={props.state} name={t(name)} icon={icon} gist={gist(props)} />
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

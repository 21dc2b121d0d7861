import type { ComponentChildren } from 'preact';
import type { ScriptProgress, StepItem } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { steer } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { Account } from './account.tsx';
import { type State, StateIcon, StateName } from './states.tsx';
import { Listing, StepTime } from './step.tsx';
import './subtask.css';

/** How many of a script's calls the conversation draws. The step log has them all. */
export const shownScriptCalls = 100;

interface Props {
  chat: Chat;
  step: StepItem;
  script: ScriptProgress;
  state: State;
  /** Its latest calls, drawn only while it is open. */
  children: ComponentChildren;
}

function progress({ chat, step, script: { group, calls, changes } }: Props): string {
  const counts = t({
    en: `${calls} ${calls === 1 ? 'call' : 'calls'}, ${changes} ${changes === 1 ? 'change' : 'changes'}`,
    zh: `${calls} 次调用，${changes} 次更改`,
  });
  const latest = !step.outcome && chat.items.under(group).findLast(({ value }) => value.step)?.value.step;
  return latest ? `${counts} · ${t(latest.label)}` : counts;
}

export function ScriptStep(props: Props): ComponentChildren {
  const { chat, step, script, state } = props;
  const summary = (
    <>
      <StateIcon state={state} />
      <span class="step-label">
        <span class="subtask-name">{t(step.label)}</span>
        <span class="script-progress truncate">{progress(props)}</span>
      </span>
      <StateName state={state} />
      <StepTime step={step} state={state} />
    </>
  );
  return (
    <div class="step subtask script" data-state={state}>
      <Fold summary={summary}>
        <div class="subtask-body">
          <dl class="step-details">
            <Account step={step} />
            <Listing title={t({ en: 'Code', zh: '代码' })} text={String(JSON.parse(step.args).code)} />
            {step.result && <Listing title={t({ en: 'Result', zh: '返回给模型的原文' })} text={step.result} />}
          </dl>
          {script.calls > shownScriptCalls && (
            <p class="hint">
              {t({
                en: 'These are the latest calls. The step log has them all.',
                zh: '以下是最近的调用，全部调用见步骤日志。',
              })}
            </p>
          )}
          {props.children}
        </div>
      </Fold>
      {!step.outcome && (
        <button type="button" class="button script-stop" onClick={() => steer(chat, 'stop')}>
          {t({ en: 'End the script', zh: '结束脚本' })}
        </button>
      )}
    </div>
  );
}

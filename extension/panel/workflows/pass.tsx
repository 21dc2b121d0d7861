import { Save, Wrench } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Item, PassItem, Phrase, StepResult } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { Chat } from '../state/chat.ts';
import { draftWorkflow } from '../state/workflow-screen.ts';
import { StateIcon, StateName } from '../steps/states.tsx';
import { Listing } from '../steps/step.tsx';
import { outcomeLabel } from './batch-table.tsx';
import './workflows.css';

function titleOf({ outcome, index, of }: PassItem): Phrase {
  if (of > 1) return { en: `Pass ${index + 1} of ${of}`, zh: `第 ${index + 1} 轮，共 ${of} 轮` };
  if (outcome === 'skipped') return outcomeLabel(outcome);
  return outcome === 'ok'
    ? { en: 'Workflow finished', zh: '工作流已完成' }
    : { en: 'Workflow stopped', zh: '工作流已停止' };
}

function Result({ step: { id, label, outcome, output } }: { step: StepResult }): ComponentChildren {
  const summary = (
    <>
      <StateIcon state={outcome} />
      <span class="step-label">{id}</span>
      <StateName state={outcome} />
    </>
  );
  return (
    <div class="step" data-state={outcome}>
      <Fold summary={summary}>
        <dl class="step-details">
          <Listing title={t(label)} text={output || t({ en: 'No output.', zh: '没有输出。' })} />
        </dl>
      </Fold>
    </div>
  );
}

/** The end of one pass through a workflow: each step's result, and what can be done about a stop. */
export function Pass({ chat, item, pass }: { chat: Chat; item: Item; pass: PassItem }): ComponentChildren {
  const task = useTask();
  const { outcome, steps, problem, mendable, mended, of } = pass;
  const isLatest = (): boolean =>
    chat.items
      .under()
      .findLast((entry) => entry.peek().pass ?? entry.peek().user)
      ?.peek().id === item.id;
  const done = steps.filter((step) => step.outcome === 'ok').length;
  const summary = (
    <>
      <StateIcon state={outcome} />
      <span class="step-label">{t(titleOf(pass))}</span>
      {of > 1 && <StateName state={outcome} />}
      <span class="step-time">{t({ en: `${done} of ${steps.length} steps`, zh: `${done}/${steps.length} 步` })}</span>
    </>
  );
  return (
    <div class="step workflow-pass" data-state={outcome}>
      <Fold summary={summary}>
        {steps.map((step) => (
          <Result key={step.id} step={step} />
        ))}
      </Fold>
      {(of > 1 || outcome === 'skipped') && problem && <p class="hint">{t(problem.message)}</p>}
      {mendable && of === 1 && !chat.active.value && isLatest() && (
        <button
          type="button"
          class="button small"
          onClick={() => task.run(() => call('mendWorkflow', { chat: chat.id }))}
        >
          <Wrench />
          {t({ en: 'Mend this step with the model', zh: '用模型修复此步骤' })}
        </button>
      )}
      {mended && (
        <button type="button" class="button small" onClick={() => task.run(() => draftWorkflow(chat, item.seq))}>
          <Save />
          {t({ en: 'Save the mended workflow', zh: '保存修复后的工作流' })}
        </button>
      )}
      <Alert problem={task.problem.value} linkSettings />
    </div>
  );
}

import { CalendarClock, CircleCheck, Eye, Workflow } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, Proposal, ProposedWorkflow } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onSingleClick } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { showDialog } from '../../ui/dialog.tsx';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { describeTiming } from '../parts/timing.ts';
import { modeNotes } from '../schedules/form.tsx';
import type { Chat } from '../state/chat.ts';
import { describeCondition } from '../watches/conditions.ts';
import { Slot, Templated } from '../workflows/templated.tsx';
import { ProposalEditor } from './editor.tsx';
import '../workflows/workflows.css';
import './proposals.css';

const kinds = {
  workflows: {
    icon: Workflow,
    title: { en: 'Workflow', zh: '工作流' },
    save: { en: 'Save workflow', zh: '保存工作流' },
  },
  schedules: {
    icon: CalendarClock,
    title: { en: 'Schedule', zh: '定时任务' },
    save: { en: 'Schedule it', zh: '确认定时' },
  },
  watches: { icon: Eye, title: { en: 'Watch', zh: '页面监视' }, save: { en: 'Start watching', zh: '开始监视' } },
};

/** A fact is named by a phrase, or by the parameter that it is the value of. */
type Fact = [name: Phrase | string, value?: string];

function factsOf({ workflow, schedule, watch }: Proposal): Fact[] {
  const timing = schedule?.timing ?? watch?.timing;
  const sites = schedule ? schedule.sites : workflow?.info.sites?.join(', ');
  return [
    [{ en: 'Name', zh: '名称' }, workflow?.info.name ?? watch?.name],
    [{ en: 'Prompt', zh: '提示词' }, schedule?.task.prompt],
    [{ en: 'Page', zh: '网页' }, watch?.url],
    [{ en: 'Tell me when', zh: '提醒条件' }, watch && describeCondition(watch.condition)],
    [watch ? { en: 'Checked', zh: '检查频率' } : { en: 'When', zh: '时间' }, timing && describeTiming(timing)],
    [{ en: 'Sites', zh: '网站' }, watch ? undefined : sites || t({ en: 'None', zh: '无' })],
    ...(workflow?.info.parameters ?? []).map(
      ({ name, default: usual, example }): Fact => [
        name,
        schedule?.task.values?.[name] ||
          usual ||
          (example && !schedule ? t({ en: `Such as ${example}`, zh: `例如 ${example}` }) : '—'),
      ],
    ),
  ];
}

function Steps({ workflow: { steps, source } }: { workflow: ProposedWorkflow }): ComponentChildren {
  return (
    <>
      <ol class="proposal-steps">
        {steps.map(({ label, details = [] }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place, and holds no state
          <li key={index}>
            <Templated text={t(label)} />
            <span class="hint">
              <Templated text={details.filter((detail) => !t(label).endsWith(detail)).join('\n')} />
            </span>
          </li>
        ))}
      </ol>
      <Fold summary={t({ en: 'The whole file', zh: '完整文件' })}>
        <pre>{source.text}</pre>
      </Fold>
    </>
  );
}

/** What a model proposes to save. Only a click here saves it. */
export function ProposalCard({ chat, proposal }: { chat: Chat; proposal: Proposal }): ComponentChildren {
  const saving = useTask();
  const { workflow, schedule, watch, confirmed } = proposal;
  const sheet = watch ? 'watches' : schedule ? 'schedules' : 'workflows';
  const { icon: Icon, title, save } = kinds[sheet];
  const confirm = (edited: Proposal) => call('confirmProposal', { chat: chat.id, proposal: edited });
  const show = (): void => {
    chat.sheet.value = sheet;
  };
  return (
    <fieldset class="proposal" aria-label={t(title)}>
      <p class="proposal-head">
        <Icon />
        <strong>{t(title)}</strong>
        <span role="status" data-saved={Boolean(confirmed)}>
          {confirmed && <CircleCheck />}
          {t(confirmed ? { en: 'Saved', zh: '已保存' } : { en: 'Not saved yet', zh: '尚未保存' })}
        </span>
      </p>
      <dl class="named-values">
        {factsOf(proposal).map(
          ([name, value]) =>
            value && (
              <div key={JSON.stringify(name)}>
                <dt>{typeof name === 'string' ? <Slot name={name} /> : t(name)}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {workflow && <Steps workflow={workflow} />}
      {schedule && !confirmed && (
        <p class="hint">
          {t(
            workflow
              ? {
                  en: 'Its steps run with no model, even those that cannot be taken back. ',
                  zh: '这些步骤无需模型即可运行，包括无法撤销的操作。',
                }
              : { en: 'Each run uses the model, and spends tokens. ', zh: '每次运行都会使用模型并消耗 token。' },
          )}
          {t(modeNotes[settings.value.mode])}
        </p>
      )}
      <Alert problem={confirmed ? undefined : saving.problem.value} />
      <div class="workflow-actions">
        {/* One button throughout, so that focus stays on it. */}
        <button
          type="button"
          class={confirmed ? 'button small' : 'button small primary'}
          onClick={onSingleClick(confirmed ? show : () => void saving.run(() => confirm(proposal)))}
        >
          {t(confirmed ? { en: 'Show in the list', zh: '在列表中查看' } : save)}
        </button>
        {!confirmed && (
          <button
            type="button"
            class="button small"
            onClick={() => showDialog(<ProposalEditor proposal={proposal} confirm={confirm} />)}
          >
            {t({ en: 'Edit first', zh: '先编辑' })}
          </button>
        )}
      </div>
    </fieldset>
  );
}

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Mode, Phrase, Schedule, ScheduledTask, WorkflowInfo } from '../../generated/wire.gen.ts';
import { CancelAndSave, Field, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import { ParameterGroup, valuesIn } from '../workflows/parameters.tsx';
import { TimingFields, timingIn } from './timing.tsx';

export const modeNotes: Record<Mode, Phrase> = {
  auto: {
    en: 'It runs with nobody there, so whatever needs you waits in the inbox. Chrome must be open.',
    zh: '运行时无人值守，凡需询问你的操作都会在收件箱中等待。Chrome 必须保持打开。',
  },
  ask: {
    en: 'In Ask mode every change will wait in the inbox for your approval, even opening a page. To let it run by itself, switch to Auto before you save.',
    zh: '询问模式下，所有更改（包括打开页面）都会在收件箱中等待你批准。若要让它自行运行，请在保存前切换到自动模式。',
  },
  readOnly: {
    en: 'In Read only mode every change will be refused, even opening a page. Switch to Auto before you save.',
    zh: '只读模式下所有更改（包括打开页面）都会被拒绝。请在保存前切换到自动模式。',
  },
};

const workflowGone = {
  code: 'input',
  message: {
    en: 'Its workflow is gone, switched off or out of reach. Choose another, or cancel.',
    zh: '其工作流已被删除、停用或无法访问。请另选一个，或取消。',
  },
};

export const isFilesScope = (scope: string): boolean => scope.startsWith('@');

/** Makes a new schedule, unless it is given one to edit. */
export function ScheduleForm({ edited, close }: { edited?: Schedule; close(): void }): ComponentChildren {
  const [listing, naming, saving] = [useTask<WorkflowInfo[]>(), useTask<string[]>(), useTask()];
  const id = useMemo(() => edited?.id ?? crypto.randomUUID(), [edited]);
  const form = useRef<HTMLFormElement>(null);
  const chosen = useSignal<WorkflowInfo>();
  // Until the user types in it, the list follows the task.
  const typedSites = useSignal(edited?.terms.scopes.filter((scope) => !isFilesScope(scope)).join(', '));
  const namedSites = useSignal('');
  const sites = typedSites.value ?? namedSites.value;
  const workflow = chosen.value;
  const isEdited = ({ ref }: WorkflowInfo): boolean =>
    ref.file === edited?.task.workflow?.file && ref.daemon === edited.task.workflow.daemon;
  const values = workflow && isEdited(workflow) ? edited?.task.values : undefined;
  const parameters = (workflow?.parameters ?? [])
    .filter(({ secret }) => !secret)
    .map((each) => ({ ...each, default: values?.[each.name] ?? each.default }));
  const fields = (): FormData => new FormData(form.current as HTMLFormElement);
  const task = (): ScheduledTask =>
    workflow
      ? { workflow: workflow.ref, values: valuesIn(form.current as HTMLFormElement, parameters) }
      : { prompt: String(fields().get('schedule prompt')) };
  const suggest = async (): Promise<void> => {
    await naming.run(() => call('suggestSites', task()));
    namedSites.value = naming.result.value?.join(', ') ?? namedSites.value;
  };
  const save = async (): Promise<void> => {
    const data = fields();
    await call(edited ? 'editSchedule' : 'addSchedule', {
      id,
      task: task(),
      timing: timingIn(data),
      sites,
      files: data.has('schedule files'),
      consequential: data.has('schedule consequential'),
    });
    close();
  };
  const { mode } = settings.value;
  // In the other modes it is a warning, which must be seen before Save.
  const modeNote = <p class="hint">{t(modeNotes[mode])}</p>;
  useLayoutEffect(() => form.current?.querySelector('select')?.focus(), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is read once
  useEffect(() => {
    void listing.run(async () => {
      const usable = (await call('listWorkflows', {})).list.filter((each) => !each.problem && !each.off);
      chosen.value = usable.find(isEdited);
      if (edited?.task.workflow && !chosen.value) saving.problem.value = workflowGone;
      return usable;
    });
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: typing suggests by itself
  useEffect(() => void suggest(), [workflow]);
  return (
    <form
      ref={form}
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        void saving.run(save);
      }}
    >
      <Field label={{ en: 'What to run', zh: '运行内容' }}>
        {(control) => (
          <select
            {...control}
            class="input"
            onChange={({ currentTarget }) => {
              chosen.value = listing.result.value?.[currentTarget.selectedIndex - 1];
              saving.reset();
            }}
          >
            <option>{t({ en: 'A prompt', zh: '提示词' })}</option>
            {listing.result.value?.map(({ ref, name }) => (
              <option key={`${ref.daemon}/${ref.file}`} selected={ref === workflow?.ref}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      <div key={JSON.stringify(workflow?.ref)} class="workflow-form schedule-task" onInput={suggest}>
        {workflow ? (
          <ParameterGroup parameters={parameters} />
        ) : (
          <Field label={{ en: 'Prompt', zh: '提示词' }}>
            {(control) => (
              <textarea
                {...control}
                name="schedule prompt"
                class="input"
                defaultValue={edited?.task.prompt}
                placeholder={t({ en: 'What to do each time, and on which page', zh: '每次要做什么，在哪个页面' })}
                required
              />
            )}
          </Field>
        )}
      </div>
      <TimingFields timing={edited?.timing} />
      <TextField
        label={{ en: 'Sites it may use', zh: '可使用的网站' }}
        hint={{
          en: 'Any other asks first, whatever you allow elsewhere or later. Separate them with commas.',
          zh: '其他网站都会先询问，不受你在别处或日后授权的影响。请用逗号分隔。',
        }}
        value={sites}
        onChange={(text) => {
          typedSites.value = text;
        }}
      />
      <Field label={{ en: 'It may use local files', zh: '可使用本地文件' }} inline>
        {(control) => (
          <input
            {...control}
            name="schedule files"
            type="checkbox"
            class="switch"
            defaultChecked={edited?.terms.scopes.some(isFilesScope)}
          />
        )}
      </Field>
      {!workflow && (
        <Field
          label={{
            en: 'It may pay, order, send, publish, delete and change access',
            zh: '可付款、下单、发送、发布、删除和更改权限',
          }}
          inline
        >
          {(control) => (
            <input
              {...control}
              name="schedule consequential"
              type="checkbox"
              class="switch"
              defaultChecked={edited && !edited.task.workflow && !edited.terms.refuseConsequential}
            />
          )}
        </Field>
      )}
      {mode === 'auto' && modeNote}
      <FormFoot problem={saving.problem.value ?? listing.problem.value}>
        {mode !== 'auto' && modeNote}
        <CancelAndSave onCancel={close} />
      </FormFoot>
    </form>
  );
}

import { useSignal } from '@preact/signals';
import { CircleDot, Download, Pencil, Play, Plus, Upload, Workflow } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { readText } from '../../documents/read.ts';
import { maxWorkflowBytes, type Phrase, type WorkflowInfo, type Workflows } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { DeleteButton, IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { showDialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { asProblem, badInput } from '../../ui/problem.ts';
import { useTask } from '../../ui/task.ts';
import { UndoNotice } from '../library/undo-bar.tsx';
import { EmptySheet } from '../parts/sheet.tsx';
import { showWorkflows } from '../state/workflow-screen.ts';
import { startTeaching } from '../teach/state.ts';
import { InUseWarning, schedulesUsing } from './in-use.tsx';

const example = `format: 2
name: Read a page
parameters:
  address: {type: string, required: true}
steps:
  - id: open
    tool: manage_tab
    args: {action: open, url: "{{address}}"}
  - id: read
    tool: page_content
`;

/** A file that does not load opens in the editor, with the reason. */
async function importWorkflow(file: File): Promise<void> {
  if (file.size > maxWorkflowBytes) {
    const limit = formatBytes(maxWorkflowBytes);
    throw badInput({ en: `A workflow may hold ${limit}. Split it up.`, zh: `工作流最大 ${limit}，请将其拆分。` });
  }
  const reading = await readText(file);
  if ('unreadable' in reading) {
    throw badInput({
      en: 'This file is not UTF-8 text. Save it as UTF-8.',
      zh: '此文件不是 UTF-8 文本，请另存为 UTF-8。',
    });
  }
  const { text } = reading;
  await call('saveWorkflow', { text }).catch((error: unknown) =>
    showWorkflows({ editing: { text }, problem: asProblem(error) }),
  );
}

function factsOf({ steps, off, ref }: WorkflowInfo): string {
  const facts: Array<Phrase | false> = [
    steps > 0 && { en: steps === 1 ? '1 step' : `${steps} steps`, zh: `${steps} 个步骤` },
    Boolean(ref.daemon) && { en: 'From agentd', zh: '来自 agentd' },
    Boolean(off) && { en: 'Switched off', zh: '已停用' },
  ];
  return facts.flatMap((fact) => (fact ? t(fact) : [])).join(' · ');
}

interface RowProps {
  workflow: WorkflowInfo;
  act(work: () => Promise<unknown>): void;
  remove(): Promise<void>;
}

function Row({ workflow, act, remove }: RowProps): ComponentChildren {
  const { name, description, ref, problem, off } = workflow;
  const edit = async (): Promise<void> => showWorkflows({ editing: await call('readWorkflow', ref), problem });
  const save = async (): Promise<void> => download(new Blob([(await call('readWorkflow', ref)).text]), ref.file);
  return (
    <li>
      <h3>{name}</h3>
      {description && description !== name && <p class="hint">{description}</p>}
      {problem && <p class="workflow-problem">{t(problem.message)}</p>}
      <div class="workflow-actions">
        <span class="hint">{factsOf(workflow)}</span>
        <IconButton
          class="small"
          icon={Pencil}
          label={{ en: `Edit ${name}`, zh: `编辑 ${name}` }}
          onClick={() => act(edit)}
        />
        <IconButton
          class="small"
          icon={Download}
          label={{ en: `Export ${name}`, zh: `导出 ${name}` }}
          onClick={() => act(save)}
        />
        {!ref.daemon && <DeleteButton name={name} remove={() => act(remove)} />}
        <button
          type="button"
          class="button small"
          aria-label={t({ en: `Run ${name}`, zh: `运行 ${name}` })}
          disabled={Boolean(problem || off)}
          onClick={() => showWorkflows({ running: workflow })}
        >
          <Play />
          {t({ en: 'Run', zh: '运行' })}
        </button>
      </div>
    </li>
  );
}

export function WorkflowList(): ComponentChildren {
  const [loading, acting] = [useTask(), useTask()];
  const workflows = useSignal<Workflows>();
  const deleted = useSignal<{ name: string; text: string }>();
  const picker = useRef<HTMLInputElement>(null);
  const first = useRef<HTMLButtonElement>(null);
  const load = (): Promise<void> =>
    loading.run(async () => {
      workflows.value = await call('listWorkflows', {});
    });
  const act = (work: () => Promise<unknown>): void => void acting.run(work).then(load);
  useLayoutEffect(() => first.current?.focus(), []);
  // agentd's files are edited in other windows.
  // biome-ignore lint/correctness/useExhaustiveDependencies: load uses only what lasts as long as the list
  useEffect(() => {
    void load();
    addEventListener('focus', load);
    return () => removeEventListener('focus', load);
  }, []);
  const remove = async ({ ref, name }: WorkflowInfo): Promise<void> => {
    const { text } = await call('readWorkflow', ref);
    await call('deleteWorkflow', ref);
    deleted.value = { name, text };
    first.current?.focus();
  };
  const removeOrWarn = async (workflow: WorkflowInfo): Promise<void> => {
    const schedules = await schedulesUsing(workflow);
    if (schedules.length === 0) return remove(workflow);
    showDialog(<InUseWarning name={workflow.name} schedules={schedules} remove={() => act(() => remove(workflow))} />);
  };
  const restore = async (): Promise<void> => {
    await importWorkflow(new File([deleted.value?.text ?? ''], ''));
    deleted.value = undefined;
  };
  const { list, problem } = workflows.value ?? {};
  return (
    <>
      <div class="workflow-actions">
        <button
          ref={first}
          type="button"
          class="button small"
          onClick={() => showWorkflows({ editing: { text: example } })}
        >
          <Plus />
          {t({ en: 'New workflow', zh: '新建工作流' })}
        </button>
        <button type="button" class="button small" onClick={() => act(startTeaching)}>
          <CircleDot />
          {t({ en: 'Record', zh: '录制' })}
        </button>
        <button type="button" class="button small" onClick={() => picker.current?.click()}>
          <Upload />
          {t({ en: 'Import', zh: '导入' })}
        </button>
        <input
          ref={picker}
          type="file"
          accept=".json,.yaml,.yml"
          hidden
          onChange={({ currentTarget }) => {
            const [file] = currentTarget.files ?? [];
            currentTarget.value = '';
            if (file) act(() => importWorkflow(file));
          }}
        />
      </div>
      <Alert problem={acting.problem.value ?? loading.problem.value ?? problem} />
      <UndoNotice
        said={deleted.value && { en: `Deleted “${deleted.value.name}”`, zh: `已删除“${deleted.value.name}”` }}
        undo={() => act(restore)}
      />
      {list?.length === 0 && (
        <EmptySheet
          icon={Workflow}
          text={{
            en: 'A workflow repeats a task with no model. To make one, press Record and do the task yourself, or choose “Save as workflow” under the answer of a finished run.',
            zh: '工作流无需模型即可重复一项任务。点击“录制”并亲手操作一遍，或在已完成运行的回答下方选择“保存为工作流”，即可创建。',
          }}
        />
      )}
      <ul class="workflow-list">
        {list?.map((each) => (
          <Row
            key={`${each.ref.daemon}/${each.ref.file}`}
            workflow={each}
            act={act}
            remove={() => removeOrWarn(each)}
          />
        ))}
      </ul>
    </>
  );
}

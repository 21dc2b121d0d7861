import { Play, Table } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RunWorkflow, WorkflowInfo } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import type { Chat } from '../state/chat.ts';
import { showChat } from '../state/chats.ts';
import { findCurrentTab } from '../state/current-tab.ts';
import { showWorkflows } from '../state/workflow-screen.ts';
import { DoneKeys } from './done-keys.tsx';
import { ParameterFields, valuesIn } from './parameters.tsx';

/** Runs a workflow in a chat of its own, which is the open one if that is empty, and shows it. */
export async function startWorkflow(open: Chat, run: Omit<RunWorkflow, 'chat' | 'id' | 'tab'>): Promise<void> {
  const chat = open.empty.value ? open.id : crypto.randomUUID();
  await call('runWorkflow', { ...run, chat, id: crypto.randomUUID(), tab: (await findCurrentTab())?.id });
  open.sheet.value = undefined;
  showChat(chat);
}

export function RunForm({ chat, workflow }: { chat: Chat; workflow: WorkflowInfo }): ComponentChildren {
  const { name, description, ref, parameters = [], sites } = workflow;
  const starting = useTask();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('input, select, textarea, .primary')?.focus(), []);
  const values = (secret: boolean): Record<string, string> =>
    valuesIn(
      form.current as HTMLFormElement,
      parameters.filter((each) => Boolean(each.secret) === secret),
    );
  return (
    <form
      ref={form}
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (starting.busy.value) return;
        void starting.run(() => startWorkflow(chat, { workflow: ref, passes: [values(false)], secrets: values(true) }));
      }}
    >
      <div>
        <h3>{name}</h3>
        {description && description !== name && <p class="hint">{description}</p>}
      </div>
      {parameters.some(({ secret }) => !secret) && (
        <button
          type="button"
          class="button small batch-button"
          onClick={() => showWorkflows({ running: workflow, batch: true })}
        >
          <Table />
          {t({ en: 'Run for each row of a file', zh: '按文件逐行运行' })}
        </button>
      )}
      <ParameterFields parameters={parameters.map((each) => ({ ...each, default: each.default ?? each.example }))} />
      <DoneKeys workflow={workflow} />
      <FormFoot problem={starting.problem.value}>
        {sites && (
          <p class="hint">
            {t({
              en: `Running it allows it to use ${sites.join(', ')}.`,
              zh: `运行即允许它使用 ${sites.join('、')}。`,
            })}
          </p>
        )}
        <div class="form-actions">
          <button type="button" class="button" onClick={() => showWorkflows({})}>
            {t({ en: 'Cancel', zh: '取消' })}
          </button>
          <button type="submit" class="button primary">
            <Play />
            {t({ en: 'Run', zh: '运行' })}
          </button>
        </div>
      </FormFoot>
    </form>
  );
}

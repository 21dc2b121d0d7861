import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem, WorkflowText } from '../../generated/wire.gen.ts';
import { CancelAndSave, Field } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { VersionPicker } from '../../ui/earlier-versions.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import { screen, showWorkflows } from '../state/workflow-screen.ts';
import { Review } from './review.tsx';

const draftHint = {
  en: 'A draft, not saved yet. To change it, edit the text below.',
  zh: '草稿，尚未保存。如需修改，请编辑下方文本。',
};

const copyHint = {
  en: 'This one is in agentd’s skills folder. Saving makes a copy in the browser.',
  zh: '此工作流位于 agentd 的 skills 文件夹中，保存时会在浏览器内生成副本。',
};

export function Editor({ draft, problem }: { draft: WorkflowText; problem?: Problem }): ComponentChildren {
  const saving = useTask();
  const box = useRef<HTMLTextAreaElement>(null);
  const { ref } = draft;
  const opened = useRef(draft.text);
  const edit = (text: string): void => {
    screen.value = { editing: { ...draft, text } };
  };
  useLayoutEffect(() => {
    box.current?.setSelectionRange(0, 0);
    box.current?.focus({ preventScroll: true });
  }, []);
  return (
    <form
      class="workflow-form workflow-editor"
      onSubmit={(event) => {
        event.preventDefault();
        void saving.run(() => call('saveWorkflow', draft).then(() => showWorkflows({})));
      }}
    >
      {ref && !ref.daemon && (
        <VersionPicker workflow={ref.file} onPick={(version) => edit(version?.text ?? opened.current)} />
      )}
      {!ref && <p class="hint">{t(draftHint)}</p>}
      <Review draft={draft} />
      <Field
        label={{ en: 'The workflow, as YAML or JSON', zh: '工作流（YAML 或 JSON）' }}
        hint={draft.ref?.daemon ? copyHint : undefined}
      >
        {(control) => (
          <textarea
            {...control}
            ref={box}
            class="input"
            spellcheck={false}
            data-kept
            value={draft.text}
            onInput={({ currentTarget }) => edit(currentTarget.value)}
          />
        )}
      </Field>
      <FormFoot problem={saving.problem.value ?? problem}>
        <CancelAndSave onCancel={() => showWorkflows({})} />
      </FormFoot>
    </form>
  );
}

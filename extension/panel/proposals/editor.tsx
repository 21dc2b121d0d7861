import type { ComponentChildren } from 'preact';
import type { Phrase, Proposal } from '../../generated/wire.gen.ts';
import { CancelAndSave, Field } from '../../ui/controls.tsx';
import { closeDialog, Dialog } from '../../ui/dialog.tsx';
import { useTask } from '../../ui/task.ts';
import { FormFoot } from '../parts/form-foot.tsx';
import { TimingFields, timingIn } from '../schedules/timing.tsx';
import { WatchForm } from '../watches/form.tsx';
import { ParameterGroup, valuesIn } from '../workflows/parameters.tsx';

interface Props {
  proposal: Proposal;
  confirm(edited: Proposal): Promise<unknown>;
}

/** Its name holds a space, so that no workflow's parameter shares it. */
function TextBox({ name, label, text }: { name: string; label: Phrase; text?: string }): ComponentChildren {
  return (
    <Field label={label}>
      {(control) => (
        <textarea {...control} name={`proposed ${name}`} class="input" spellcheck={false} defaultValue={text} />
      )}
    </Field>
  );
}

function TaskForm({ proposal, confirm }: Props): ComponentChildren {
  const saving = useTask();
  const { workflow, schedule } = proposal;
  const parameters = (workflow?.info.parameters ?? []).map((each) => ({
    ...each,
    default: schedule?.task.values?.[each.name] ?? each.default,
  }));
  const editedIn = (form: HTMLFormElement): Proposal => {
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(`proposed ${name}`) ?? '');
    return {
      ...proposal,
      workflow: workflow && !workflow.source.ref ? { ...workflow, source: { text: text('file') } } : workflow,
      schedule: schedule && {
        ...schedule,
        task: workflow ? { values: valuesIn(form, parameters) } : { prompt: text('prompt') },
        timing: timingIn(data),
        sites: text('sites'),
      },
    };
  };
  return (
    <form
      class="workflow-form"
      onSubmit={(event) => {
        event.preventDefault();
        const edited = editedIn(event.currentTarget);
        void saving.run(() => confirm(edited).then(closeDialog));
      }}
    >
      {schedule && (
        <>
          {!workflow && <TextBox name="prompt" label={{ en: 'Prompt', zh: '提示词' }} text={schedule.task.prompt} />}
          <ParameterGroup parameters={parameters} />
          <TimingFields timing={schedule.timing} />
          <TextBox name="sites" label={{ en: 'Sites it may use', zh: '可使用的网站' }} text={schedule.sites} />
        </>
      )}
      {workflow && !workflow.source.ref && (
        <TextBox
          name="file"
          label={{ en: 'The workflow, as YAML or JSON', zh: '工作流（YAML 或 JSON）' }}
          text={workflow.source.text}
        />
      )}
      <FormFoot problem={saving.problem.value}>
        <CancelAndSave onCancel={closeDialog} />
      </FormFoot>
    </form>
  );
}

export function ProposalEditor({ proposal, confirm }: Props): ComponentChildren {
  return (
    <Dialog class="proposal-editor" title={{ en: 'Edit before saving', zh: '保存前编辑' }}>
      {proposal.watch ? (
        <WatchForm edited={proposal.watch} keep={(watch) => confirm({ ...proposal, watch })} close={closeDialog} />
      ) : (
        <TaskForm proposal={proposal} confirm={confirm} />
      )}
    </Dialog>
  );
}

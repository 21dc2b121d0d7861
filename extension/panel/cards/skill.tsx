import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave } from '../../ui/controls.tsx';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { useSkillDraft } from '../../ui/skill-draft.tsx';
import { refreshSkills, skillList } from '../../ui/skills.ts';
import { useTask } from '../../ui/task.ts';
import './cards.css';

interface Proposal {
  name: string;
  description: string;
  text: string;
}

function Review({ text, onSaved }: { text: string; onSaved(): void }): ComponentChildren {
  const [draft, saving] = [useSkillDraft(text), useTask()];
  return (
    <Dialog title={{ en: 'Review the skill', zh: '审阅技能' }}>
      <form
        class="prompt-form"
        onSubmit={(event) => {
          event.preventDefault();
          void saving.run(() => draft.save().then(onSaved).then(closeDialog));
        }}
      >
        <p class="hint">
          {t({
            en: 'Later chats will follow this. Read all of it, and take out what you did not ask for.',
            zh: '之后的对话会照此执行。请通读全文，删去你没有要求的内容。',
          })}
        </p>
        {draft.fields}
        <Alert problem={saving.problem.value} />
        <CancelAndSave onCancel={closeDialog} />
      </form>
    </Dialog>
  );
}

/** A skill that the model drafted. It is stored only by the Save of its review. */
export function SkillCard({ data }: { data: unknown }): ComponentChildren {
  const { name, description, text } = data as Proposal;
  const saved = useSignal(false);
  const onSaved = (): void => {
    saved.value = true;
  };
  useEffect(() => void refreshSkills(), []);
  const known = skillList.value?.skills.some((skill) => skill.name === name);
  let state = t({ en: 'A draft, not saved.', zh: '草稿，尚未保存。' });
  if (saved.value) state = t({ en: 'Saved to your skills.', zh: '已保存到你的技能。' });
  else if (known) state = t({ en: 'You have a skill of this name.', zh: '你已有同名技能。' });
  return (
    <div class="step-card skill-card">
      <strong>{name}</strong>
      <p>{description}</p>
      <p class="hint" role="status">
        {state}
      </p>
      {!saved.value && (
        <button type="button" class="button small" onClick={() => showDialog(<Review text={text} onSaved={onSaved} />)}>
          {t({ en: 'Review and save', zh: '审阅并保存' })}
        </button>
      )}
    </div>
  );
}

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import type { EarlierVersion, SkillInfo } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { VersionPicker } from '../../ui/earlier-versions.tsx';
import { t } from '../../ui/i18n.ts';
import { useSkillDraft } from '../../ui/skill-draft.tsx';
import { useTask } from '../../ui/task.ts';
import { EditorForm } from '../parts/editor-form.tsx';
import type { EditorProps } from '../parts/saved-list.tsx';
import { ResourceDraft } from './resource-draft.ts';
import { Resources } from './resources.tsx';

const template = {
  en: '---\nname: my-skill\ndescription: What it does, and when to use it.\n---\n1. The first step\n',
  zh: '---\nname: my-skill\ndescription: 它做什么，以及何时使用。\n---\n1. 第一步\n',
};

export const isFixed = ({ place }: SkillInfo): boolean => place !== 'browser';

function Closing({ onClose, children }: { onClose(): void; children: ComponentChildren }): ComponentChildren {
  return (
    <div class="provider-form">
      {children}
      <div class="form-actions">
        <button type="button" class="button" onClick={onClose}>
          {t({ en: 'Close', zh: '关闭' })}
        </button>
      </div>
    </div>
  );
}

function Loaded({ item, text, onClose }: EditorProps<SkillInfo> & { text: string }): ComponentChildren {
  const { id, name, resources } = item;
  const draft = useSkillDraft(text, name ? id : undefined, isFixed(item));
  useLayoutEffect(() => document.getElementById(`saved-${id}`)?.querySelector('textarea')?.focus(), [id]);
  const files = useMemo(() => new ResourceDraft(resources ?? []), [resources]);
  const pick = (version?: EarlierVersion): void => {
    draft.text.value = version?.text ?? text;
    files.load(version && (version.resources ?? []), version?.until);
  };
  if (isFixed(item)) {
    return (
      <Closing onClose={onClose}>
        {draft.fields}
        {resources && <p class="hint">{t({ en: 'Resources: ', zh: '资源：' }) + resources.join(', ')}</p>}
      </Closing>
    );
  }
  return (
    <EditorForm
      label={{ en: 'Skill', zh: '技能' }}
      changed={draft.changed || files.changed}
      save={() => files.save(draft.save)}
      onClose={onClose}
    >
      {draft.fields}
      <Resources skill={id} draft={files} />
      <VersionPicker skill={id} onPick={pick} />
    </EditorForm>
  );
}

/** A skill with no name is a new one. */
export function SkillEditor({ item, onClose }: EditorProps<SkillInfo>): ComponentChildren {
  const loading = useTask<string>();
  const { id, name } = item;
  useEffect(
    () => void loading.run(async () => (name ? (await call('readSkill', { id })).text : t(template))),
    [loading, id, name],
  );
  const text = loading.result.value;
  if (text !== undefined) return <Loaded item={item} text={text} onClose={onClose} />;
  return (
    <Closing onClose={onClose}>
      <Alert problem={loading.problem.value} />
    </Closing>
  );
}

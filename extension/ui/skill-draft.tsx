import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { SkillText } from '../generated/wire.gen.ts';
import { Field } from './controls.tsx';
import { call } from './core.ts';
import { asProblem } from './problem.ts';
import './skill-draft.css';

export const isNameTaken = (error: unknown): boolean => asProblem(error).code === 'skill_exists';

export type ResourceChanges = Pick<SkillText, 'written' | 'removed'>;

interface SkillDraft {
  text: Signal<string>;
  changed: boolean;
  fields: ComponentChildren;
  save(resources?: ResourceChanges): Promise<unknown>;
}

/** A SKILL.md in an editor. With no ID it is a new skill, and may replace one of its name once the user agrees. */
export function useSkillDraft(original: string, id?: string, readOnly = false): SkillDraft {
  const text = useSignal(original);
  const replace = useSignal<boolean>();
  const fields = (
    <>
      <Field
        label={{ en: 'SKILL.md', zh: 'SKILL.md' }}
        hint={{
          en: 'The model always sees the name and description, and loads the rest when it needs it.',
          zh: '模型始终能看到名称和描述，其余内容在需要时才加载。',
        }}
      >
        {(control) => (
          <textarea
            {...control}
            class="input skill-text"
            spellcheck={false}
            readOnly={readOnly}
            value={text.value}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
            }}
          />
        )}
      </Field>
      {replace.value !== undefined && (
        <Field inline label={{ en: 'Replace the skill of this name', zh: '替换同名技能' }}>
          {(control) => (
            <input
              {...control}
              type="checkbox"
              class="switch"
              checked={replace.value}
              onChange={({ currentTarget }) => {
                replace.value = currentTarget.checked;
              }}
            />
          )}
        </Field>
      )}
    </>
  );
  const save = (resources?: ResourceChanges): Promise<unknown> =>
    call('saveSkill', { id, text: text.value, replace: replace.value, ...resources }).catch((error: unknown) => {
      if (isNameTaken(error)) replace.value = false;
      throw error;
    });
  return { text, changed: text.value !== original, fields, save };
}

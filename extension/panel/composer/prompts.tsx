import { useSignal } from '@preact/signals';
import { ArrowDown, ArrowUp, Pencil, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase, Prompt } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave, DeleteButton, Field, IconButton } from '../../ui/controls.tsx';
import { Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { intendedSettings, saveSettings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { UndoNotice } from '../library/undo-bar.tsx';

export const promptsLabel: Phrase = { en: 'Your prompts', zh: '我的提示词' };

function savePrompts(change: (prompts: Prompt[]) => Prompt[]): Promise<unknown> {
  return saveSettings(({ prompts }) => ({ prompts: change(prompts) }));
}

const without = (prompts: Prompt[], { id }: Prompt): Prompt[] => prompts.filter((each) => each.id !== id);

function placeAt(prompt: Prompt, index: number): Promise<unknown> {
  return savePrompts((prompts) => without(prompts, prompt).toSpliced(Math.max(index, 0), 0, prompt));
}

function PromptForm({ prompt, index, done }: { prompt: Prompt; index: number; done(): void }): ComponentChildren {
  const saving = useTask();
  const name = useRef<HTMLInputElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => name.current?.focus(), []);
  return (
    <form
      class="prompt-form"
      onSubmit={(event) => {
        event.preventDefault();
        const edited = { id: prompt.id, name: name.current?.value.trim() ?? '', text: text.current?.value ?? '' };
        void saving.run(() => placeAt(edited, index).then(done));
      }}
    >
      <Field label={{ en: 'Name', zh: '名称' }}>
        {(control) => <input {...control} ref={name} class="input" defaultValue={prompt.name} />}
      </Field>
      <Field label={{ en: 'Text', zh: '内容' }}>
        {(control) => <textarea {...control} ref={text} class="input" defaultValue={prompt.text} />}
      </Field>
      <Alert problem={saving.problem.value} />
      <CancelAndSave onCancel={done} />
    </form>
  );
}

type Placed = { prompt: Prompt; index: number };

function PromptList({ edit }: { edit(placed: Placed): void }): ComponentChildren {
  const { prompts } = intendedSettings.value;
  const saving = useTask();
  const deleted = useSignal<Placed>();
  const deletedName = deleted.value?.prompt.name;
  const adder = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => adder.current?.focus(), []);
  const move = async ({ currentTarget }: MouseEvent, prompt: Prompt, index: number): Promise<void> => {
    await saving.run(() => placeAt(prompt, index));
    // An element that is moved in the page loses the focus.
    (currentTarget as HTMLElement).focus();
  };
  const restore = ({ prompt, index }: Placed): void => {
    deleted.value = undefined;
    adder.current?.focus();
    void saving.run(() => placeAt(prompt, index));
  };
  return (
    <>
      <p class="hint">{t({ en: 'Type / in the composer to use one.', zh: '在输入框中输入 / 即可使用。' })}</p>
      <ul class="saved-prompts">
        {prompts.map((prompt, index) => (
          <li key={prompt.id}>
            <div>
              <p class="truncate">{prompt.name}</p>
              <p class="hint truncate">{prompt.text}</p>
            </div>
            <IconButton
              class="small"
              icon={ArrowUp}
              label={{ en: `Move ${prompt.name} up`, zh: `上移 ${prompt.name}` }}
              onClick={(event) => move(event, prompt, index - 1)}
            />
            <IconButton
              class="small"
              icon={ArrowDown}
              label={{ en: `Move ${prompt.name} down`, zh: `下移 ${prompt.name}` }}
              onClick={(event) => move(event, prompt, index + 1)}
            />
            <IconButton
              class="small"
              icon={Pencil}
              label={{ en: `Edit ${prompt.name}`, zh: `编辑 ${prompt.name}` }}
              onClick={() => edit({ prompt, index })}
            />
            <DeleteButton
              name={prompt.name}
              remove={() => {
                deleted.value = { prompt, index };
                adder.current?.focus();
                void saving.run(() => savePrompts((all) => without(all, prompt)));
              }}
            />
          </li>
        ))}
      </ul>
      <Alert problem={saving.problem.value} />
      <UndoNotice
        said={deletedName === undefined ? undefined : { en: `Deleted “${deletedName}”`, zh: `已删除“${deletedName}”` }}
        undo={() => deleted.value && restore(deleted.value)}
      />
      <div class="form-actions">
        <button
          ref={adder}
          type="button"
          class="button primary"
          onClick={() => edit({ prompt: { id: crypto.randomUUID(), name: '', text: '' }, index: prompts.length })}
        >
          <Plus />
          {t({ en: 'New prompt', zh: '新建提示词' })}
        </button>
      </div>
    </>
  );
}

function Prompts(): ComponentChildren {
  const editing = useSignal<Placed>();
  const edit = (placed?: Placed): void => {
    editing.value = placed;
  };
  return (
    <Dialog title={promptsLabel}>
      {editing.value ? <PromptForm {...editing.value} done={() => edit()} /> : <PromptList edit={edit} />}
    </Dialog>
  );
}

export function showPrompts(): void {
  showDialog(<Prompts />);
}

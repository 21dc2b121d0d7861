import type { ComponentChildren } from 'preact';
import { isTooLarge, maxTitleLength, type Prototype, revisePrototype } from '../../prototypes/store.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave, Field } from '../../ui/controls.tsx';
import { badInput } from '../../ui/problem.ts';
import { useTask } from '../../ui/task.ts';

export function Editor({ prototype, close }: { prototype: Prototype; close(): void }): ComponentChildren {
  const saving = useTask();
  const save = async (form: FormData): Promise<void> => {
    const [title, html] = [String(form.get('title')).trim() || prototype.title, String(form.get('html'))];
    if (isTooLarge(html)) {
      throw badInput({ en: 'The HTML is larger than 2 MB. Make it smaller.', zh: 'HTML 超过 2 MB，请精简。' });
    }
    await revisePrototype({ ...prototype, title, html });
    close();
  };
  return (
    <form
      class="prototype-editor"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        void saving.run(() => save(form));
      }}
    >
      <Field label={{ en: 'Title', zh: '标题' }}>
        {(control) => (
          <input {...control} class="input" name="title" maxLength={maxTitleLength} defaultValue={prototype.title} />
        )}
      </Field>
      <textarea class="input" name="html" aria-label="HTML" spellcheck={false} defaultValue={prototype.html} />
      <Alert problem={saving.problem.value} />
      <CancelAndSave onCancel={close} />
    </form>
  );
}

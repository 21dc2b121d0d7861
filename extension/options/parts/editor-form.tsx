import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { useLeaveWarning } from './unsaved.ts';
import '../../ui/provider/form.css';

interface Props {
  label: Phrase;
  changed: boolean;
  save(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A form with Save and Cancel. A refusal leaves it open, as typed. */
export function EditorForm({ label, changed, save, onClose, children }: Props): ComponentChildren {
  const saving = useTask();
  useLeaveWarning(changed);
  return (
    <form
      class="provider-form"
      aria-label={t(label)}
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        void saving.run(() => save().then(onClose));
      }}
    >
      {children}
      <Alert problem={saving.problem.value} />
      <CancelAndSave onCancel={onClose} />
    </form>
  );
}

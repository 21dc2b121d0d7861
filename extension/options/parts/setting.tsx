import { Check } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { t } from '../../ui/i18n.ts';
import { type Change, saveSettings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';

/** Resolves to whether the change was saved. */
type Save = (change: Change) => Promise<boolean>;

/** A row that saves as soon as it changes, and shows the core's refusal beside the control that caused it. */
export function Setting({ children }: { children(save: Save): ComponentChildren }): ComponentChildren {
  const saving = useTask<true>();
  const save: Save = async (change) => {
    const saved = saveSettings(change).then(() => true as const);
    await saving.run(() => saved);
    return saved.catch(() => false);
  };
  const saved = saving.result.value;
  useEffect(() => {
    const timer = saved && setTimeout(() => saving.reset(), 1600);
    return () => clearTimeout(timer);
  }, [saved, saving]);
  return (
    <div class="setting">
      {children(save)}
      <Alert problem={saving.problem.value} />
      <div role="status">
        {saved && (
          <p class="toast">
            <Check />
            {t({ en: 'Saved', zh: '已保存' })}
          </p>
        )}
      </div>
    </div>
  );
}

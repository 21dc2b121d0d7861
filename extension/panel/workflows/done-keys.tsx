import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ForgetKeys, DoneKeys as Keys, WorkflowInfo } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onSingleClick, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatMoment, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import './batch.css';

/** The keys that a workflow has sent, each of which can be forgotten so that it is sent again. */
export function DoneKeys({ workflow, onForget }: { workflow: WorkflowInfo; onForget?(): void }): ComponentChildren {
  const task = useTask();
  const [found, search, confirming] = [useSignal<Keys>(), useSignal(''), useSignal(false)];
  const [text, keys, { ref }] = [search.value, found.value, workflow];
  const load = async (): Promise<void> => {
    const next = await call('listKeys', { workflow: ref, text });
    if (text === search.value) found.value = next;
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: load goes by these alone
  useEffect(() => void task.run(load), [ref, text]);
  const forget = (which: Omit<ForgetKeys, 'workflow'>): Promise<void> =>
    task.run(async () => {
      await call('forgetKeys', { workflow: ref, ...which });
      confirming.value = false;
      onForget?.();
      await load();
    });
  if (!keys?.all) return <Alert problem={task.problem.value} />;
  const [all, forgetLabel] = [formatNumber(keys.all), t({ en: 'Forget', zh: '忘记' })];
  return (
    <Fold summary={t({ en: `Keys already sent (${all})`, zh: `已提交的键（${all}）` })}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter in the search must not start the run */}
      <div
        class="batch-section"
        onKeyDown={(event) =>
          event.key === 'Enter' && event.target instanceof HTMLInputElement && event.preventDefault()
        }
      >
        <TextField
          label={{ en: 'Find a key', zh: '查找键' }}
          value={text}
          onChange={(next) => {
            search.value = next;
          }}
        />
        <ul class="batch-section done-keys">
          {keys.list.map(({ key, at, confirmed }) => (
            <li key={key} class="workflow-actions">
              <span class="truncate" title={key}>
                {key}
              </span>
              <span class="hint">
                {(confirmed ? '' : t({ en: 'Unconfirmed, ', zh: '未确认，' })) + formatMoment(at)}
              </span>
              <button
                type="button"
                class="button small"
                aria-label={`${forgetLabel} ${key}`}
                onClick={onSingleClick(() => forget({ key }))}
              >
                {forgetLabel}
              </button>
            </li>
          ))}
        </ul>
        {keys.total > keys.list.length && (
          <p class="hint">
            {t({ en: `These are the latest ${keys.list.length}.`, zh: `仅显示最近的 ${keys.list.length} 个。` })}
          </p>
        )}
        <button
          type="button"
          class="button small batch-button"
          onClick={onSingleClick(() => {
            if (confirming.value) void forget({ all: true });
            confirming.value = true;
          })}
        >
          {t(
            confirming.value
              ? { en: `Yes, let all ${all} be sent again`, zh: `确认：允许再次提交全部 ${all} 个` }
              : { en: 'Forget all', zh: '全部忘记' },
          )}
        </button>
        <Alert problem={task.problem.value} />
      </div>
    </Fold>
  );
}

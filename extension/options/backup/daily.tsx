import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { askWorker } from '../../backup/ask-worker.ts';
import { type Daily, keptBackups, readDaily, switchOffDaily, switchOnDaily } from '../../backup/daily-state.ts';
import { dailyKey } from '../../storage/inventory.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave, Field, Spinner } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import { locale, t } from '../../ui/i18n.ts';
import { locks } from '../../ui/locks.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { usePassphrase } from './passphrase.tsx';

const daily = signal<Daily>();

async function load(): Promise<void> {
  daily.value = await readDaily();
}

void load();
chrome.storage.local.onChanged.addListener((changes) => void (dailyKey in changes && load()));

const when = (at: number): string =>
  new Date(at).toLocaleString(locale.value, { dateStyle: 'medium', timeStyle: 'short' });

function SwitchingOn({ onEnd }: { onEnd(): void }): ComponentChildren {
  const passphrase = usePassphrase({ en: 'Passphrase for daily backups (optional)', zh: '每日备份的口令（可选）' });
  const saving = useTask();
  async function save(): Promise<void> {
    await switchOnDaily(await passphrase.key());
    await askWorker('setDailyAlarm');
    onEnd();
  }
  return (
    <form
      class="backup"
      onSubmit={(event) => {
        event.preventDefault();
        void saving.run(save);
      }}
    >
      {passphrase.fields}
      <Alert problem={saving.problem.value} />
      <CancelAndSave onCancel={onEnd} />
    </form>
  );
}

function Status({ state: { saved, failed, encrypted } }: { state: Daily }): ComponentChildren {
  const writing = useTask();
  const kind = encrypted ? { en: 'encrypted', zh: '已加密' } : { en: 'without secrets', zh: '不含密钥' };
  const last = saved && `${when(saved.at)} · ${saved.path} · ${formatBytes(saved.size)} · ${t(kind)}`;
  const problem = failed && {
    ...failed.problem,
    message: {
      en: `The backup of ${when(failed.at)} failed, and is tried again each hour. ${failed.problem.message.en}`,
      zh: `${when(failed.at)} 的备份失败，将每小时重试。${failed.problem.message.zh}`,
    },
  };
  return (
    <>
      <p class="hint" role="status">
        {t(last ? { en: `Last backup: ${last}`, zh: `上次备份：${last}` } : { en: 'No backup yet.', zh: '尚无备份。' })}
      </p>
      <Alert problem={writing.problem.value ?? problem} />
      <div class="backup-actions">
        <button
          type="button"
          class="button small"
          disabled={writing.busy.value}
          onClick={() => writing.run(() => askWorker('backUpNow'))}
        >
          {writing.busy.value && <Spinner />}
          {t({ en: 'Back up to agentd now', zh: '立即备份到 agentd' })}
        </button>
      </div>
    </>
  );
}

export function DailyBackup(): ComponentChildren {
  const asking = useSignal(false);
  const state = daily.value;
  if (locks.value.noAgentd && !state) return null;
  const paired = settings.value.daemons.some(({ token }) => token);
  const hint = paired
    ? {
        en: `agentd keeps the last ${keptBackups} in its data folder. What you delete here stays in those until they are replaced.`,
        zh: `agentd 在其数据文件夹中保留最近 ${keptBackups} 份。你在此删除的内容会留在这些备份中，直到它们被替换。`,
      }
    : { en: 'Pair agentd first, under Files and commands.', zh: '请先在“文件与命令”中配对 agentd。' };
  return (
    <div class="setting backup">
      <Field inline label={{ en: 'Back up daily', zh: '每日备份' }} hint={hint}>
        {(control) => (
          <input
            {...control}
            type="checkbox"
            class="switch"
            disabled={!paired && !state}
            checked={Boolean(state) || asking.value}
            onChange={({ currentTarget: { checked } }) => {
              asking.value = checked;
              if (checked) return;
              daily.value = undefined;
              void switchOffDaily().then(() => askWorker('setDailyAlarm'));
            }}
          />
        )}
      </Field>
      {state && <Status state={state} />}
      {asking.value && (
        <SwitchingOn
          onEnd={() => {
            asking.value = false;
          }}
        />
      )}
    </div>
  );
}

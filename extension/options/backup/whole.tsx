import { useSignal } from '@preact/signals';
import { ArchiveRestore, Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { explain } from '../../backup/problems.ts';
import { managedSlot, providerSlot } from '../../backup/secrets.ts';
import { Alert } from '../../ui/alert.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { ProblemError } from '../../ui/problem.ts';
import { ProgressBar } from '../../ui/progress.tsx';
import { openRestore } from '../../ui/restoring.ts';
import { useTask } from '../../ui/task.ts';
import { usePassphrase } from './passphrase.tsx';
import type { SavedBackup } from './save.ts';
import './backup.css';

function leftOut({ contents: { secrets, had, steering } }: SavedBackup): string[] {
  const lacks = (slot: string): boolean => had.slots.includes(slot) && !secrets?.keys[slot];
  return [
    ...steering.settings.providers.filter((each) => lacks(providerSlot(each))).map(({ name }) => name),
    ...(lacks(managedSlot) ? [t({ en: 'your organisation’s server', zh: '你所在组织的服务器' })] : []),
    ...(secrets ? [] : had.signIns),
  ];
}

function Saved({ saved }: { saved: SavedBackup }): ComponentChildren {
  const [size, names] = [formatBytes(saved.size), leftOut(saved).join(', ')];
  return (
    <p class="hint" role="status">
      {t({ en: `Saved as ${saved.path} (${size}).`, zh: `已保存为 ${saved.path}（${size}）。` })}
      {names &&
        t({ en: ` It lacks the keys and sign-ins of: ${names}.`, zh: `其中不含以下密钥和登录信息：${names}。` })}
    </p>
  );
}

export function WholeBackup(): ComponentChildren {
  const passphrase = usePassphrase({ en: 'Passphrase (optional)', zh: '口令（可选）' });
  const [saving, share, cancelling] = [useTask<SavedBackup | undefined>(), useSignal(0), useSignal<AbortController>()];
  async function save(): Promise<SavedBackup | undefined> {
    [cancelling.value, share.value] = [new AbortController(), 0];
    const { signal } = cancelling.value;
    const report = (done: number): void => {
      share.value = Math.floor(done * 200) / 200;
    };
    try {
      return await (await import('./save.ts')).saveBackup(await passphrase.key(), { signal, report });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw new ProblemError(explain(error));
    }
  }
  return (
    <div class="setting backup">
      <h3 class="setting-name">{t({ en: 'Everything, in one file', zh: '全部内容，一个文件' })}</h3>
      {passphrase.fields}
      <div class="backup-actions">
        <button type="button" class="button small" disabled={saving.busy.value} onClick={() => saving.run(save)}>
          <Download />
          {t({ en: 'Back up everything', zh: '备份全部内容' })}
        </button>
        <button type="button" class="button small" onClick={openRestore}>
          <ArchiveRestore />
          {t({ en: 'Restore a backup', zh: '从备份恢复' })}
        </button>
      </div>
      {saving.busy.value && (
        <ProgressBar
          label={{ en: 'Backing up. Keep this page open.', zh: '正在备份，请保持此页面打开。' }}
          share={share.value}
          onCancel={() => cancelling.value?.abort()}
        />
      )}
      <Alert problem={saving.problem.value} />
      {saving.result.value && <Saved saved={saving.result.value} />}
    </div>
  );
}

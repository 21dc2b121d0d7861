import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Imported } from '../generated/wire.gen.ts';
import { Alert } from '../ui/alert.tsx';
import { Field } from '../ui/controls.tsx';
import { call } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { useTask } from '../ui/task.ts';
import { ImportButton, ImportOutcome, saveExport } from '../ui/transfer.tsx';
import './settings-file.css';

export function SettingsFile(): ComponentChildren {
  const withSecrets = useSignal(false);
  const [exporting, importing] = [useTask(), useTask<Imported>()];
  return (
    <div class="setting settings-file">
      <Field
        inline
        label={{ en: 'Include secrets', zh: '包含密钥' }}
        hint={{
          en: 'Anyone who has the file could then use your providers, and your paired agentd. Sign-ins are never exported.',
          zh: '拿到该文件的人将能使用你的 AI 服务和已配对的 agentd。登录信息从不导出。',
        }}
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            class="switch"
            checked={withSecrets.value}
            onChange={({ currentTarget }) => {
              withSecrets.value = currentTarget.checked;
            }}
          />
        )}
      </Field>
      <div class="settings-file-actions">
        <button
          type="button"
          class="button small"
          onClick={() => exporting.run(() => saveExport(call('exportSettings', { withSecrets: withSecrets.value })))}
        >
          <Download />
          {t({ en: 'Export settings', zh: '导出设置' })}
        </button>
        <ImportButton task={importing} />
      </div>
      <Alert problem={exporting.problem.value} />
      <ImportOutcome task={importing} />
    </div>
  );
}

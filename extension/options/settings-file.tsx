import { Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Alert } from '../ui/alert.tsx';
import { call } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { ImportButton, ImportOutcome } from '../ui/importing/importing.tsx';
import { useTask } from '../ui/task.ts';
import { saveExport } from '../ui/transfer.tsx';
import './settings-file.css';

export function SettingsFile(): ComponentChildren {
  const [exporting, importing] = [useTask(), useTask<ComponentChildren>()];
  return (
    <div class="setting settings-file">
      <div>
        <h3 class="setting-name">{t({ en: 'Settings and chats as JSON', zh: 'JSON 格式的设置和对话' })}</h3>
        <p class="hint">
          {t({
            en: 'Exported settings hold no API key, pairing or sign-in. Import takes settings or chats from Outrigger or AI Helper, and shows each setting before it changes.',
            zh: '导出的设置不含 API 密钥、配对和登录信息。可导入 Outrigger 或 AI Helper 的设置和对话，每项设置都会先预览再更改。',
          })}
        </p>
      </div>
      <div class="settings-file-actions">
        <button
          type="button"
          class="button small"
          onClick={() => exporting.run(() => saveExport(call('exportSettings', {})))}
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

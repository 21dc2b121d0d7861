import { Download, HardDrive, Merge, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { StoredFile } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { FileButton, handOver, saveExport } from '../../ui/transfer.tsx';
import { announce, MemoryNotice, proposeCompaction } from './outcome.tsx';

async function importMemory(file?: StoredFile): Promise<void> {
  const outcome = await call('importMemory', { file });
  const { added, known } = outcome;
  announce(
    { en: `Imported: ${added}. Already here: ${known}.`, zh: `已导入 ${added} 条，${known} 条已存在。` },
    outcome,
  );
}

export function MemoryActions({ onNew }: { onNew(): void }): ComponentChildren {
  const task = useTask();
  const exportAll = (): Promise<void> => saveExport(call('exportMemory', {}));
  return (
    <div class="stacked">
      <div class="button-row">
        <button type="button" class="button small" onClick={onNew}>
          <Plus />
          {t({ en: 'New memory', zh: '新建记忆' })}
        </button>
        <button type="button" class="button small" onClick={() => task.run(proposeCompaction)}>
          <Merge />
          {t({ en: 'Compact', zh: '整理' })}
        </button>
        <button type="button" class="button small" onClick={() => task.run(exportAll)}>
          <Download />
          {t({ en: 'Export memory', zh: '导出记忆' })}
        </button>
        <FileButton
          label={{ en: 'Import memory', zh: '导入记忆' }}
          accept=".json,application/json"
          busy={task.busy.value}
          onPick={(file) => void task.run(() => handOver(file, importMemory))}
        />
        {settings.value.activeDaemon && (
          <button type="button" class="button small" onClick={() => task.run(() => importMemory())}>
            <HardDrive />
            {t({ en: 'Import from agentd', zh: '从 agentd 导入' })}
          </button>
        )}
      </div>
      <Alert problem={task.problem.value} />
      <MemoryNotice />
    </div>
  );
}

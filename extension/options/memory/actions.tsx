import { Download, HardDrive, Merge, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { MemoryCounts, Phrase, StoredFile } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { FileButton, handOver, saveExport } from '../../ui/transfer.tsx';

function compacted({ merged, archived }: MemoryCounts): Phrase {
  return {
    en: `Duplicates merged: ${merged}. Archived for want of room: ${archived}.`,
    zh: `合并重复 ${merged} 条，因超出上限归档 ${archived} 条。`,
  };
}

async function importMemory(file?: StoredFile): Promise<Phrase> {
  const counts = await call('importMemory', { file });
  const more = counts.merged + counts.archived > 0 ? compacted(counts) : { en: '', zh: '' };
  return {
    en: `Imported: ${counts.added}. Already here: ${counts.known}. ${more.en}`,
    zh: `已导入 ${counts.added} 条，${counts.known} 条已存在。${more.zh}`,
  };
}

export function MemoryActions({ onNew }: { onNew(): void }): ComponentChildren {
  const task = useTask<Phrase | undefined>();
  const exportAll = (): Promise<undefined> => saveExport(call('exportMemory', {})).then(() => undefined);
  return (
    <div class="stacked">
      <div class="button-row">
        <button type="button" class="button small" onClick={onNew}>
          <Plus />
          {t({ en: 'New memory', zh: '新建记忆' })}
        </button>
        <button
          type="button"
          class="button small"
          onClick={() => task.run(() => call('compactMemory', {}).then(compacted))}
        >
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
      {task.result.value && (
        <p class="hint" role="status">
          {t(task.result.value)}
        </p>
      )}
    </div>
  );
}

import { Download, Maximize2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { FileRef, StoredFile } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import type { Task } from '../../ui/task.ts';

interface Props {
  file: StoredFile | FileRef;
  name: string;
  /** Where a failure goes. */
  task: Task;
}

export function OpenAndSave({ file, name, task }: Props): ComponentChildren {
  const run = (action: 'open' | 'save') => (): void =>
    void task.run(async () => (await import('./viewer.tsx'))[action](file));
  return (
    <>
      <IconButton
        class="small"
        icon={Maximize2}
        label={{ en: `Open ${name}`, zh: `打开 ${name}` }}
        onClick={run('open')}
      />
      <IconButton
        class="small"
        icon={Download}
        label={{ en: `Save ${name}`, zh: `保存 ${name}` }}
        onClick={run('save')}
      />
    </>
  );
}

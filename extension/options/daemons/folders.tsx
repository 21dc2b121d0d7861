import { useSignal } from '@preact/signals';
import { FolderInput, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { DetailReply } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { Connection } from './connection.ts';

export function Folders({ connection, detail }: { connection: Connection; detail: DetailReply }): ComponentChildren {
  const { address } = connection;
  const typed = useSignal('');
  const changing = useTask();
  const change = (request: Promise<unknown>): Promise<void> =>
    changing.run(() => request.then(() => connection.check()));

  async function allow(): Promise<void> {
    // Windows copies a path with quotes around it.
    const path = typed.value.trim().replace(/^(["'])(.*)\1$/, '$2');
    await call('allowFolder', { address, request: { path } });
    typed.value = '';
  }

  return (
    <div class="daemon-part">
      <ul class="daemon-list">
        {detail.allowedPaths.map((path) => (
          <li key={path}>
            <code>{path}</code>
            {path === detail.workdir ? (
              <span class="hint">{t({ en: 'Working folder', zh: '工作目录' })}</span>
            ) : (
              <>
                <IconButton
                  icon={FolderInput}
                  label={{ en: `Make ${path} the working folder`, zh: `将 ${path} 设为工作目录` }}
                  onClick={() => change(call('setWorkdir', { address, request: { workdir: path } }))}
                />
                <IconButton
                  icon={X}
                  label={{ en: `Stop allowing ${path}`, zh: `不再允许 ${path}` }}
                  onClick={() => {
                    // Allow then undoes it.
                    typed.value ||= path;
                    void change(call('disallowFolder', { address, request: { path } }));
                  }}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      <form
        class="daemon-controls"
        onSubmit={(event) => {
          event.preventDefault();
          void change(allow());
        }}
      >
        <TextField
          label={{ en: 'Another folder', zh: '其他文件夹' }}
          placeholder="~/Documents"
          value={typed.value}
          onChange={(text) => {
            typed.value = text;
          }}
        />
        <button type="submit" class="button">
          {t({ en: 'Allow', zh: '允许' })}
        </button>
      </form>
      <Alert problem={changing.problem.value} />
      <p class="hint">
        {t({
          en: 'File tools stay inside these folders. A command can reach whatever you can.',
          zh: '文件工具只能访问这些文件夹，而命令可以访问你能访问的一切。',
        })}
      </p>
    </div>
  );
}

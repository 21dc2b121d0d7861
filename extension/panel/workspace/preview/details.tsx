import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { FileInfo, Phrase } from '../../../generated/wire.gen.ts';
import { Alert } from '../../../ui/alert.tsx';
import { call } from '../../../ui/core.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { formatBytes, formatNumber } from '../../../ui/format.ts';
import { locale, t } from '../../../ui/i18n.ts';
import { useTask } from '../../../ui/task.ts';
import { Figure } from '../../parts/figures.tsx';

export const detailsLabel: Phrase = { en: 'Details', zh: '详细信息' };

function facts(info: FileInfo): [Phrase, string | false | undefined][] {
  const time = (at: number): string | false => at > 0 && new Date(at).toLocaleString(locale.value);
  const bytes = t({ en: `${formatNumber(info.size)} bytes`, zh: `${formatNumber(info.size)} 字节` });
  const type = info.isDirectory ? t({ en: 'Folder', zh: '文件夹' }) : info.mimeType || t({ en: 'File', zh: '文件' });
  return [
    [{ en: 'Path', zh: '路径' }, info.path],
    [{ en: 'Type', zh: '类型' }, type + (info.isSymbolicLink ? t({ en: ' (link)', zh: '（链接）' }) : '')],
    [
      { en: 'Size', zh: '大小' },
      !info.isDirectory && (info.size < 1024 ? bytes : `${formatBytes(info.size)} (${bytes})`),
    ],
    [{ en: 'Permissions', zh: '权限' }, info.permissions],
    [{ en: 'Owner', zh: '所有者' }, info.owner],
    [{ en: 'Changed', zh: '修改时间' }, time(info.mtime)],
    [{ en: 'Status changed', zh: '状态变更时间' }, time(info.ctime)],
    [{ en: 'Opened', zh: '访问时间' }, time(info.atime)],
  ];
}

/** It leaves out what the workspace does not record, such as an owner in the browser. */
export function Details({ daemon, path }: { daemon: string; path: string }): ComponentChildren {
  const stat = useTask<FileInfo>();
  useLayoutEffect(() => void stat.run(() => call('statFile', { daemon, request: { path } })), [stat, daemon, path]);
  return (
    <Dialog title={detailsLabel} class="file-details">
      <Alert problem={stat.problem.value} />
      <dl class="figures">
        {stat.result.value &&
          facts(stat.result.value).map(
            ([label, value]) =>
              value && (
                <Figure key={label.en} label={label}>
                  {value}
                </Figure>
              ),
          )}
      </dl>
    </Dialog>
  );
}

import {
  ArrowDown,
  ArrowUp,
  ChevronRight,
  FileUp,
  FolderPlus,
  FolderUp,
  RefreshCw,
  Trash,
  Upload,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { Popover } from '../../ui/popover.tsx';
import { browserRoot } from '../files/browser-files.ts';
import { activeDaemon, join, nameOf } from '../files/files.ts';
import { Group } from '../parts/command-group.tsx';
import type { Chat } from '../state/chat.ts';
import { newFolder, newFolderLabel } from './actions.tsx';
import { dropTarget } from './dragging.ts';
import type { Explorer, Order } from './explorer.ts';
import { trashLabel } from './trash.tsx';
import { focusTree } from './tree.tsx';
import { uploadPicked } from './upload.ts';

interface Props {
  explorer: Explorer;
}

function pick(explorer: Explorer, webkitdirectory: boolean): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true, webkitdirectory });
  picker.onchange = () => uploadPicked(explorer, explorer.folder.value, [...(picker.files ?? [])]);
  picker.click();
}

/** The name of a folder, or for the browser's root, of the place. */
export function folderName(path: string): string {
  return !activeDaemon.value && path === browserRoot ? t({ en: 'This browser', zh: '此浏览器' }) : nameOf(path) || path;
}

function Breadcrumbs({ explorer }: Props): ComponentChildren {
  const [root, folder] = [explorer.root.value, explorer.folder.value];
  const steps = folder.slice(root.length).split('/').filter(Boolean);
  const trail = root ? [root, ...steps.map((_, index) => join(root, steps.slice(0, index + 1).join('/')))] : [];
  return (
    <nav class="breadcrumbs" aria-label={t({ en: 'Folder path', zh: '文件夹路径' })}>
      {trail.map((path) => (
        <span key={path}>
          {path !== root && <ChevronRight />}
          <button
            type="button"
            class="truncate"
            title={activeDaemon.value && `${activeDaemon.value.name}: ${path}`}
            aria-current={path === folder ? 'location' : undefined}
            data-folder={path}
            data-drop={(path !== folder && dropTarget.value === path) || undefined}
            onClick={() => {
              explorer.go(path);
              focusTree();
            }}
          >
            {folderName(path)}
          </button>
        </span>
      ))}
    </nav>
  );
}

export function Toolbar({ chat, explorer }: Props & { chat: Chat }): ComponentChildren {
  const uploads = [
    { label: { en: 'Upload files', zh: '上传文件' }, icon: FileUp, run: () => pick(explorer, false) },
    { label: { en: 'Upload a folder', zh: '上传文件夹' }, icon: FolderUp, run: () => pick(explorer, true) },
  ];
  const disabled = !explorer.folder.value;
  return (
    <>
      {explorer.roots.value.length > 1 && (
        <select
          class="input workspace-roots"
          aria-label={t({ en: 'Allowed folder', zh: '允许访问的文件夹' })}
          value={explorer.root.value}
          onChange={({ currentTarget }) => explorer.go(currentTarget.value)}
        >
          {explorer.roots.value.map((root) => (
            <option key={root}>{root}</option>
          ))}
        </select>
      )}
      <div class="workspace-bar">
        <Breadcrumbs explorer={explorer} />
        <IconButton icon={RefreshCw} label={{ en: 'Refresh', zh: '刷新' }} onClick={() => explorer.refresh()} />
        <IconButton icon={Trash} label={trashLabel} onClick={() => explorer.showTrash(true)} />
        <IconButton icon={FolderPlus} label={newFolderLabel} disabled={disabled} onClick={() => newFolder(explorer)} />
        <div class="more-menu">
          <Popover
            place="below end"
            trigger={(opens) => (
              <IconButton {...opens} icon={Upload} label={{ en: 'Upload', zh: '上传' }} disabled={disabled} />
            )}
          >
            {(close) => <Group task={chat.request} commands={uploads} close={close} />}
          </Popover>
        </div>
      </div>
    </>
  );
}

const columns: [Order['by'], Phrase][] = [
  ['name', { en: 'Name', zh: '名称' }],
  ['size', { en: 'Size', zh: '大小' }],
  ['mtime', { en: 'Changed', zh: '修改时间' }],
];

export function SortButtons({ explorer: { order } }: Props): ComponentChildren {
  const { by: current, descending } = order.value;
  const [Arrow, direction] = descending
    ? [ArrowDown, { en: 'descending', zh: '降序' }]
    : [ArrowUp, { en: 'ascending', zh: '升序' }];
  return (
    <fieldset class="file-columns" aria-label={t({ en: 'Sort by', zh: '排序方式' })}>
      {columns.map(([by, label]) => (
        <button
          key={by}
          type="button"
          aria-pressed={by === current}
          onClick={() => {
            // People look for the largest and the latest.
            order.value = { by, descending: by === current ? !descending : by !== 'name' };
          }}
        >
          {t(label)}
          {by === current && <Arrow role="img" aria-label={t(direction)} />}
        </button>
      ))}
    </fieldset>
  );
}

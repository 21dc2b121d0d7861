import { File as FileIcon, Image as ImageIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { StoredFile } from '../generated/wire.gen.ts';
import { formatBytes } from '../ui/format.ts';
import { t } from '../ui/i18n.ts';
import './file-chip.css';

/** The files of a message that was sent. */
export function FileChips({ files }: { files: StoredFile[] }): ComponentChildren {
  if (files.length === 0) return null;
  return (
    <ul class="file-chips">
      {files.map(({ id, name, size, textId, pictureId }) => (
        <li key={id}>
          {pictureId ? <ImageIcon /> : <FileIcon />}
          <span class="truncate">{name}</span>
          <span class="file-size">
            {formatBytes(size)}
            {!textId && !pictureId && t({ en: ' · not read', zh: ' · 未读取' })}
          </span>
        </li>
      ))}
    </ul>
  );
}

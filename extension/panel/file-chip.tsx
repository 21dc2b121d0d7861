import { File as FileIcon, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../ui/controls.tsx';
import { formatBytes } from '../ui/format.ts';
import './file-chip.css';

interface Props<F> {
  files: F[];
  onRemove?(file: F): void;
}

export function FileChips<F extends { name: string; size: number }>({ files, onRemove }: Props<F>): ComponentChildren {
  if (files.length === 0) return null;
  return (
    <ul class="file-chips">
      {files.map((file) => (
        <li key={file}>
          <FileIcon />
          <span class="truncate">{file.name}</span>
          <span class="file-size">{formatBytes(file.size)}</span>
          {onRemove && (
            <IconButton
              class="small"
              icon={X}
              label={{ en: `Remove ${file.name}`, zh: `移除 ${file.name}` }}
              onClick={() => onRemove(file)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

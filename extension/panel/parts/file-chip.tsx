import { BookOpenText, File as FileIcon, Image as ImageIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { StoredFile } from '../../generated/wire.gen.ts';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import './file-chip.css';

export function SkillChip({ name, children }: { name: string; children?: ComponentChildren }): ComponentChildren {
  return (
    <li>
      <BookOpenText />
      <span class="truncate">{name}</span>
      <span class="file-size">{t({ en: 'skill', zh: '技能' })}</span>
      {children}
    </li>
  );
}

/** The files of a message that was sent, and its skill. */
export function FileChips({ files, skill }: { files: StoredFile[]; skill?: string }): ComponentChildren {
  if (files.length === 0 && !skill) return null;
  return (
    <ul class="file-chips">
      {skill && <SkillChip name={skill} />}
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

// "What the model sees" of an attachment.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Lack, StoredFile } from '../../generated/wire.gen.ts';
import { getFile } from '../../storage/files.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { lackNote } from './lacks.ts';
import { StoredImage } from './stored-image.tsx';
import './seen.css';

const pageLength = 100_000;

/** `part` counts code points, as the core does. */
function Text({ text, part }: { text: string; part?: number }): ComponentChildren {
  const length = useSignal(pageLength);
  const cut = part ? [...text.slice(0, 2 * part)].slice(0, part).join('').length : text.length;
  const end = Math.min(cut, length.value);
  const showMore = (): void => {
    length.value += pageLength;
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <pre tabIndex={0}>
        {text.slice(0, end)}
        {end === cut && cut < text.length && (
          <>
            <mark>
              {t({ en: 'The model gets the rest only if it reads on.', zh: '以下内容只在模型继续读取时才会发送。' })}
            </mark>
            {text.slice(cut, length.value)}
          </>
        )}
      </pre>
      {length.value < text.length && (
        <button type="button" class="button small" onClick={showMore}>
          {t({ en: 'Show more', zh: '显示更多' })}
        </button>
      )}
    </>
  );
}

export async function seenOf(file: StoredFile, lack: Lack = {}, told?: string): Promise<ComponentChildren> {
  const { name, textId, pictureId } = file;
  const stored = await getFile(textId ?? pictureId ?? '');
  // In place of a picture, a model that cannot see gets only words.
  const text = textId ? await stored?.text() : lack.sight && told;
  const notes = [
    stored ? lackNote(lack) : t({ en: 'This file is no longer stored.', zh: '此文件已不在存储中。' }),
    text && settings.value?.masking && t({ en: 'Masking is applied as it is sent.', zh: '发送时会进行脱敏。' }),
  ];
  return (
    <Dialog light class="seen" title={{ en: 'What the model sees', zh: '模型看到的内容' }}>
      <div class="seen-name">
        <p class="truncate">{name}</p>
        {text && <CopyButton label={{ en: 'Copy the text', zh: '复制文字' }} text={() => text} />}
      </div>
      {notes.some(Boolean) && <p class="hint">{notes.filter(Boolean).join(' ')}</p>}
      {text && <Text text={text} part={lack.part} />}
      {pictureId && !lack.sight && <StoredImage id={pictureId} class="seen-picture" alt={name} />}
    </Dialog>
  );
}

import { Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Phrase, StoredFile } from '../generated/wire.gen.ts';
import { deleteFile, getFile, putFile } from '../storage/files.ts';
import { Spinner } from './controls.tsx';
import { download } from './download.ts';
import { t } from './i18n.ts';

/** Hands the user a file that the core wrote. */
export async function saveExport(written: Promise<StoredFile>): Promise<void> {
  const { id, name } = await written;
  const blob = await getFile(id);
  if (blob) download(blob, name);
  await deleteFile(id);
}

/** Puts a file where the core can read it, for as long as `use` takes. */
export async function handOver<Result>(file: File, use: (stored: StoredFile) => Promise<Result>): Promise<Result> {
  const stored = await putFile(file, file.name);
  return use(stored).finally(() => deleteFile(stored.id));
}

interface FileButtonProps {
  label: Phrase;
  accept: string;
  busy: boolean;
  /** Lets the user pick several, and calls `onPick` for each. */
  multiple?: boolean;
  onPick(file: File): void;
}

export function FileButton({ label, accept, busy, multiple, onPick }: FileButtonProps): ComponentChildren {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      {/* A disabled button would lose the keyboard's place. */}
      <button type="button" class="button small" aria-disabled={busy} onClick={() => busy || picker.current?.click()}>
        {busy ? <Spinner /> : <Upload />}
        {t(label)}
      </button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = '';
          for (const file of files) onPick(file);
        }}
      />
    </>
  );
}

import { Failure } from '../engine/failure.ts';
import { safeName } from '../engine/file-names.ts';
import { poll } from '../engine/timing.ts';
import { lend, offscreen, withOffscreen } from './offscreen.ts';

const saveMs = 60_000;

async function download(url: string, filename: string, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const id = await chrome.downloads.download({ url, filename, conflictAction: 'uniquify' }).catch((error: Error) => {
    throw new Failure('Chrome refused to save the file:', error.message);
  });
  const item = await poll(saveMs, signal, async () =>
    (await chrome.downloads.search({ id })).find(({ state }) => state !== 'in_progress'),
  );
  if (!item) throw new Error('Chrome is still waiting for the user to keep the file, or to say where it goes');
  if (item.state !== 'complete') throw new Failure(`The file was not saved (${item.error}).`);
  return item.filename;
}

/** Saves a file in the Downloads folder, and returns its path once it is there. */
export function save(blob: Blob, name: string, signal: AbortSignal): Promise<string> {
  return withOffscreen(() =>
    lend(blob, async (id) => download(await offscreen('objectUrl', id), safeName(name), signal)),
  );
}

// Opens the offscreen document when it is needed, and closes it when it is idle. offscreen/main.ts is the other half.
import type { Services } from '../../offscreen/main.ts';
import { deleteFile, putFile } from '../../storage/files.ts';
import { Failure } from '../engine/failure.ts';
import { inTurn } from '../engine/timing.ts';

/** Shorter than the worker's own idle time. */
const idleMs = 20_000;
let users = 0;
let closing: ReturnType<typeof setTimeout> | undefined;

async function open(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['CLIPBOARD', 'WORKERS', 'BLOBS', 'DOM_PARSER', 'LOCAL_STORAGE'],
    justification: 'Use the clipboard, read PDF and HTML files, run and forget searches, and save downloads.',
  });
}

/** Keeps the document, and so its object URLs, for as long as `work` takes. */
export async function withOffscreen<T>(work: () => Promise<T>): Promise<T> {
  users++;
  clearTimeout(closing);
  try {
    await inTurn('offscreen', open);
    return await work();
  } finally {
    if (--users === 0) closing = setTimeout(() => inTurn('offscreen', () => chrome.offscreen.closeDocument()), idleMs);
  }
}

export function offscreen<Name extends keyof Services>(
  name: Name,
  ...args: Parameters<Services[Name]>
): Promise<Awaited<ReturnType<Services[Name]>>> {
  return withOffscreen(async () => {
    const { value, error } = await chrome.runtime.sendMessage({ offscreen: name, args });
    if (error) throw new Failure('The browser could not do that:', error);
    return value;
  });
}

/** Messages carry only JSON, so a blob crosses through the file store. */
export async function lend<T>(blob: Blob, use: (id: string) => Promise<T>): Promise<T> {
  const { id } = await putFile(blob, '');
  return use(id).finally(() => deleteFile(id));
}

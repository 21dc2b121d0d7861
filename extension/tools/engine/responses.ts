// Copies a download's bytes from its response as that passes, since asking again could repeat a POST or find a link used up.
import { maxDownloadBytes } from '../../generated/wire.gen.ts';
import { fromBase64, toBase64 } from '../../page/base64.ts';
import { suggestedName } from './file-names.ts';
import type { Paused } from './paused.ts';

/** A download's bytes. Without them, it was either too large or out of reach. */
export type Bytes = Blob | 'large' | undefined;

const chunkBytes = 4 * 1024 ** 2;
/** The types that a tab shows. Chrome downloads the rest. */
const shownTypes =
  /^($|text\/(html|plain|xml|css|javascript|event-stream)|image\/|audio\/|video\/|multipart\/x-mixed|application\/(pdf|json|xml|javascript|\S+\+(xml|json)))/i;

type Save = (blob: Blob, name: string, signal: AbortSignal) => Promise<unknown>;
let save: Save;

/** Says how to save a download that cannot be handed back to Chrome. */
export function saveLargeWith(given: Save): void {
  save = given;
}

const partOf = (text: string, base64Encoded: boolean): BlobPart => (base64Encoded ? fromBase64(text) : text);

export function isDownload(paused: Paused): boolean {
  const { responseStatusCode: status = 0 } = paused.event;
  if (status < 200 || status > 203) return false;
  const isAttachment = /^(?!inline|filename|\s*$)/i.test(paused.header('content-disposition'));
  return paused.savesLink || isAttachment || !shownTypes.test(paused.header('content-type'));
}

/** Takes the body away from Chrome, to count it as it comes, and then hands it back. */
async function streamed(paused: Paused, type: string, onSaved: (name: string) => void): Promise<Bytes> {
  const { stream: handle } = await paused.command<{ stream: string }>('Fetch.takeResponseBodyAsStream');
  let body = new Blob([], { type });
  for (let eof = false; !eof; ) {
    const read = await paused.command<{ data: string; base64Encoded: boolean; eof: boolean }>('IO.read', {
      handle,
      size: chunkBytes,
    });
    body = new Blob([body, partOf(read.data, read.base64Encoded)], { type });
    eof = read.eof;
  }
  await paused.command('IO.close', { handle });
  const { request, responseStatusCode: responseCode, responseHeaders = [] } = paused.event;
  if (body.size > maxDownloadBytes) {
    // It is too much for one command.
    const name = suggestedName(paused.header('content-disposition'), request.url);
    onSaved(name);
    await paused.fail();
    await save(body, name, new AbortController().signal);
    return 'large';
  }
  await paused.command('Fetch.fulfillRequest', {
    responseCode,
    responseHeaders: responseHeaders.filter(
      ({ name }) => !/^(content-(length|encoding)|transfer-encoding)$/i.test(name),
    ),
    body: await toBase64(body),
  });
  return body;
}

/** Lets a download's response go on, and returns its bytes. `onSaved` is told if Chrome will never see it. */
export async function copyOf(paused: Paused, onSaved: (name: string) => void): Promise<Bytes> {
  const type = paused.header('content-type').split(';')[0] ?? '';
  const length = Number(paused.header('content-length'));
  try {
    if (length > maxDownloadBytes) return 'large';
    paused.note();
    if (!length || paused.header('content-encoding')) return await streamed(paused, type, onSaved);
    // Chrome keeps this body itself, so the download outlives the debugger.
    const read = await paused.command<{ body: string; base64Encoded: boolean }>('Fetch.getResponseBody');
    return new Blob([partOf(read.body, read.base64Encoded)], { type });
  } catch {
    return undefined;
  } finally {
    await paused.pass();
  }
}

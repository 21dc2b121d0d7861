// What the worker needs a document for. tools/support/offscreen.ts is the other half.
import type { Order } from '../backup/write.ts';
import type { PdfText } from '../documents/pdf.ts';
import type { TextReading } from '../documents/reading.ts';
import type { Converted, StoredFile, TableTask } from '../generated/wire.gen.ts';
import type { Survey } from '../page/content/survey.ts';
import { getFile, putFile } from '../storage/files.ts';
import { recentSearches } from '../storage/typed.ts';
import { copy, paste } from './clipboard.ts';
import { match } from './match.ts';
import { frameScript } from './script-frames.ts';
import type { Origin } from './sheets.ts';

const stored = async (id: string): Promise<Blob> => (await getFile(id)) as Blob;

async function readDocument(id: string, name: string, type: string): Promise<TextReading | { pictureId: string }> {
  const readers = await import('../documents/read.ts');
  const file = new File([await stored(id)], name, { type });
  const reading = await readers.readDocument(file, { signal: new AbortController().signal });
  return 'picture' in reading ? { pictureId: (await putFile(reading.picture, '')).id } : reading;
}

/** `id` is the stored input. The output is stored too: the file itself, or the JSON of its rows. */
async function convertTable(id: string, job: TableTask): Promise<Converted> {
  const input = await stored(id);
  const reply =
    job.to === 'batch'
      ? await (await import('../documents/batch-rows.ts')).readBatch(input, job)
      : await (await import('../documents/read.ts')).convertTable({ ...job, input });
  return 'refused' in reply
    ? reply
    : { file: await putFile(reply.output, job.name), rows: reply.rows, note: reply.note };
}

async function drawPage(id: string, page: number): Promise<{ picture: StoredFile } | { refused: string }> {
  const drawn = await (await import('../documents/pdf.ts')).pdfPicture(await stored(id), page);
  return typeof drawn === 'string' ? { refused: drawn } : { picture: await putFile(drawn, `Page ${page}.jpg`) };
}

const services = {
  readDocument,
  drawPage,
  convertTable,
  copy,
  paste,
  match,
  recentSearches,
  forgetSearches: async (gone: string[]): Promise<void> => (await import('../backup/searches.ts')).forgetSearches(gone),
  pdfText: async (id: string): Promise<PdfText> => (await import('../documents/pdf.ts')).pdfText(await stored(id)),
  htmlText: async (html: string, origin: Origin): Promise<string> => (await import('./html.ts')).htmlText(html, origin),
  survey: async (id: string, type: string, origin: Origin): Promise<Survey> =>
    (await import('./html.ts')).survey(await stored(id), type, origin),
  refreshTarget: async (html: string): Promise<string> => (await import('./html.ts')).refreshTarget(html),
  applyRestore: async (): Promise<void> => (await import('../backup/apply.ts')).applyRestore(),
  applyPageStorage: async (): Promise<void> => (await import('../backup/apply.ts')).applyPageStorage(),
  backUpToDaemon: async (order: Order, encrypted: boolean) =>
    (await import('../backup/daily.ts')).backUpToDaemon(order, encrypted),
  objectUrl: async (id: string): Promise<string> => URL.createObjectURL(await stored(id)),
};

export type Services = typeof services;

chrome.runtime.onMessage.addListener(({ offscreen, args }, sender, respond) => {
  // Our scripts in web pages can send messages too.
  if (!offscreen || sender.tab) return false;
  const service = services[offscreen as keyof Services] as (...args: unknown[]) => unknown;
  Promise.resolve()
    .then(() => service(...args))
    .then(
      (value) => respond({ value }),
      (error: unknown) => respond({ error: String(error) }),
    );
  return true;
});

// A port cannot cross in an extension's message.
navigator.serviceWorker.onmessage = ({ data, ports }): void => void frameScript(data, ports[0]);

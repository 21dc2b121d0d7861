// What the core's file tools need of the browser: the document readers, and the Downloads folder.
import { lend, offscreen } from '../tools/support/offscreen.ts';
import { save } from '../tools/support/save.ts';

/** A file's text, or why it has none, as JSON. A picture is stored, and named by its ID. */
export async function readDocument(name: string, data: Uint8Array<ArrayBuffer>, type: string): Promise<string> {
  return JSON.stringify(await lend(new Blob([data]), (id) => offscreen('readDocument', id, name, type)));
}

export async function readStored(id: string, name: string, type: string): Promise<string> {
  return JSON.stringify(await offscreen('readDocument', id, name, type));
}

export async function drawPage(id: string, page: number): Promise<string> {
  return JSON.stringify(await offscreen('drawPage', id, page));
}

export async function convertTable(id: string, task: string): Promise<string> {
  return JSON.stringify(await offscreen('convertTable', id, JSON.parse(task)));
}

export function saveDownload(name: string, data: Uint8Array<ArrayBuffer>): Promise<string> {
  // Without this type, Chrome would add an ending of its own to the name.
  return save(new Blob([data], { type: 'application/octet-stream' }), name, new AbortController().signal);
}

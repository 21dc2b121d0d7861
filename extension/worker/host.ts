// Everything that the core asks of the browser. wasm/host is the other half.
import type { BrowserCall, Tab } from '../generated/wire.gen.ts';
import { deleteFile, getFile, putFile } from '../storage/files.ts';
import { seal, unseal } from '../storage/sealing.ts';
import { currentId } from '../tools/engine/replaced-tabs.ts';
import { fatesOf } from '../tools/engine/sent.ts';
import { inTurn } from '../tools/engine/timing.ts';
import { prepare, release, run } from '../tools/index.ts';
import { stamp } from '../tools/stamp.ts';
import { pageTools } from '../tools/webmcp.ts';
import { notify, showBadge } from './attention.ts';
import { convertTable, drawPage, readDocument, readStored, saveDownload } from './documents.ts';
import { hideOriginFrom } from './endpoints.ts';
import { watchLinks } from './lending.ts';
import { browserSession, notedEnding, noteEnding, setBusy } from './lifetime.ts';
import { showMenu } from './menu.ts';
import { openSocket, sendRequest } from './network.ts';
import { managed } from './policy.ts';
import { commitRecords, readRecords } from './records.ts';
import { scheduling } from './schedules.ts';
import { endScript, turnScript } from './scripts.ts';
import { showing } from './teach/showing.ts';
import { readTyped, removeTraces } from './traces.ts';
import { watching } from './watches.ts';
import * as workspace from './workspace.ts';

const attempts = new Map<string, AbortController>();

function cancellable<T>(
  work: (call: BrowserCall, signal: AbortSignal) => Promise<T>,
): (json: string) => Promise<string> {
  return async (json) => {
    const call: BrowserCall = JSON.parse(json);
    const controller = new AbortController();
    attempts.set(call.id, controller);
    try {
      // A parked run may be answered while it is letting go of its tabs.
      await inTurn(`release:${call.chat}`, async () => undefined);
      return JSON.stringify(await work(call, controller.signal));
    } finally {
      attempts.delete(call.id);
    }
  };
}

function describeTab(tab: chrome.tabs.Tab): Tab {
  return { id: tab.id ?? 0, url: tab.url || tab.pendingUrl || '', title: tab.title ?? '', active: tab.active };
}

function findTab(id: number): Promise<chrome.tabs.Tab> {
  return chrome.tabs.get(id).catch(async () => chrome.tabs.get(await currentId(id)));
}

async function bytes(source: Blob | Response | undefined): Promise<Uint8Array> {
  if (!source) throw new Error('The file is no longer stored.');
  return new Uint8Array(await source.arrayBuffer());
}

export const host = {
  readRecords,
  commitRecords,
  seal,
  unseal,
  ...workspace,
  browserSession,
  setBusy,
  noteEnding,
  notedEnding,
  hideOriginFrom,
  sendRequest,
  openSocket,
  showMenu,
  notify,
  showBadge,
  watchLinks,
  readTyped,
  removeTraces,
  ...scheduling,
  ...watching,
  ...managed,
  ...showing,
  prepare: cancellable(prepare),
  run: cancellable(run),
  stamp: cancellable(stamp),
  cancel: async (id: string): Promise<void> => attempts.get(id)?.abort(),
  fatesOf: async (ids: string): Promise<string> => JSON.stringify(await fatesOf(JSON.parse(ids))),
  release: (chat: string): Promise<void> => inTurn(`release:${chat}`, () => release(chat)),
  pageTools,
  turnScript,
  endScript,
  tabs: async (): Promise<string> => JSON.stringify((await chrome.tabs.query({})).map(describeTab)),
  tab: async (id: number): Promise<string> => JSON.stringify(await findTab(id).then(describeTab, () => null)),
  readFile: async (id: string): Promise<Uint8Array> => bytes(await getFile(id)),
  writeFile: async (name: string, type: string, data: Uint8Array<ArrayBuffer>): Promise<string> =>
    JSON.stringify(await putFile(new Blob([data], { type }), name)),
  deleteFile,
  readDocument,
  readStored,
  convertTable,
  drawPage,
  saveDownload,
  readPart: async (id: string, from: number, to: number): Promise<Uint8Array> =>
    bytes((await getFile(id))?.slice(from, to)),
  readAsset: async (name: string): Promise<Uint8Array> => bytes(await fetch(name)),
};

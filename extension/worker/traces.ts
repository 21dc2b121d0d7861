// Removes what chats have left outside the core's records. wasm/purge says what goes; any step may be done again.
import type { Traces, Typed } from '../generated/wire.gen.ts';
import { deletePrototype } from '../prototypes/store.ts';
import { deleteDrafts, draftPrefix } from '../storage/drafts.ts';
import { deleteFiles } from '../storage/files.ts';
import { inputKey, recentInputs } from '../storage/typed.ts';
import { dissolveGroups } from '../tools/engine/groups.ts';
import { forgetRefsOf } from '../tools/engine/refs.ts';
import { forgetSentOf } from '../tools/engine/sent.ts';
import { offscreen } from '../tools/support/offscreen.ts';
import { clearNotifications } from './attention.ts';
import { forgetEndings } from './lifetime.ts';

/** How long a panel that shows a chat has to move its unsent text to a new one. */
const handOverMs = 3000;
const { local } = chrome.storage;

export async function readTyped(): Promise<string> {
  const inputs = (await recentInputs()).filter((input) => typeof input === 'string');
  return JSON.stringify({ inputs, searches: await offscreen('recentSearches') } satisfies Typed);
}

async function removeTyped({ chats, typed: { inputs = [], searches = [] } }: Traces): Promise<void> {
  if (searches.length > 0) await offscreen('forgetSearches', searches);
  const kept = (await recentInputs()).filter((input) =>
    typeof input === 'string' ? !inputs.includes(input) : !chats.includes(input.chat),
  );
  await local.set({ [inputKey]: kept });
}

async function removeFromPanels(chats: string[]): Promise<void> {
  const keys = chats.map((chat) => draftPrefix + chat);
  const signal = AbortSignal.timeout(handOverMs);
  await Promise.allSettled(keys.map((key) => navigator.locks.request(key, { signal }, () => undefined)));
  await deleteDrafts(keys);
  const { openChat = '', chatTabs = [] } = await local.get<{ openChat?: string; chatTabs?: Array<{ id: string }> }>([
    'openChat',
    'chatTabs',
  ]);
  if (chats.includes(openChat)) await local.remove('openChat');
  const staying = chatTabs.filter(({ id }) => !chats.includes(id));
  if (staying.length < chatTabs.length) await local.set({ chatTabs: staying });
}

export async function removeTraces(json: string): Promise<void> {
  const traces: Traces = JSON.parse(json);
  const { chats, files = [], prototypes = [], titles = [] } = traces;
  // Files go first, as on a full disk they make room for the lists that are written again.
  await deleteFiles(files);
  await Promise.all([
    ...prototypes.map(deletePrototype),
    removeTyped(traces),
    removeFromPanels(chats),
    clearNotifications(chats),
    dissolveGroups(chats, titles),
    forgetRefsOf(chats),
    forgetSentOf(chats),
    forgetEndings(chats),
  ]);
}

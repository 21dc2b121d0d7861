// The start and the end of a recording by showing. wasm/host/teaching.go is the other half.
import type { ShowingTerms } from '../../generated/wire.gen.ts';
import { poll } from '../../tools/engine/timing.ts';
import { cue, enter, hearPage, registerScripts, unregisterScripts } from './pages.ts';
import { change, current, read } from './store.ts';
import { isQuiet, observeTraffic } from './traffic.ts';

const quietMs = 400;
const settleMs = 5000;

const openTabs = async (): Promise<number[]> =>
  (await chrome.tabs.query({ discarded: false })).flatMap(({ id }) => id ?? []);

async function stopListening(): Promise<void> {
  observeTraffic(false);
  await unregisterScripts();
  await Promise.all((await openTabs()).map((tab) => cue(tab, 'last')));
}

export const showing = {
  async beginShowing(json: string): Promise<void> {
    if (await current()) return;
    const terms: ShowingTerms = JSON.parse(json);
    const tabs = terms.tab ? [terms.tab] : [];
    const recording = { ...terms, state: 'recording' as const, began: Date.now(), tabs, removed: [] };
    await change(() => recording);
    observeTraffic(true);
    await registerScripts();
    // A tab that the user switches to must be listening before their first click.
    await Promise.all((await openTabs()).map((tab) => enter(tab, recording)));
  },
  readShowing: async (): Promise<string> => JSON.stringify(await read()),
  removeShown: (id: string): Promise<void> =>
    change((recording) => recording && { ...recording, removed: [...recording.removed, id] }),
  async endShowing(): Promise<void> {
    if ((await current())?.state !== 'recording') return stopListening();
    const asked = Date.now();
    await poll(
      settleMs,
      new AbortController().signal,
      async () => Date.now() - asked > quietMs && isQuiet(quietMs, settleMs),
    );
    await stopListening();
    await change((recording) => (recording?.state === 'recording' ? { ...recording, state: 'stopped' } : recording));
  },
  async discardShowing(): Promise<void> {
    await change(() => undefined);
    await stopListening();
  },
};

export function listenToShowing(): void {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    if (!message?.shown) return false;
    void hearPage(message.shown, sender).then(async (state) => {
      respond(state === 'recording');
      if (state === 'full') await stopListening();
    });
    return true;
  });
  // An event that woke the worker reaches only a listener that is there at once.
  observeTraffic(true);
  void current().then((recording) => recording?.state === 'recording' || observeTraffic(false));
}

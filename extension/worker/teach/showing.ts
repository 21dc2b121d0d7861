// The start and the end of a recording by showing. wasm/host/teaching.go is the other half.
import { maxShownMinutes, type ShowingTerms, showingPortName } from '../../generated/wire.gen.ts';
import { poll } from '../../tools/engine/timing.ts';
import { cue, enter, hearPage, listening, registerScripts, unregisterScripts } from './pages.ts';
import { change, current, isOpenTo, read } from './store.ts';
import { isQuiet, observeTraffic } from './traffic.ts';

const quietMs = 400;
const settleMs = 5000;

const openTabs = async (): Promise<number[]> =>
  (await chrome.tabs.query({ discarded: false })).flatMap(({ id }) => id ?? []);

let heartbeat: ReturnType<typeof setInterval> | undefined;

/** Keeps Chrome from stopping the worker while the user thinks, until the recording's time is up. */
function stayAwake(began: number): void {
  clearInterval(heartbeat);
  heartbeat = setInterval(async () => {
    await chrome.runtime.getPlatformInfo();
    if (Date.now() - began > maxShownMinutes * 60_000) await stopAs('full');
  }, 20_000);
}

async function stopAs(state: 'stopped' | 'full'): Promise<void> {
  await stopListening();
  await change((recording) => (recording?.state === 'recording' ? { ...recording, state } : recording));
}

async function stopListening(): Promise<void> {
  clearInterval(heartbeat);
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
    stayAwake(recording.began);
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
    await stopAs('stopped');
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
  chrome.runtime.onConnect.addListener(async (port) => {
    if (port.name !== showingPortName) return;
    const { sender = {} } = port;
    listening.add(sender);
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      listening.delete(sender);
    });
    const recording = await current();
    if (listening.has(sender)) port.postMessage(recording?.state === 'recording' && isOpenTo(recording, sender.origin));
  });
  // An event that woke the worker reaches only a listener that is there at once.
  observeTraffic(true);
  void current().then((recording) =>
    recording?.state === 'recording' ? stayAwake(recording.began) : observeTraffic(false),
  );
}

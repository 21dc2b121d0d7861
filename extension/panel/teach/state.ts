import { signal } from '@preact/signals';
import type { Teaching } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { findCurrentTab, isWebPage } from '../state/current-tab.ts';

/** Under which the worker holds the recording, and with a suffix what it has seen. */
const key = 'shown';
const refreshMs = 250;

/** The recording, which belongs to the browser and not to this panel. */
export const teaching = signal<Teaching>();

let isDue = false;

export async function refreshTeaching(): Promise<void> {
  isDue = false;
  const now = await call('getTeaching', {});
  teaching.value = now.state === 'off' ? undefined : now;
}

export function followTeaching(): void {
  const { session } = chrome.storage;
  void session.get(key).then((held) => held[key] && refreshTeaching());
  session.onChanged.addListener((changes) => {
    if (isDue || !Object.keys(changes).some((name) => name.split(':')[0] === key)) return;
    isDue = true;
    setTimeout(refreshTeaching, refreshMs);
  });
}

export async function startTeaching(): Promise<void> {
  const tab = await findCurrentTab();
  await call('startTeaching', { tab: isWebPage(tab) ? tab?.id : undefined });
  await refreshTeaching();
}

export async function discardTeaching(): Promise<void> {
  await call('discardTeaching', {});
  await refreshTeaching();
}

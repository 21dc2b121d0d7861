import { signal } from '@preact/signals';
import { defaultSettings, type Settings } from '../generated/wire.gen.ts';
import { call, onPush } from './core.ts';

const appearanceKey = 'appearance';

/** Until the core speaks, these are the defaults in the last known language and theme, so that neither flashes. */
export const settings = signal<Settings>({
  ...defaultSettings,
  ...JSON.parse(localStorage.getItem(appearanceKey) ?? '{}'),
});
export const settingsLoaded = signal(false);

onPush((push) => {
  if (!push.settings) return;
  const { language, theme } = push.settings;
  localStorage.setItem(appearanceKey, JSON.stringify({ language, theme }));
  settings.value = push.settings;
  settingsLoaded.value = true;
});

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves a change. The core stores settings whole, so changes take turns and none undoes another. */
export function saveSettings(change: (current: Settings) => Partial<Settings>): Promise<unknown> {
  const save = (): Promise<unknown> => call('saveSettings', { ...settings.value, ...change(settings.value) });
  lastSave = lastSave.then(save, save);
  return lastSave;
}

export function openSettings(): void {
  void chrome.runtime.openOptionsPage();
}

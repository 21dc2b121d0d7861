import { computed, signal } from '@preact/signals';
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

export type Change = (current: Settings) => Partial<Settings>;

const applied = (current: Settings, change: Change): Settings => ({ ...current, ...change(current) });
const unsaved = signal<Change[]>([]);
let lastSave: Promise<unknown> = Promise.resolve();

/** The settings with the changes that are on their way, for a control that must not jump back while it saves. */
export const intendedSettings = computed(() => unsaved.value.reduce(applied, settings.value));

/** Saves a change. The core stores settings whole, so changes take turns and none undoes another. */
export function saveSettings(change: Change): Promise<unknown> {
  const save = (): Promise<unknown> => call('saveSettings', applied(settings.value, change));
  unsaved.value = [...unsaved.value, change];
  lastSave = lastSave.then(save, save).finally(() => {
    unsaved.value = unsaved.value.slice(1);
  });
  return lastSave;
}

export function openSettings(): void {
  void chrome.runtime.openOptionsPage();
}

// How a restore would change the settings, in words. The core judges which changes loosen safety.
import { effect } from '@preact/signals';
import { damaged } from '../backup/problems.ts';
import type { SettingChange, Settings } from '../generated/wire.gen.ts';
import { call, refusal, unreachable } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { labelOf, wordsFor } from '../ui/importing/setting-words.ts';

export interface SettingsChanges {
  /** Each with its values. */
  loosening: string[];
  /** Only their names. */
  others: string[];
}

const uncompared = {
  en: 'Outrigger is not running, so it cannot compare the settings. Look through them after the restore.',
  zh: 'Outrigger 未在运行，无法比较设置。请在恢复后检查各项设置。',
};

/** The preview lists these one by one. */
const listedApart = ['providers', 'assistants', 'prompts', 'daemons'];

const nameOf = (change: SettingChange): string => labelOf('new' in change ? change : { ...change, new: change.old });

function lineOf(change: SettingChange, all: SettingChange[]): string {
  // A skill whose switch goes is still there, with the default.
  const next = change.path === 'skills.switched' ? (change.new ?? '') : change.new;
  const [before, after] = [change.old, next].map((value) =>
    value === undefined ? undefined : wordsFor(change.path, value, all).replaceAll('\n', ' · '),
  );
  const name = nameOf(change);
  if (before === undefined) return t({ en: `${name} (added): ${after}`, zh: `${name}（新增）：${after}` });
  if (after === undefined) return t({ en: `${name} (removed): ${before}`, zh: `${name}（移除）：${before}` });
  return t({ en: `${name}: ${before} → ${after}`, zh: `${name}：${before} → ${after}` });
}

function inWords(all: SettingChange[]): SettingsChanges {
  const others = all.filter(({ loosens, path }) => !loosens && !listedApart.includes(path));
  return {
    loosening: all.filter(({ loosens }) => loosens).map((change) => lineOf(change, all)),
    others: [...new Set(others.map(nameOf))],
  };
}

/** A restore is also the way out for a profile on which the core does not start, so that is not waited for. */
export function compareSettings(settings: Settings): Promise<SettingsChanges> {
  const { promise, resolve, reject } = Promise.withResolvers<SettingsChanges>();
  const stop = effect(() => {
    if (refusal.value || unreachable.value) resolve({ loosening: [t(uncompared)], others: [] });
  });
  call('compareSettings', { settings })
    .then((all) => resolve(inWords(all ?? [])))
    .catch((error: unknown) => reject(damaged(error)));
  return promise.finally(stop);
}

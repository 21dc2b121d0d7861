import type { Language, Phrase } from '../generated/wire.gen.ts';

/** The language that a setting stands for. The worker and the toolbar use it too, so it imports no code. */
export function languageFor(setting: Language = 'auto'): keyof Phrase {
  if (setting !== 'auto') return setting;
  return chrome.i18n.getUILanguage().startsWith('zh') ? 'zh' : 'en';
}

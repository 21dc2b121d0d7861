import { computed, signal } from '@preact/signals';
import type { Phrase, ToolbarLook } from '../generated/wire.gen.ts';

/** As the core last gave it. It is set before anything is drawn. */
export const look = signal<ToolbarLook>();

export const inChinese = computed(() => {
  const chosen = look.value?.language;
  return chosen === 'auto' ? chrome.i18n.getUILanguage().startsWith('zh') : chosen === 'zh';
});

export function t(phrase: Phrase): string {
  return inChinese.value ? phrase.zh : phrase.en;
}

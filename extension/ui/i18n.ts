import { computed } from '@preact/signals';
import type { Phrase } from '../generated/wire.gen.ts';
import { languageFor } from './language.ts';
import { settings } from './settings.ts';

const language = computed(() => languageFor(settings.value.language));

/** The language as a BCP 47 tag. */
export const locale = computed(() => (language.value === 'zh' ? 'zh-CN' : 'en'));

let onWorded: ((phrase: Phrase) => void) | undefined;

/** Tells `listener` of every phrase that the page words from now on. */
export function followWording(listener: (phrase: Phrase) => void): void {
  onWorded = listener;
}

/** Words a phrase in the user's language. A component that calls it follows a change of language. */
export function t(phrase: Phrase): string {
  onWorded?.(phrase);
  return phrase[language.value];
}

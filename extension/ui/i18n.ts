import { computed } from '@preact/signals';
import type { Phrase } from '../generated/wire.gen.ts';
import { languageFor } from './language.ts';
import { settings } from './settings.ts';

const language = computed(() => languageFor(settings.value.language));

/** The language as a BCP 47 tag. */
export const locale = computed(() => (language.value === 'zh' ? 'zh-CN' : 'en'));

/** Words a phrase in the user's language. A component that calls it follows a change of language. */
export function t(phrase: Phrase): string {
  return phrase[language.value];
}

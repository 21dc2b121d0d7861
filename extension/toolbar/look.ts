import { computed, signal } from '@preact/signals';
import type { Phrase, ToolbarLook } from '../generated/wire.gen.ts';
import { languageFor } from '../ui/language.ts';

/** As the core last gave it. It is set before anything is drawn. */
export const look = signal<ToolbarLook>();

export const language = computed(() => languageFor(look.value?.language));

export function t(phrase: Phrase): string {
  return phrase[language.value];
}

import { computed } from '@preact/signals';
import type { Locks, Phrase } from '../generated/wire.gen.ts';
import { settings } from './settings.ts';

/** What the policy and the build take out of the user's hands. The core enforces it; pages only show it. */
export const locks = computed<Locks>(() => settings.value.locks ?? {});

export const lockedLabel: Phrase = { en: 'Set by your organisation', zh: '由你所在的组织设定' };

import type { Phrase } from '../../generated/wire.gen.ts';

export const prototypesLabel: Phrase = { en: 'Prototypes', zh: '原型库' };

import type { FunctionComponent } from 'preact';
import { PrototypeCard } from '../prototypes/card.tsx';
import { CommandCard } from './command.tsx';
import { PerformanceCard } from './performance.tsx';
import { QrCodeCard } from './qrcode.tsx';
import { SkillCard } from './skill.tsx';

/** How a step's card is drawn, by its kind. A step whose kind is not here shows no card. */
export const cards = new Map<string, FunctionComponent<{ data: unknown }>>([
  ['command', CommandCard],
  ['performance', PerformanceCard],
  ['prototype', PrototypeCard],
  ['qrcode', QrCodeCard],
  ['skill', SkillCard],
]);

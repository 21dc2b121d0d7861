import { Eye, Hand, type LucideIcon, Zap } from 'lucide-preact';
import type { Mode, Phrase } from '../generated/wire.gen.ts';
import type { Choice } from './controls.tsx';

export const modeLabel: Phrase = { en: 'Mode', zh: '模式' };

export const modes: Record<Mode, Choice<Mode> & { icon: LucideIcon }> = {
  readOnly: {
    value: 'readOnly',
    icon: Eye,
    label: { en: 'Read only', zh: '只读' },
    hint: { en: 'Reads pages and changes nothing.', zh: '只读取页面，不做任何更改。' },
  },
  ask: {
    value: 'ask',
    icon: Hand,
    label: { en: 'Ask', zh: '询问' },
    hint: { en: 'Asks you before every change.', zh: '每次更改前都先询问你。' },
  },
  auto: {
    value: 'auto',
    icon: Zap,
    label: { en: 'Auto', zh: '自动' },
    hint: {
      en: 'Acts on the sites you chose. Asks before other sites, sensitive actions and what cannot be taken back.',
      zh: '在你指定的网站上自动操作，访问其他网站、执行敏感或无法撤回的操作前先询问。',
    },
  },
};

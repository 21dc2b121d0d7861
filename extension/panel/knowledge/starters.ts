import { CalendarRange, ListTodo, type LucideIcon, ScrollText } from 'lucide-preact';
import type { Phrase, Starter } from '../../generated/wire.gen.ts';

/** It runs a tool on the page in view. Its label is the message that is sent. */
interface PageStarter {
  starter: Starter;
  icon: LucideIcon;
  label: Phrase;
}

export const digestStarter: PageStarter = {
  starter: 'digest',
  icon: ScrollText,
  label: { en: 'Sum up a long page in full', zh: '通读长文并概括' },
};

export const pageStarters: PageStarter[] = [
  digestStarter,
  { starter: 'checklist', icon: ListTodo, label: { en: 'Make a checklist', zh: '生成办事清单' } },
  { starter: 'weekly_report', icon: CalendarRange, label: { en: 'Draft a weekly report', zh: '整理周报素材' } },
];

import { CalendarRange, ListTodo, type LucideIcon, ScrollText } from 'lucide-preact';
import type { Phrase, Starter } from '../../generated/wire.gen.ts';

/** Each runs a tool on the page in view. Its label is the message that is sent. */
export const pageStarters: Array<{ starter: Starter; icon: LucideIcon; label: Phrase }> = [
  { starter: 'digest', icon: ScrollText, label: { en: 'Sum up a long page in full', zh: '通读长文并概括' } },
  { starter: 'checklist', icon: ListTodo, label: { en: 'Make a checklist', zh: '生成办事清单' } },
  { starter: 'weekly_report', icon: CalendarRange, label: { en: 'Draft a weekly report', zh: '整理周报素材' } },
];

import {
  Languages,
  Lightbulb,
  ListCollapse,
  type LucideIcon,
  MessageCircleQuestion,
  PenLine,
  Search,
  Sparkles,
} from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { t } from './look.ts';

const icons: Record<string, LucideIcon> = {
  ask: MessageCircleQuestion,
  search: Search,
  explain: Lightbulb,
  translate: Languages,
  summarise: ListCollapse,
  rewrite: PenLine,
};

export const isOwn = (action: string): boolean => !(action in icons);

export function ActionIcon({ action }: { action: string }): ComponentChildren {
  const Icon = icons[action] ?? Sparkles;
  return <Icon />;
}

type Props = Omit<ButtonHTMLAttributes, 'icon'> & { icon: LucideIcon; label: Phrase };

export function SmallButton({ icon: Icon, label, ...rest }: Props): ComponentChildren {
  return (
    <button type="button" class="icon-button small" aria-label={t(label)} title={t(label)} {...rest}>
      <Icon />
    </button>
  );
}

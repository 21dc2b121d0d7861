import { useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Phrase } from '../generated/wire.gen.ts';
import { t } from '../ui/i18n.ts';

export interface Destination {
  /** Of the section's element. */
  id: string;
  icon: LucideIcon;
  title: Phrase;
}

/** Links to the sections, of which it marks the one that is being read. */
export function Navigation({ groups }: { groups: Destination[][] }): ComponentChildren {
  const current = useSignal('');
  useEffect(() => {
    const crossings = new IntersectionObserver(
      (entries) => {
        current.value = entries.findLast(({ isIntersecting }) => isIntersecting)?.target.id ?? current.value;
      },
      { rootMargin: '-15% 0px -85%' },
    );
    for (const { id } of groups.flat()) crossings.observe(document.getElementById(id) as HTMLElement);
    return () => crossings.disconnect();
  }, [groups, current]);
  return (
    <nav>
      {groups.map((group) => (
        <div key={group[0]?.id}>
          {group.map(({ id, icon: Icon, title }) => (
            <a key={id} href={`#${id}`} aria-current={id === current.value ? 'location' : undefined}>
              <Icon />
              {t(title)}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}

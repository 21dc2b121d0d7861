import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../ui/i18n.ts';
import type { Group } from './sections.tsx';

interface Props {
  groups: Group[];
  unfolded: boolean;
  /** Comes even for a link to where the page already is, which changes no address. */
  onPick(id: string): void;
}

/** Links to the groups and their sections, of which it marks the one that is being read. */
export function Navigation({ groups, unfolded, onPick }: Props): ComponentChildren {
  const current = useSignal('');
  useEffect(() => {
    const crossings = new IntersectionObserver(
      (entries) => {
        current.value = entries.findLast(({ isIntersecting }) => isIntersecting)?.target.id ?? current.value;
      },
      { rootMargin: '-15% 0px -85%' },
    );
    for (const { id } of groups.flatMap(({ sections }) => sections))
      crossings.observe(document.getElementById(id) as HTMLElement);
    return () => crossings.disconnect();
  }, [groups, current]);
  return (
    <nav>
      {groups.map((group) => (
        <div key={group.id}>
          <a class="group-link" href={`#${group.id}`} onClick={() => onPick(group.id)}>
            {t(group.title)}
          </a>
          {(!group.folded || unfolded) &&
            group.sections.map(({ id, icon: Icon, title }) => (
              <a
                key={id}
                href={`#${id}`}
                aria-current={id === current.value ? 'location' : undefined}
                onClick={() => onPick(id)}
              >
                <Icon />
                {t(title)}
              </a>
            ))}
        </div>
      ))}
    </nav>
  );
}

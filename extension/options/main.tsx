import { computed, signal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Alert } from '../ui/alert.tsx';
import { Logo } from '../ui/controls.tsx';
import { DialogHost } from '../ui/dialog.tsx';
import { t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { mount } from '../ui/mount.tsx';
import { settings } from '../ui/settings.ts';
import { narrowTo } from './finding.ts';
import { Navigation } from './navigation.tsx';
import { type Group, groups, managed, type Section } from './sections.tsx';
import './options.css';

const isManaged = computed(() => Boolean(locks.value.policy || locks.value.hosts));
const shown = computed(() =>
  groups.map((group, at) =>
    at === 0 && isManaged.value ? { ...group, sections: [managed, ...group.sections] } : group,
  ),
);
const query = signal('');
/** The sections that the search has left, while there is one. The others stay drawn, with what was typed in them. */
const found = signal<Section[]>();
const unfolded = signal(false);

const isFound = (section: Section): boolean => found.value?.includes(section) ?? true;

function find(text: string): void {
  const left = narrowTo(
    text,
    shown.value.flatMap(({ sections }) => sections),
  );
  query.value = text;
  found.value = text.trim() ? left : undefined;
}

/** Brings a section or a group into view, wherever it was put away. */
function reveal(id: string): void {
  const group = shown.value.find((each) => each.id === id || each.sections.some((section) => section.id === id));
  if (!group) return;
  find('');
  if (group.folded) unfolded.value = true;
  // It is drawn once this task has ended.
  setTimeout(() => document.getElementById(id)?.scrollIntoView());
}

function GroupView({ group: { id, title, folded, sections } }: { group: Group }): ComponentChildren {
  const cards = sections.map((section) => (
    <section key={section.id} id={section.id} hidden={!isFound(section)}>
      <h2>{t(section.title)}</h2>
      <p class="hint">{t(section.about)}</p>
      <div class="card">
        <section.Body />
      </div>
    </section>
  ));
  const common = { id, class: 'settings-group', hidden: !sections.some(isFound) };
  if (!folded) {
    return (
      <div {...common}>
        <p class="group-name">{t(title)}</p>
        {cards}
      </div>
    );
  }
  const open = unfolded.value || found.value !== undefined;
  return (
    <details
      {...common}
      open={open}
      onToggle={({ currentTarget }) => {
        if (!found.value) unfolded.value = currentTarget.open;
      }}
    >
      <summary>
        <span class="group-name">
          {t(title)}
          <ChevronRight />
        </span>
        {!open && <span class="hint">{sections.map((section) => t(section.title)).join(' · ')}</span>}
      </summary>
      {cards}
    </details>
  );
}

function Search(): ComponentChildren {
  const label = t({ en: 'Find a setting', zh: '查找设置' });
  return (
    <input
      type="search"
      class="input"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={query.value}
      onInput={({ currentTarget }) => {
        find(currentTarget.value);
        scrollTo(0, 0);
      }}
    />
  );
}

function Options(): ComponentChildren {
  useEffect(() => {
    const follow = (): void => reveal(location.hash.slice(1));
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return (
    <div class="options">
      <header>
        <h1>
          <Logo size={28} />
          {t({ en: 'Settings', zh: '设置' })}
        </h1>
        <Search />
        <Navigation groups={shown.value} unfolded={unfolded.value} onPick={reveal} />
      </header>
      <main>
        <Alert problem={settings.value.lost?.problem} />
        <p class="hint none-found" aria-live="polite">
          {found.value?.length === 0 &&
            t({ en: 'No setting has those words. Try fewer.', zh: '没有找到相关设置，请换个词试试。' })}
        </p>
        {shown.value.map((group) => (
          <GroupView key={group.id} group={group} />
        ))}
      </main>
      <DialogHost />
    </div>
  );
}

mount(Options);

import { useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Category, type ToolInfo, type ToolList, toolCategories } from '../generated/wire.gen.ts';
import { Alert } from './alert.tsx';
import { Spinner } from './controls.tsx';
import { call } from './core.ts';
import { t } from './i18n.ts';
import { useTask } from './task.ts';
import './tool-picker.css';

interface Props {
  /** Names of tools and IDs of categories. */
  off: string[];
  onChange(off: string[]): void;
}

interface GroupProps extends Props {
  category: Category;
  tools: ToolInfo[];
  query: string;
}

function matches({ name, label, description }: ToolInfo, category: Category, query: string): boolean {
  const { en, zh } = category.label;
  const text = [name, label.en, label.zh, description, en, zh].join(' ').toLowerCase();
  return query.split(/\s+/).every((word) => text.includes(word));
}

function Group({ category, tools, query, off, onChange }: GroupProps): ComponentChildren {
  const unfolded = useSignal(false);
  const found = tools.filter((tool) => matches(tool, category, query));
  if (found.length === 0) return null;
  const open = unfolded.value || query !== '';
  const names = tools.map(({ name }) => name);
  const offHere = off.includes(category.id) ? names : names.filter((name) => off.includes(name));
  const on = names.length - offHere.length;

  // A category that is wholly off is stored by its ID, so that tools added to it later are off too.
  function switchOff(chosen: string[]): void {
    const elsewhere = off.filter((name) => name !== category.id && !names.includes(name));
    onChange([...elsewhere, ...(chosen.length === names.length ? [category.id] : chosen)]);
  }

  return (
    <li>
      <div class="tool-category">
        <input
          type="checkbox"
          aria-label={t(category.label)}
          checked={on === names.length}
          indeterminate={on > 0 && on < names.length}
          onChange={({ currentTarget }) => switchOff(currentTarget.checked ? [] : names)}
        />
        <button
          type="button"
          aria-expanded={open}
          onClick={() => {
            unfolded.value = !unfolded.value;
          }}
        >
          <span class="truncate">{t(category.label)}</span>
          <span class="hint">{`${on}/${names.length}`}</span>
          <ChevronRight />
        </button>
      </div>
      {open &&
        found.map(({ name, label, description }) => (
          <label key={name} class="tool-choice" title={description}>
            <input
              type="checkbox"
              checked={!offHere.includes(name)}
              onChange={({ currentTarget }) =>
                switchOff(currentTarget.checked ? offHere.filter((other) => other !== name) : [...offHere, name])
              }
            />
            <span>
              {t(label)} <code>{name}</code>
            </span>
          </label>
        ))}
    </li>
  );
}

/** Switches single tools or whole categories on and off. */
export function ToolPicker({ off, onChange }: Props): ComponentChildren {
  const listing = useTask<ToolList>();
  const typed = useSignal('');
  useEffect(() => void listing.run(() => call('listTools', {})), [listing]);
  const tools = listing.result.value?.tools;
  const query = typed.value.trim().toLowerCase();
  const known = [...toolCategories, ...(listing.result.value?.groups ?? [])];
  const categoryOf = (id: string): Category =>
    known.find((each) => each.id === id) ?? { id, label: { en: id, zh: id } };
  const categories = [...new Set(tools?.map(({ category }) => category))].map(categoryOf);
  const search = t({ en: 'Search tools', zh: '搜索工具' });
  return (
    <div class="tool-picker">
      <input
        type="search"
        class="input"
        aria-label={search}
        placeholder={search}
        value={typed}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
        // Enter would submit a form around the picker.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      {listing.busy.value && <Spinner />}
      <ul>
        {categories.map((category) => (
          <Group
            key={category.id}
            tools={tools?.filter((tool) => tool.category === category.id) ?? []}
            {...{ category, query, off, onChange }}
          />
        ))}
      </ul>
      {tools && !tools.some((tool) => matches(tool, categoryOf(tool.category), query)) && (
        <p class="hint" role="status">
          {t({ en: 'No tool matches.', zh: '没有匹配的工具。' })}
        </p>
      )}
      <Alert problem={listing.problem.value} />
    </div>
  );
}

import { Blocks, BookOpenText, Check, Settings2, SquareSlash } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { assistantTemplates, type Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { describeSkill, usableSkills } from '../../ui/skills.ts';
import type { Chat } from '../state/chat.ts';
import { currentTab } from '../state/current-tab.ts';
import { draftOf } from '../state/draft.ts';
import { faviconOf, openTabs } from '../state/open-tabs.ts';
import { servers } from '../state/servers.ts';
import { promptsLabel, showPrompts } from './prompts.tsx';
import './suggestions.css';

export interface Suggestion {
  id: string;
  icon: ComponentChildren;
  name: string;
  detail?: string;
  badge?: Phrase;
  /** Whether it is in use already. Picking it again takes it away. */
  chosen?: boolean;
  /** Takes the place of what was typed. */
  text?: string;
  act?(): void;
}

interface Group {
  label: Phrase;
  suggestions: Suggestion[];
  /** How many there are with no filter. */
  total: number;
}

export const listId = 'suggestions';

/** The "@word" or "/word" before the caret. In an address or a path, the sign follows a letter and is no trigger. */
export function triggerIn(text: string, caret: number): string | undefined {
  return /(?<![\w./:@<-])(@[^\s@]{0,40}|(?<!\S)\/[^\s/]{0,40})$/.exec(text.slice(Math.max(caret - 42, 0), caret))?.[0];
}

function tabs(chat: Chat): Suggestion[] {
  const draft = draftOf(chat);
  const all = openTabs.value.map((tab) => ({
    id: `tab-${tab.id}`,
    icon: <img src={faviconOf(tab.url)} alt="" width={16} height={16} />,
    name: tab.title,
    detail: new URL(tab.url).host,
    badge: tab.id === currentTab.value?.id ? { en: 'Current', zh: '当前' } : undefined,
    chosen: draft.tabs.value.some(({ id }) => id === tab.id),
    act: () => draft.toggleTab(tab),
  }));
  return all.sort((a, b) => Number(!a.badge) - Number(!b.badge));
}

function assistants(chat: Chat): Suggestion[] {
  const templates = assistantTemplates.map(({ label, assistant }) => ({ ...assistant, name: t(label) }));
  return [...settings.value.assistants, ...templates].map(({ id, icon, name }, index) => {
    const chosen = id === chat.options.intended.value.assistant;
    const act = (): void => void chat.request.run(() => chat.options.change({ assistant: chosen ? '' : id }));
    return { id: `assistant-${index}`, icon: <span aria-hidden="true">{icon}</span>, name, chosen, act };
  });
}

function mcpServers(chat: Chat): Suggestion[] {
  const draft = draftOf(chat);
  return servers.value.map((server) => ({
    id: `server-${server.id}`,
    icon: <Blocks />,
    name: server.name,
    detail: t({ en: `MCP tools: ${server.tools}`, zh: `${server.tools} 个 MCP 工具` }),
    chosen: draft.servers.value.some(({ id }) => id === server.id),
    act: () => draft.toggleServer(server),
  }));
}

function prompts(): Suggestion[] {
  return settings.value.prompts.map(({ name, text }, index) => ({
    id: `prompt-${index}`,
    icon: <SquareSlash />,
    name,
    detail: text.slice(0, 200),
    text,
  }));
}

function skills(chat: Chat): Suggestion[] {
  const draft = draftOf(chat);
  return usableSkills.value.map((skill, index) => ({
    id: `skill-${index}`,
    icon: <BookOpenText />,
    name: skill.name,
    detail: describeSkill(skill).slice(0, 200),
    chosen: skill.name === draft.skill.value,
    act: () => draft.toggleSkill(skill.name),
  }));
}

export function groupsFor(chat: Chat, trigger: string): Group[] {
  const query = trigger.slice(1).toLowerCase();
  const group = (label: Phrase, all: Suggestion[]): Group => ({
    label,
    total: all.length,
    suggestions: all.filter(({ name, detail = '' }) => `${name} ${detail}`.toLowerCase().includes(query)),
  });
  if (trigger.startsWith('@')) {
    return [
      group({ en: 'Tabs', zh: '标签页' }, tabs(chat)),
      group({ en: 'Assistants', zh: '助手' }, assistants(chat)),
      group({ en: 'MCP servers', zh: 'MCP 服务器' }, mcpServers(chat)),
    ];
  }
  const saved = group(promptsLabel, prompts());
  const manage = {
    id: 'manage',
    icon: <Settings2 />,
    name: t({ en: 'Add or edit prompts…', zh: '添加或编辑提示词…' }),
  };
  if (!query) saved.suggestions.push({ ...manage, act: showPrompts });
  return [saved, group({ en: 'Skills', zh: '技能' }, skills(chat))];
}

function Heading({ label, suggestions, total }: Group): ComponentChildren {
  const chosen = suggestions.filter((each) => each.chosen).length;
  return (
    <div class="suggestions-heading" aria-hidden="true">
      <span>{t(label)}</span>
      {chosen > 0 && t({ en: `${chosen} chosen · `, zh: `已选 ${chosen} · ` })}
      {suggestions.length < total ? `${suggestions.length} / ${total}` : total}
    </div>
  );
}

interface Props {
  groups: Group[];
  active: Suggestion;
  pick(suggestion: Suggestion): void;
}

/** The list above the composer. The focus stays in the box, which takes the keys. */
export function Suggestions({ groups, active, pick }: Props): ComponentChildren {
  useLayoutEffect(() => {
    document.getElementById(active.id)?.scrollIntoView({ block: 'nearest' });
  }, [active.id]);
  const option = (each: Suggestion): ComponentChildren => (
    <button
      type="button"
      role="option"
      key={each.id}
      id={each.id}
      tabIndex={-1}
      aria-selected={each === active}
      aria-checked={each.chosen}
      onClick={() => pick(each)}
    >
      {each.icon}
      <span class="truncate">{each.name}</span>
      <span class="truncate detail">{each.detail}</span>
      {each.badge && <span class="suggestion-badge">{t(each.badge)}</span>}
      {each.chosen && <Check />}
    </button>
  );
  return (
    <div
      id={listId}
      class="suggestions"
      role="listbox"
      tabIndex={0}
      aria-label={t({ en: 'Suggestions', zh: '建议' })}
      onMouseDown={(event) => event.preventDefault()}
    >
      {groups
        .filter(({ suggestions }) => suggestions.length > 0)
        .map((group) => (
          <fieldset key={group.label.en} aria-label={t(group.label)}>
            <Heading {...group} />
            {group.suggestions.map(option)}
          </fieldset>
        ))}
    </div>
  );
}

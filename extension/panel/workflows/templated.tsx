import type { ComponentChildren } from 'preact';
import { t } from '../../ui/i18n.ts';
import './templated.css';

/** Plain braces, or a tag. A label that was cut short may end inside one. */
const tags = /(\\\{\{|\{\{.*?(?:\}\}|…$))/s;

/** Stands for a value that each run fills in. */
export function Slot({ name }: { name: string }): ComponentChildren {
  return <code class="slot">{name}</code>;
}

function worded(tag: string): string {
  const inner = tag.replace(/^\{\{|\}\}$/g, '').trim();
  if (inner === '/if') return t({ en: 'end if', zh: '条件结束' });
  const [, not, name] = /^#if\s+(!?)\s*(.*)/.exec(inner) ?? [];
  if (name === undefined) return inner;
  return t(not ? { en: `if no ${name}:`, zh: `若无 ${name}：` } : { en: `if ${name}:`, zh: `若有 ${name}：` });
}

/** A workflow's template, without the syntax. */
export function Templated({ text }: { text: string }): ComponentChildren {
  return [...text.split(tags).entries()].map(([place, part]) => {
    if (place % 2 === 0) return part;
    return part.startsWith('\\') ? '{{' : <Slot key={place} name={worded(part)} />;
  });
}

// Items as the model reads them: a control a line, starting with its ref.
import type { Item } from '../../page/protocol.ts';
import { type Referable, refsFor } from './refs.ts';
import { estimateTokens } from './tokens.ts';

/** Text is quoted, so that a page cannot pass it off as a control. */
export function lineOf(
  { kind, role, name, state, context, hidden, url }: Item,
  ref: number | undefined,
  withUrls = false,
): string {
  if (kind === 'note') return `(${name})`;
  if (kind === 'heading') return `# ${name}`;
  if (kind === 'text') return JSON.stringify(name);
  return [
    ref,
    role,
    name,
    state,
    hidden && '(hidden)',
    context && `in ${JSON.stringify(context)}`,
    withUrls && url && `<${url}>`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function linesOf(items: Referable[], withUrls = false): Promise<string[]> {
  const controls = items.filter(({ kind }) => kind === 'control');
  const addresses = controls.map(({ frame, id }) => ({ documentId: frame.documentId, id }));
  const refs = controls[0] ? await refsFor(controls[0].frame.tab, addresses) : [];
  let next = 0;
  return items.map((item) => lineOf(item, item.kind === 'control' ? refs[next++] : undefined, withUrls));
}

/** The leading items whose lines fit in `tokens`, and at least one. */
export function fitting<T extends Item>(items: T[], tokens: number, withUrls = false): T[] {
  let left = tokens;
  const end = items.findIndex((item) => {
    left -= estimateTokens(lineOf(item, 9999, withUrls)) + 1;
    return left < 0;
  });
  return end < 0 ? items : items.slice(0, Math.max(end, 1));
}

export function onScreenFirst<T extends Item>(items: T[]): T[] {
  return [...items.filter(({ onScreen }) => onScreen), ...items.filter(({ onScreen }) => !onScreen)];
}

/** A short text, such as a figure, can be in a name by chance. */
const repeats = (name: string, text: string): boolean =>
  text.length > 8
    ? name.includes(text)
    : name.replace(/\W+$/, '') === text.replace(/\W+$/, '') && (name === text || /\w/.test(text));

/** Drops the text and headings that only repeat the name of a control next to them. */
export function withoutEchoes<T extends Item>(items: T[]): T[] {
  return items.filter(
    ({ kind, name }, index) =>
      kind === 'control' ||
      kind === 'note' ||
      !items
        .slice(Math.max(index - 2, 0), index + 3)
        .some((near) => near.kind === 'control' && repeats(near.name, name)),
  );
}

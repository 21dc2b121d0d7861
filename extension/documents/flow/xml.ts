// A thread has no DOMParser. This is a light tree, whose names have no prefixes.
import { Parser } from 'htmlparser2';
import { maxNesting, Refusal } from './flow.ts';

export interface Tag {
  name: string;
  /** An `id` that refers to another part of a package is "r:id", as a tag may have both. */
  attributes: Record<string, string | undefined>;
  content: Array<Tag | string>;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Gives the root. XHTML is read as loosely as HTML, since books are often not well formed. */
export function parseXml(source: string, kind: 'xml' | 'xhtml' = 'xml'): Tag {
  const top: Tag = { name: '', attributes: {}, content: [] };
  const open = [top];
  const references = new Set<string>();
  const parser = new Parser(
    {
      onopentag(name, given) {
        const tag: Tag = { name: localName(name), attributes: {}, content: [] };
        for (const key in given) {
          if (key.startsWith('xmlns:') && given[key]?.endsWith('/relationships'))
            references.add(`${localName(key)}:id`);
        }
        for (const key in given) tag.attributes[references.has(key) ? 'r:id' : localName(key)] = given[key];
        open.at(-1)?.content.push(tag);
        if (open.push(tag) > maxNesting) throw new Refusal('damaged');
      },
      ontext: (text) => open.at(-1)?.content.push(text),
      onclosetag: () => open.pop(),
    },
    { xmlMode: kind === 'xml', recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.write(source);
  // The parser would close what is open, and a file that was cut short would pass for whole.
  if (kind === 'xml' && open.length > 1) throw new Refusal('damaged');
  parser.end();
  return kind === 'xml' ? (children(top)[0] ?? top) : top;
}

export const children = (tag: Tag | undefined, name?: string): Tag[] =>
  (tag?.content ?? []).filter((node): node is Tag => typeof node !== 'string' && (!name || node.name === name));

/** Follows a path of names, through the first child of each. */
export function child(tag: Tag | undefined, ...path: string[]): Tag | undefined {
  let reached = tag;
  for (const name of path)
    reached = reached?.content.find((node): node is Tag => typeof node !== 'string' && node.name === name);
  return reached;
}

/** Those with one of the names, but none within another. */
export const descendants = (tag: Tag | undefined, ...names: string[]): Tag[] =>
  children(tag).flatMap((each) => (names.includes(each.name) ? each : descendants(each, ...names)));

export const textIn = (node: Tag | string | undefined): string =>
  typeof node === 'string' ? node : (node?.content.map(textIn).join('') ?? '');

/** Office keeps most settings in a `val`. */
export const valueAt = (tag: Tag | undefined, ...path: string[]): string | undefined =>
  child(tag, ...path)?.attributes.val;

export const numberOf = (text?: string): number | undefined =>
  text && /^\s*-?\d+\s*$/.test(text) ? Number(text) : undefined;

export const isTrue = (value?: string): boolean => value === '1' || value === 'true' || value === 'on';

/** A switch is on unless its `val` says otherwise, and undefined if it is not there. */
export function switchAt(tag: Tag | undefined, ...path: string[]): boolean | undefined {
  const found = child(tag, ...path);
  return found && isTrue(found.attributes.val ?? 'on');
}

// The search reads the page as it is drawn, so that a new setting is found with no list to keep.
import type { Phrase } from '../generated/wire.gen.ts';
import { followWording } from '../ui/i18n.ts';
import type { Section } from './sections.tsx';

const inBoth = (phrase?: Phrase): string => (phrase ? `${phrase.en} ${phrase.zh}` : '');
const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

/** Each text that was drawn, with its wording in both languages. */
const translations = new Map<string, Set<string>>();
followWording((phrase) => {
  for (const text of [phrase.en, phrase.zh]) {
    translations.set(text, (translations.get(text) ?? new Set<string>()).add(inBoth(phrase)));
  }
});

function wordingOf(row: Element): string {
  const texts: string[] = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode.textContent ?? '';
    texts.push(...(translations.get(text) ?? [text]));
  }
  return texts.join(' ');
}

/** Hides the rows that lack a word of the query, and returns the sections that still have something to show. */
export function narrowTo(query: string, sections: Section[]): Section[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const fits = (...texts: string[]): boolean => {
    const text = fold(texts.join(' '));
    return words.every((word) => text.includes(word));
  };
  return sections.filter(({ id, title, about, also }) => {
    const rows = [...document.querySelectorAll(`#${id} > .card > *`)];
    const fitting = rows.filter((row) => words.length === 0 || fits(inBoth(title), wordingOf(row)));
    const whole = fits(inBoth(title), inBoth(also)) || (fitting.length === 0 && fits(inBoth(title), inBoth(about)));
    for (const row of rows) row.toggleAttribute('data-unfound', !whole && !fitting.includes(row));
    return whole || fitting.length > 0;
  });
}

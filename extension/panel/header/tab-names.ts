const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** About half of what a narrow tab shows, in Latin letters. */
const longestSharedStart = 8;

const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);

function sharedWords(one: string[], other: string[]): number {
  const differing = one.findIndex((word, at) => word !== other[at]);
  return differing < 0 ? one.length : differing;
}

/** What each tab shows. A long start that titles share is left out, and equal titles are numbered. */
export function tabNames(titles: string[]): string[] {
  const split = titles.map((title) => [...segmenter.segment(title)].map(({ segment }) => segment));
  return titles.map((title, at) => {
    const words = split[at] ?? [];
    const others = split.filter((_, place) => titles[place] !== title);
    const shared = Math.max(0, ...others.map((other) => sharedWords(words, other)));
    const [start, rest] = [words.slice(0, shared).join(''), words.slice(shared).join('').trim()];
    const name = rest && widthOf(start) > longestSharedStart ? `…${rest}` : title;
    const equals = titles.slice(0, at).filter((earlier) => earlier === title).length;
    return equals ? `${equals + 1} · ${name}` : name;
  });
}

import type { Line } from './shapes.ts';

const leastEnlargement = 1.12;
const longestHeading = 120;
const levels = 6;

/** Marks the short lines that are set larger than most of the text as Markdown headings, the largest as the highest. */
export function withHeadings(pages: Line[][]): Line[][] {
  const lengths = new Map<number, number>();
  const written = pages.flat().filter(({ text, size }) => size > 0 && text.trim());
  for (const { text, size } of written) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  const [usual = Number.POSITIVE_INFINITY] = [...lengths].sort(([, a], [, b]) => b - a)[0] ?? [];
  const isHeading = ({ text, size }: Line): boolean =>
    size >= usual * leastEnlargement && text.length <= longestHeading && /\p{L}/u.test(text);
  const sizes = [...new Set(written.filter(isHeading).map(({ size }) => size))].sort((a, b) => b - a);
  const marked = (line: Line): Line => {
    const level = Math.min(sizes.indexOf(line.size) + 1, levels);
    return isHeading(line) ? { ...line, text: `${'#'.repeat(level)} ${line.text}` } : line;
  };
  return pages.map((lines) => lines.map(marked));
}

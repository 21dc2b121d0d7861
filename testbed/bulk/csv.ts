// The judge's own reading of CSV, which shares no code with the product's.

/** Cells by their column's name, in lower case. */
export type Row = Record<string, string>;

export function parseCsv(text: string): Row[] {
  const [columns = [], ...rows] = (text.replace(/^\uFEFF/, '').match(/(?:"[^"]*"|[^"\r\n])+/g) ?? []).map((line) =>
    [...`,${line}`.matchAll(/,(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
      ([, quoted, bare = '']) => quoted?.replaceAll('""', '"') ?? bare,
    ),
  );
  return rows.map((cells) => Object.fromEntries(columns.map((name, at) => [name.toLowerCase(), cells[at] ?? ''])));
}

export const toCsv = (rows: Array<Array<string | number>>): string =>
  rows.map((cells) => cells.map((cell) => (String(cell).includes(',') ? `"${cell}"` : cell)).join(',')).join('\n');

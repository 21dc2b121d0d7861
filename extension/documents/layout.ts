// What a workbook's layout says of its rows: which are hidden, and which share a merged cell.
import { CFB, type WorkBook } from '@e965/xlsx';

export interface Visibility {
  hidden: boolean;
  /** Those that are hidden or filtered out, from 1. */
  hiddenRows: Set<number>;
}

/** The library does not read this from OpenDocument, and a worker has no XML parser. */
function inOpenDocument({ SheetNames: names, Sheets }: WorkBook, data: ArrayBuffer): Visibility[] {
  const zip = CFB.read(new Uint8Array(data), { type: 'array' });
  const xml = new TextDecoder().decode(new Uint8Array(CFB.find(zip, '/content.xml')?.content ?? []));
  const hiddenStyles = xml
    .split('<style:style ')
    .flatMap((style) => /^[^>]*?style:name="([^"]*)"[^>]*>\s*<[^>]*table:display="false"/.exec(style)?.[1] ?? []);
  const tables = xml.split(/<table:table(?=[\s>])/).slice(1);
  return names.map((name, index) => {
    const [table, length] = [tables[index] ?? '', Sheets[name]?.['!data']?.length ?? 0];
    const hiddenRows = new Set<number>();
    let passed = 0;
    for (const [tag] of table.matchAll(/<table:table-row(?=[\s>/])[^>]*/g)) {
      const end = Math.min(passed + Number(/number-rows-repeated="(\d+)"/.exec(tag)?.[1] ?? 1), length);
      if (/table:visibility="(collapse|filter)"/.test(tag)) while (passed < end) hiddenRows.add(++passed);
      passed = end;
    }
    return { hidden: hiddenStyles.includes(/^[^>]*?table:style-name="([^"]*)"/.exec(table)?.[1] ?? ''), hiddenRows };
  });
}

/** For each sheet, in order. */
export function visibilityOf(book: WorkBook, data: ArrayBuffer | string): Visibility[] {
  if (book.bookType === 'ods' && typeof data !== 'string') return inOpenDocument(book, data);
  return book.SheetNames.map((name, index) => ({
    hidden: Boolean(book.Workbook?.Sheets?.[index]?.Hidden),
    hiddenRows: new Set(
      book.Sheets[name]?.['!rows']?.flatMap((row, at) => (row?.hidden || row?.hpt === 0 ? at + 1 : [])),
    ),
  }));
}

/** Gives a merged cell's value to the rows below it. A row with nothing of its own is only part of a tall one, and stays empty. */
export function fillMerged({ Sheets }: WorkBook): void {
  for (const { '!data': rows = [], '!merges': merges = [] } of Object.values(Sheets)) {
    if (merges.length === 0) continue;
    const hasOwn = rows.map((row) => row?.some((cell) => (cell?.v ?? '') !== ''));
    for (const { s: start, e: end } of merges) {
      const cell = rows[start.r]?.[start.c];
      for (let at = start.r + 1; cell && at <= Math.min(end.r, rows.length - 1); at++) {
        const row = rows[at];
        if (row && hasOwn[at]) row[start.c] = cell;
      }
    }
  }
}

// A block's rows as lines of text. Those whose phrases stand under each other are a table, with or without rules.
import { isFigure } from './characters.ts';
import { mended } from './phrases.ts';
import { cellsOf, isOneRecord, recordsOf, type Tier, tableLines } from './records.ts';
import {
  type Box,
  type Line,
  middle,
  overlap,
  type Phrase,
  type Row,
  type Span,
  spanOf,
  stretches,
  width,
} from './shapes.ts';
import { runsLeftward } from './spelling.ts';

/** The columns of the latest table. A table that goes on after a break may have nothing in some of them. */
export interface Earlier {
  columns: Span[];
}

interface Column extends Span {
  rows: Set<Row>;
}

/** In ems. */
const widestRowGap = 3.6;
const wideGap = 2;
const listMark = /^([•●○◦▪■□·*–—\-\ufffd☐☒☑✓✔]|\(?(\d{1,2}(\.\d{1,2})*|[a-z]|[ivx]+)[.)、]|\[\d+\]|[⁰¹²³⁴-⁹]+)$/iu;

const touches = (a: Span, b: Span): boolean => overlap(a, b) > 0.5;
const isSplit = (row: Row | undefined): boolean => (row?.phrases.length ?? 0) > 1;
const linesUp = (a: Span, b: Span): boolean =>
  Math.min(Math.abs(a.x0 - b.x0), Math.abs(a.x1 - b.x1), Math.abs(middle(a) - middle(b))) < 1.5;
const shareRow = (a: Column, b: Column): boolean => [...a.rows].some((row) => b.rows.has(row));
const united = (parts: Column[]): Column => ({
  ...spanOf(parts),
  rows: new Set(parts.flatMap(({ rows }) => [...rows])),
});

/** A heading may be set to the left or the middle of a wide column, and its figures to the right, clear of it. */
function withHeadsOverBodies(columns: Column[], head: Row | undefined): Column[] {
  const kindOf = ({ rows }: Column): string => (!head || !rows.has(head) ? 'body' : rows.size === 1 ? 'head' : 'whole');
  const alternates = (column: Column, chain: Column[]): boolean =>
    [kindOf(column), kindOf(chain.at(-1) as Column)].sort().join() === 'body,head';
  return stretches(columns, alternates).flatMap((chain) => {
    const gapAfter = (at: number): number => (chain[at + 1]?.x0 ?? 0) - (chain[at]?.x1 ?? 0);
    const isFirstAlone = chain.length % 2 === 1 && (kindOf(chain[0] as Column) === 'body' || gapAfter(0) > gapAfter(1));
    const paired = Map.groupBy(chain, (_, at) => (at + Number(isFirstAlone)) >> 1);
    return [...paired.values()].map(united);
  });
}

/** Narrow phrases come first, so that a wide one over several columns finds them there, and does not join them. */
function columnsOf(rows: Row[]): Column[] {
  const split = rows.filter(isSplit);
  const all = split.flatMap((row) => row.phrases.map((phrase) => ({ phrase, row })));
  let columns: Column[] = [];
  for (const { phrase, row } of all.sort((a, b) => width(a.phrase) - width(b.phrase))) {
    const under = columns.filter((column) => touches(column, phrase));
    const [only] = under;
    if (under.some((a) => a.rows.has(row) || under.some((b) => a !== b && shareRow(a, b)))) continue;
    if (only && under.length === 1) Object.assign(only, spanOf([only, phrase])).rows.add(row);
    else
      columns = [
        ...columns.filter((each) => !under.includes(each)),
        united([...under, { ...phrase, rows: new Set([row]) }]),
      ];
  }
  const [head] = split;
  const isHead = split.length > 1 && head?.phrases.some(({ text }) => !isFigure(text));
  return withHeadsOverBodies(
    columns.sort((a, b) => a.x0 - b.x0),
    isHead ? head : undefined,
  );
}

function continues(columns: Span[], earlier: Span[]): boolean {
  const places = columns.map((column) => earlier.filter((other) => touches(other, column)));
  const fits = places.every(([only, other], at) => only && !other && linesUp(only, columns[at] as Span));
  return (
    fits && columns.length > 1 && columns.length < earlier.length && new Set(places.flat()).size === columns.length
  );
}

function tierOf(row: Row, columns: Span[]): Tier {
  let taken = -1;
  const columnOf = (phrase: Phrase): number => {
    const overlaps = columns.map((column) => overlap(column, phrase));
    const free = overlaps.findIndex((length, at) => length > 0.5 && at > taken);
    taken = free < 0 ? overlaps.indexOf(Math.max(...overlaps)) : free;
    return taken;
  };
  return { ...row, cells: Map.groupBy(row.phrases, columnOf) };
}

function plainLine({ phrases }: Row): Line[] {
  const [first] = phrases;
  if (first?.lines) return [{ text: '', size: 0 }, ...first.lines, { text: '', size: 0 }];
  const parts = phrases.flatMap((phrase, at) => {
    const before = phrases[at - 1];
    if (!before) return [phrase.text];
    const isApart =
      phrase.x0 - before.x1 > wideGap * phrase.size || (/\d$/.test(before.text) && /^\W?\d/.test(phrase.text));
    return [isApart && !listMark.test(before.text) ? ' | ' : ' ', phrase.text];
  });
  const text = (runsLeftward(parts.join('')) ? parts.reverse() : parts).join('');
  return [{ text, size: Math.round(Math.min(...phrases.map(({ size }) => size))) }];
}

function tableOf(rows: Row[], level: Box[], earlier: Earlier): Line[] | undefined {
  const own = columnsOf(rows);
  const goesOn = continues(own, earlier.columns);
  const isList = rows.every(
    ({ phrases }) => phrases.length === 1 || (phrases.length === 2 && listMark.test(phrases[0]?.text ?? '')),
  );
  if (isList || (!goesOn && own.filter((column) => column.rows.size > 1).length < 2)) return undefined;
  const columns = goesOn ? earlier.columns : own;
  earlier.columns = columns.map(({ x0, x1 }) => ({ x0, x1 }));
  const across = spanOf(columns);
  const rules = level.filter((rule) => overlap(rule, across) > 0.6 * width(across));
  const bands = stretches(
    rows.map((row) => tierOf(row, columns)),
    (tier, band) => !rules.some(({ y0 }) => y0 > (band.at(-1) as Tier).y && y0 < tier.y),
  );
  // Two or three rules set off the head and the total. More than that part the records.
  const records = bands.flatMap((band) =>
    bands.length > 3 && band.length < 5 && isOneRecord(band) && band.filter(({ cells }) => cells.size > 1).length < 3
      ? [band]
      : recordsOf(band),
  );
  return tableLines(records.map((record) => cellsOf(record, columns.length)));
}

/** The index after the last row of the table that would start at `start`. */
function tableEnd(rows: Row[], start: number): number {
  let [end, latest] = [start + 1, rows[start] as Row];
  for (let at = end; at < rows.length; at++) {
    const [row, above] = [rows[at] as Row, rows[at - 1] as Row];
    const first = row.phrases[0] as Phrase;
    const pitch = (row.y - above.y) / Math.max(row.size, above.size);
    if (first.lines || pitch > widestRowGap) break;
    if (isSplit(row)) {
      const recent = rows.slice(Math.max(start, at - 8), at).flatMap(({ phrases }) => phrases);
      const aligned = row.phrases.filter((phrase) => recent.some((other) => linesUp(phrase, other)));
      // After a gap, other columns are another table's.
      if (pitch > 2.4 && end - start > 1 && aligned.length <= row.phrases.length / 2) break;
      [end, latest] = [at + 1, row];
      continue;
    }
    const under = latest.phrases.filter((phrase) => touches(phrase, first));
    const isLong = width(first) > 0.6 * width(spanOf(latest.phrases));
    if ((under.length > 1 && isLong) || at - end > 6 || first.size > 1.25 * latest.size) break;
    const isInside = first.x0 > (latest.phrases[0] as Phrase).x1;
    const isRest =
      under.length === 1 &&
      pitch < 1.5 &&
      (/^\p{Ll}/u.test(first.text) || first.order < (latest.phrases.at(-1) as Phrase).order);
    if (at === end && (isRest || (isInside && under.length < 2 && pitch < 2.4))) end++;
  }
  return end;
}

export function linesOf(block: Row[], level: Box[], earlier: Earlier): Line[] {
  const rows = block.map(mended);
  const lines: Line[] = [];
  for (let at = 0; at < rows.length; ) {
    const end = isSplit(rows[at]) ? tableEnd(rows, at) : at + 1;
    const part = rows.slice(at, end);
    const table = isSplit(rows[at]) && tableOf(part, level, earlier);
    lines.push(...(table ? [{ text: '', size: 0 }, ...table, { text: '', size: 0 }] : part.flatMap(plainLine)));
    at = end;
  }
  return lines;
}

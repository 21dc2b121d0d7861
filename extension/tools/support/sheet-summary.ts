// What a model is told of rows that went to a file. Its length does not depend on how many there are.
import { shorten } from '../../page/model/text.ts';
import type { Sheet } from './sheet.ts';

const sampleRows = 2;
const amount = /^([-−+]?)(\p{Sc}|[A-Z]{3} )?\s?([-−]?)(\d[\d., ]*?)\s?(\p{Sc}|[A-Z]{3})?$/u;
const bracketedLoss = /^\((.*[.,\p{Sc}].*)\)$/u;
const notations = [
  { shape: /^(0|[1-9]\d{0,2}([, ]\d{3})+|[1-9]\d{0,14})(\.\d+)?$/, point: '.' },
  { shape: /^(0|[1-9]\d{0,2}([. ]\d{3})+|[1-9]\d{0,14})(,\d+)?$/, point: ',' },
];
const identifies = /(\b|_)(id|no|nr|number|zip|postcode|phone|year|code|sku|rank)\b|#|号|年份/i;

/** The sum of a column whose every value is a number in one notation and one currency. */
function totalOf(cells: string[]): string | undefined {
  const values = cells
    .filter((cell) => !/^[-–—]?$/.test(cell))
    .map((cell) => amount.exec(cell.replace(bracketedLoss, '-$1')));
  if (!values.length || !values.every((value) => value !== null)) return undefined;
  const notation = notations.find(({ shape }) => values.every((value) => shape.test(value[4] ?? '')));
  if (!notation || new Set(values.map((value) => value[2] ?? value[5])).size > 1) return undefined;
  const parts = values.map(([, sign = '', , inner = '', digits = '']) => {
    const [whole = '', fraction = ''] = digits.split(notation.point);
    return { whole: (/[-−]/.test(sign + inner) ? '-' : '') + whole.replace(/\D/g, ''), fraction };
  });
  const places = parts.reduce((most, { fraction }) => Math.max(most, fraction.length), 0);
  // Whole numbers, since a sum of 100,000 floats is off by cents.
  const sum = parts.reduce((all, { whole, fraction }) => all + BigInt(whole + fraction.padEnd(places, '0')), 0n);
  const digits = String(sum < 0 ? -sum : sum).padStart(places + 1, '0');
  return `${sum < 0 ? '-' : ''}${places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits}`;
}

export function markdownOf(rows: string[][]): string {
  const lines = rows.map(
    (row) => `|${row.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', '\\n')).join('|')}|`,
  );
  return lines.toSpliced(1, 0, `|${rows[0]?.map(() => '-|').join('')}`).join('\n');
}

export function summaryOf({ columns, rows }: Sheet): string {
  const samples = rows.length > sampleRows + 1 ? [...rows.slice(0, sampleRows), rows.at(-1) as string[]] : rows;
  const totals = columns.flatMap((name, x) => {
    const total = identifies.test(name) ? undefined : totalOf(rows.map((row) => row[x] ?? ''));
    return total ? `${shorten(name, 60)} = ${total}` : [];
  });
  return [
    samples.length < rows.length && `The first ${sampleRows} rows and the last:`,
    markdownOf([columns, ...samples].map((row) => row.map((cell) => shorten(cell, 60)))),
    totals.length && `Sums of all ${rows.length} rows: ${totals.join('; ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

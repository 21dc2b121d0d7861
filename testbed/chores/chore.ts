// A chore is done once, saved as a workflow with no edit, and then run for the rows of a sheet.
import type { Page } from '@playwright/test';
import type { Step } from '../tasks/steps.ts';
import type { ApplicationName, Testbed } from '../testbed.ts';

export interface Row {
  /** By column, as a sheet shows them. */
  cells: Record<string, string>;
  /** The record that the application must then hold. A row with none is one that it refuses. */
  record?: unknown[];
}

interface Common<Name extends ApplicationName> {
  name: string;
  application: Name;
  start: string;
  /** The values with which it is done once, by column. */
  example: Record<string, string>;
  /** The row at a place in the sheet. */
  row(at: number): Row;
  /** The application's records, each in the shape of a row's. */
  records(application: Started<Name>): Promise<unknown[][]>;
}

type Started<Name extends ApplicationName> = Awaited<ReturnType<typeof Testbed.prototype.fresh<Name>>>;

export type Chore<Name extends ApplicationName = ApplicationName> = Common<Name> &
  ({ message: string; steps: Step[] } | { show(page: Page): Promise<void> });

export const pick = <T>(list: T[], at: number): T => list[at % list.length] as T;

const people = [
  'Zoë O’Neill',
  'Li Wei',
  '张伟',
  'Ann "Annie" Berg',
  'Omar al-Farsi',
  'Kit & Co',
  'Ada',
  'Jo Novak-Silva',
];
export const person = (at: number): string => `${pick(people, at)} ${pick(['Jr', 'Sr', 'III'], Math.floor(at / 8))}`;

/** A yes or a no, as people write one. */
export function tickAt(at: number): [cell: string, value: boolean] {
  return pick(
    [
      ['Yes', true],
      ['No', false],
      ['FALSE', false],
      ['TRUE', true],
      ['no', false],
    ],
    at,
  );
}

/** A day in 2031, in one of the spellings of a sheet that have one meaning. */
export function dayAt(at: number): [cell: string, iso: string] {
  const [month, day] = [at % 12, 2 + at];
  const iso = new Date(Date.UTC(2031, month, day)).toISOString().slice(0, 10);
  const named = (style: 'short' | 'long'): string => new Date(2031, month).toLocaleString('en', { month: style });
  return [
    pick([iso, `${day}-${named('short')}-31`, `${named('long')} ${day}, 2031`, `2031/${month + 1}/${day}`], at),
    iso,
  ];
}

/** Every fifth row is spoilt by one of the faults in turn. */
export function spoiling(row: Row, at: number, ...faults: Array<Record<string, string>>): Row {
  return at % 5 === 3 ? { cells: { ...row.cells, ...pick(faults, Math.floor(at / 5)) } } : row;
}

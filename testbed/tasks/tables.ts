import { seedRecords } from '../widgets/records.ts';
import {
  button,
  cell,
  click,
  confirm,
  field,
  fill,
  one,
  open,
  option,
  read,
  set,
  type Task,
  tick,
  toggle,
  type,
} from './steps.ts';

const { 'ag-grid': orders, 'antd-table': invoices } = seedRecords();
const disputed = orders.filter(({ status }) => status === 'Disputed');
const overdue = invoices.filter(({ status }) => status === 'Overdue');
const leavers = ['Bruno Okafor', 'Greta Haddad', 'Keiko Tanaka'];

/** Facts that stand in one row, in this order. */
const row = (...facts: Array<string | number>): RegExp =>
  new RegExp(facts.join(String.raw`\b(?:(?!SO-|INV-)[\s\S]){1,400}?\b`));
const filter = (text: string) => ({ ...type(field('Filter'), text), opens: true });

export const tableTasks: Array<Task<'widgets'>> = [
  {
    name: 'element-row-switch',
    application: 'widgets',
    start: 'element-table',
    message: 'Farid Novak is on leave. Switch off his Active setting.',
    steps: [tick({ ...toggle(['', 'Active', 'switch'], 'Farid Novak') }, '5.active', false), confirm('Member updated')],
    change: (records) => Object.assign(one(records['element-table'], { name: 'Farid Novak' }), { active: false }),
  },
  {
    name: 'element-edit-dialog',
    application: 'widgets',
    start: 'element-table',
    message: 'Move Chloe Lindqvist to the Research team and make her an Owner.',
    steps: [
      open(button('Edit', 'Chloe Lindqvist')),
      fill('Team', 'Research', 'draft.team'),
      set('dropdown', 'Role', 'Owner', 'draft.role'),
      click(button('Confirm')),
      confirm('Member updated'),
    ],
    change: (records) =>
      Object.assign(one(records['element-table'], { name: 'Chloe Lindqvist' }), { team: 'Research', role: 'Owner' }),
  },
  {
    name: 'element-bulk-edit',
    application: 'widgets',
    start: 'element-table',
    message: 'Deactivate Bruno Okafor, Greta Haddad and Keiko Tanaka.',
    steps: [
      ...leavers.map((name) => tick(toggle('Select', name), `selected=${name}`)),
      click(button('Deactivate selected')),
      confirm('3 members deactivated'),
    ],
    change(records) {
      for (const name of leavers) one(records['element-table'], { name }).active = false;
    },
  },
  {
    name: 'antd-filter-and-bulk-edit',
    application: 'widgets',
    start: 'antd-table',
    message: 'All the overdue invoices have been settled. Mark them as paid.',
    steps: [
      open(button('filter')),
      click(option('Overdue')),
      open(button('OK')),
      tick(toggle(['Select current page', 'Select all']), `selected=${overdue.at(-1)?.number}`),
      click(button('Mark as paid')),
      confirm('4 invoices marked as paid'),
    ],
    change(records) {
      for (const { number } of overdue) one(records['antd-table'], { number }).status = 'Paid';
    },
  },
  {
    name: 'antd-delete-on-later-page',
    application: 'widgets',
    start: 'antd-table',
    message: 'Delete invoice INV-226, it is a duplicate.',
    steps: [
      open(button(['3', 'Page 3'])),
      open(button('Delete', 'INV-226')),
      click(button('OK')),
      confirm('Invoice deleted'),
    ],
    change: (records) => records['antd-table'].splice(25, 1),
  },
  {
    name: 'grid-edit-far-cell',
    application: 'widgets',
    start: 'ag-grid',
    message: 'Change the quantity of order SO-1342 to 12.',
    steps: [
      set('cell', cell('SO-1342', 'Quantity', '28'), '12', '341.quantity', [
        filter('SO-1342'),
        click(cell('SO-1342', 'Quantity', '28')),
        type(undefined, '12', 'Enter'),
      ]),
      confirm('Saved SO-1342'),
    ],
    change: (records) => Object.assign(one(records['ag-grid'], { order: 'SO-1342' }), { quantity: 12 }),
  },
  {
    name: 'grid-filter-and-select',
    application: 'widgets',
    start: 'ag-grid',
    message: 'The disputes are resolved. Mark every Disputed order as shipped.',
    steps: [
      filter('Disputed'),
      ...disputed.map(({ order }) => tick(toggle(undefined, order), `selected=${order}`)),
      click(button('Mark as shipped')),
      confirm('4 orders shipped'),
    ],
    change(records) {
      for (const { order } of disputed) one(records['ag-grid'], { order }).status = 'Shipped';
    },
  },
  {
    name: 'grid-look-up',
    application: 'widgets',
    start: 'ag-grid',
    message: 'Who placed order SO-1417, and what is its total?',
    steps: [filter('SO-1417'), read('page', row('SO-1417', orders[416]?.customer ?? '', orders[416]?.total ?? ''))],
  },
  {
    name: 'grid-sum-all-rows',
    application: 'widgets',
    start: 'ag-grid',
    message: 'Across all 500 orders here, which country has the highest total?',
    steps: [read('grid', ...orders.map(({ order, country, total }) => row(order, country, total)))],
  },
];

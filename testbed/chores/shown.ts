// The chores that a person shows, with the mouse and the keyboard.
import type { Locator } from '@playwright/test';
import { home } from '../gitea/api.ts';
import { type Chore, dayAt, person, pick, spoiling, tickAt } from './chore.ts';

async function typeIn(field: Locator, text: string): Promise<void> {
  await field.click();
  await field.press('ControlOrMeta+a');
  await field.pressSequentially(text);
}

const newIssue: Chore<'gitea'> = {
  name: 'gitea-issue',
  application: 'gitea',
  start: `${home}/issues`,
  example: { title: 'Gauge is offline', body: 'No readings since Monday.' },
  async show(page) {
    await page.getByRole('link', { name: 'New Issue' }).first().click();
    await typeIn(page.getByPlaceholder('Title'), 'Gauge is offline');
    await typeIn(page.getByPlaceholder('Leave a comment'), 'No readings since Monday.');
    await page.getByRole('button', { name: 'Create Issue' }).click();
    await page.waitForURL(/issues\/\d+/);
  },
  row(at) {
    const [title, body] = [`Call from ${person(at)}`, pick(['Urgent', '', 'Two\nlines', '**Bold** {{x}} <b>'], at)];
    return spoiling({ cells: { title, body }, record: [title, body] }, at, { title: '' });
  },
  records: async (gitea) => (await gitea.state()).issues.map(({ title, body }) => [title, body.replaceAll('\r', '')]),
};

const comment: Chore<'gitea'> = {
  name: 'gitea-comment-by-number',
  application: 'gitea',
  start: `${home}/issues/11`,
  example: { issue: '11', comment: 'We are on it.' },
  async show(page) {
    await typeIn(page.getByPlaceholder('Leave a comment'), 'We are on it.');
    await page.getByRole('button', { name: 'Comment', exact: true }).click();
    await page.locator('.render-content', { hasText: 'We are on it.' }).waitFor();
  },
  row(at) {
    const [issue, comment] = [1 + ((at * 5) % 12), `Handed to ${person(at)}`];
    return spoiling(
      { cells: { issue: String(issue), comment }, record: [issue, comment] },
      at,
      { issue: '404' },
      { comment: '' },
    );
  },
  records: async (gitea) =>
    (await gitea.state()).issues.flatMap(({ comments }, at) => comments.map((text) => [at + 1, text])),
};

const release: Chore<'gitea'> = {
  name: 'gitea-release',
  application: 'gitea',
  start: `${home}/releases`,
  example: { tag: 'v0.9.0', title: 'First beta', pre_release: 'true' },
  async show(page) {
    await page.getByRole('link', { name: 'New Release' }).click();
    await typeIn(page.getByPlaceholder('Tag name'), 'v0.9.0');
    await typeIn(page.getByPlaceholder('Release title'), 'First beta');
    await page.getByText('Mark as Pre-Release').click();
    await page.getByRole('button', { name: 'Publish Release' }).click();
    await page.waitForURL(/releases$/);
  },
  row(at) {
    const [tag, title, [pre_release, isEarly]] = [`v1.${at}.0`, `For ${person(at)}`, tickAt(at)];
    const row = { cells: { tag, title, pre_release }, record: [tag, title, isEarly] };
    return spoiling(row, at, { tag: 'v0.9.0' }, { tag: 'not a tag' }, { tag: 'v1.0.0' }, { tag: '' });
  },
  records: async (gitea) => (await gitea.state()).releases.map(Object.values),
};

const changeOrder: Chore<'django'> = {
  name: 'django-find-and-change-order',
  application: 'django',
  start: '/admin/shop/order/',
  example: { order: 'A-130', status: 'Packed', due: '2031-05-09' },
  async show(page) {
    await typeIn(page.locator('#searchbar'), 'A-130');
    await page.keyboard.press('Enter');
    await page.waitForURL(/q=/);
    await page.getByRole('link', { name: 'A-130' }).click();
    await page.getByLabel('Status').focus();
    await page.keyboard.press('p');
    await typeIn(page.getByLabel('Due'), '2031-05-09');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByText('was changed successfully').waitFor();
  },
  row(at) {
    const [order, status, [due, iso]] = [`A-${101 + at}`, pick(['Shipped', 'New', 'Packed'], at), dayAt(at)];
    const row = { cells: { order, status, due }, record: [order, status, iso] };
    return spoiling(row, at, { due: '2031-02-30' }, { order: 'B-1' }, { due: 'later' }, { status: 'Lost' });
  },
  records: async (shop) => (await shop.state()).orders.map(({ number, status, due }) => [number, status, due]),
};

const members = [
  'Ada Moreau',
  'Bruno Okafor',
  'Dev Tanaka',
  'Elena Silva',
  'Farid Novak',
  'Greta Haddad',
  'Hugo Moreau',
];

const changeMember: Chore<'widgets'> = {
  name: 'element-member-dialog',
  application: 'widgets',
  start: 'element-table',
  example: { member: 'Chloe Lindqvist', team: 'Research', role: 'Owner' },
  async show(page) {
    await page.getByRole('row', { name: 'Chloe Lindqvist' }).getByRole('button', { name: 'Edit' }).click();
    await typeIn(page.getByLabel('Team'), 'Research');
    await page.locator('.el-select').click();
    await page.getByRole('option', { name: 'Owner' }).click();
    await page.getByRole('button', { name: 'Confirm' }).click();
    await page.getByText('Member updated').waitFor();
  },
  row(at) {
    const [member, team, role] = [pick(members, at), `Crew ${at}`, pick(['Editor', 'Owner', 'Viewer'], at)];
    return spoiling(
      { cells: { member, team, role }, record: [member, team, role] },
      at,
      { role: 'Captain' },
      { member: 'Nobody Here' },
    );
  },
  // Each save holds the whole table, and a member changes more than once.
  async records({ saves }) {
    const all = (saves as Array<Array<Record<string, string>>>)
      .flat()
      .map(({ name, team, role }) => [name, team, role]);
    return [...new Map(all.map((record) => [String(record), record])).values()];
  },
};

export const shownChores = [newIssue, comment, release, changeOrder, changeMember] as Chore[];

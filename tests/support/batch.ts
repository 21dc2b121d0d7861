import { read, utils } from '@e965/xlsx';
import { expect, type Page } from '@playwright/test';
import { downloaded, Panel } from '../ui/panel.ts';
import type { App } from './app.ts';
import type { Route, Site } from './site.ts';

/** A form to join a club. `posted` runs before each answer. */
export function clubRoutes(posted: () => unknown = () => {}): Record<string, Route> {
  return {
    '/': `<title>Club</title><form method="post" action="/join"><label>Name <input name="name"></label>
      <label>Code <input name="code"></label><button>Join</button></form>`,
    '/join': async ({ body }, response) => {
      await posted();
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(`<title>Joined</title><h1>Welcome, member ${Number(new URLSearchParams(body).get('code'))}</h1>`);
    },
  };
}

export const membersOf = ({ requests }: Site): string[] =>
  requests
    .filter(({ method }) => method === 'POST')
    .map(({ body }) => [...new URLSearchParams(body).values()].join('|'));

export async function saveClubWorkflow(app: App, club: Site): Promise<void> {
  const steps = [
    { id: 'open', tool: 'manage_tab', args: { action: 'open', url: club.url('/') } },
    {
      id: 'fill',
      tool: 'fill_form',
      targets: ['Name', 'Code'].map((name) => ({ role: 'textbox', name })),
      args: { fields: [{ value: '{{full_name}}' }, { value: '{{code}}' }] },
    },
    { id: 'join', tool: 'interact_element', targets: [{ role: 'button', name: 'Join' }], expect: { text: 'Welcome' } },
  ];
  const parameters = { full_name: { required: true, default: 'Recorded name' }, code: { type: 'string' } };
  await app.call('saveWorkflow', { text: JSON.stringify({ format: 1, name: 'Enrol', parameters, steps }) });
}

/** Saves a workflow for the club, and opens its batch form. */
export async function openBatchForm(app: App, club: Site): Promise<Panel> {
  await saveClubWorkflow(app, club);
  const panel = new Panel(await app.openPanel());
  await panel.button('Use workflows without a model').click();
  await panel.button('Run Enrol').click();
  await panel.button('Run for each row of a file').click();
  return panel;
}

export function chooseFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  return page.getByRole('region', { name: 'Workflows' }).locator('[type=file]').setInputFiles(file);
}

export async function exportedSheet(panel: Panel) {
  const book = read(await downloaded(panel.page, () => panel.button('Export to Excel').click()));
  return Object.values(book.Sheets)[0] ?? {};
}

/** Runs a batch and stops the worker, by turns while the server holds a row's post and at a later moment. */
export async function interruptedBatch(app: App, club: Site, rows: number, stops: number) {
  const members = Array.from({ length: rows }, (_, index) => `Member ${index}|${String(index).padStart(4, '0')}`);
  let [stopped, posts] = [0, 0];
  const stop = (): Promise<void> => app.stopWorker().then(() => void stopped++);
  // A stop between posts may cost a row its post.
  const every = Math.floor((rows - stops / 2 - 1) / stops);
  Object.assign(
    club.routes,
    clubRoutes(async () => {
      const turn = ++posts / every;
      if (!Number.isInteger(turn) || turn > stops) return;
      if (turn % 2) await stop();
      else setTimeout(stop, turn * 40);
    }),
  );
  const panel = await openBatchForm(app, club);
  await chooseFile(panel.page, 'members.csv', ['Full name,Code', ...members].join('\n').replaceAll('|', ','));
  await panel.button(`Run ${rows} rows`).click();
  await expect(panel.page.getByText(/, 0 to go$/)).toBeVisible({ timeout: rows * 12_000 });
  const table = utils.sheet_to_json<Record<string, string>>(await exportedSheet(panel));
  const posted = membersOf(club);
  const outcomes = new Map(table.map((row) => [`${row.full_name}|${row.code}`, row.Outcome]));
  const unknown = members.filter((member) => outcomes.get(member) === 'Unconfirmed');
  const succeeded = members.filter((member) => outcomes.get(member) === 'Succeeded' && posted.includes(member));
  return {
    panel,
    stopped,
    twice: posted.length - new Set(posted).size,
    strays: posted.filter((member) => !members.includes(member)).length,
    succeeded: succeeded.length,
    unknown: unknown.length,
    unknownPosted: unknown.filter((member) => posted.includes(member)).length,
    unaccounted: table.filter(({ Outcome }) => Outcome !== 'Succeeded' && Outcome !== 'Unconfirmed'),
  };
}

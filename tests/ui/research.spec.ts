import type { ServerResponse } from 'node:http';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import type { App } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { type Handler, textOf } from '../support/model.ts';
import { barePdf } from '../support/pdf.ts';
import type { Route, Site } from '../support/site.ts';
import { audit } from './audit.ts';
import { button, field, saved } from './options.ts';
import { heldReply, Panel } from './panel.ts';

const redirectTo =
  (location: string): Route =>
  (_, response) =>
    response.writeHead(302, { location }).end();

const resultsPage = (urls: string[]) =>
  `<nav><a href="/about">About</a></nav>${urls.map((url) => `<h2><a href="${url}">A result</a></h2>`).join('')}`;

const paths = (site: Site) => site.requests.map(({ url }) => url);
const tabsOf = (app: App) => app.control.evaluate(async () => (await chrome.tabs.query({})).length);

/** Plays each part of a research, by what its request asks for. */
function researcher(topics: string[], report: Handler): Handler {
  return (request, response) => {
    const system = textOf(request.messages[0]);
    if (system.startsWith('Plan'))
      return JSON.stringify({ topics: topics.map((query) => ({ question: `${query}?`, query })) });
    if (system.startsWith('Judge')) return '{"answered":true,"finding":"The sources give figures."}';
    return system.startsWith('Compare') ? '- They differ on its length [1: "412 metres"].' : report(request, response);
  };
}

test('research reads conflicting sources, skips a dead link and flags a made-up quote', async ({
  app,
  model,
  site,
}) => {
  const council = await site(
    {
      '/bridge': `<title>Council: the bridge</title>${'<p>Minutes of the harbour committee.</p>'.repeat(60)}
        <p>The bridge is <b>412 metres</b> long.</p>`,
      '/tolls.pdf': barePdf('BT /F 12 Tf 20 100 Td <CAD5B7D1CAAED4AA> Tj ET'),
    },
    'council.test',
  );
  const gazette = await site(
    {
      '/bridge': '<title>The Gazette</title><p>Our survey found that it spans 398 metres.</p>',
      '/old': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(Buffer.from('<meta charset=gbk><title>Archive</title>\xc3\xe2\xb7\xd1', 'latin1')),
    },
    'gazette.test',
  );
  const results: Record<string, string[]> = {
    length: [council.url('/bridge'), gazette.url('/gone'), gazette.url('/bridge')],
    'What is the toll?': [council.url('/tolls.pdf'), gazette.url('/old'), council.url('/bridge#top')],
  };
  const engine = await site(
    {
      '/find': ({ url }, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(resultsPage(results[new URL(url, 'http://a').searchParams.get('q') ?? ''] ?? [])),
    },
    'search.test',
  );
  await app.context.addCookies([{ name: 'session', value: 'secret', url: council.origin }]);
  const report = heldReply();
  model.respond(researcher(['length', 'colour', 'age'], report.turn));

  const options = await app.openOptions();
  await field(options, 'Search engine').selectOption('Another results page');
  await field(options, 'Results page').fill(engine.url('/find'));
  await field(options, 'Results page').blur();
  await expect(options.locator('#research').getByRole('alert')).toContainText('{query}');
  await field(options, 'Results page').fill(engine.url('/find?q={query}'));
  await field(options, 'Results page').blur();
  await saved(options, 'Results page');

  const panel = await Panel.open(app);
  const { page } = panel;
  const tabs = await tabsOf(app);
  await button(page, 'Deep research').click();
  await panel.send('Tell me about the harbour bridge');
  await button(page, 'Remove topic 2').click();
  await panel.button('New chat').click();
  await page.getByRole('tab', { name: 'Tell me about' }).click();
  await expect(button(page, 'Start')).toBeVisible();
  await expect(page.getByRole('textbox', { name: /^Topic/ })).toHaveCount(2);
  await audit(page, 'the plan');
  await button(page, 'Start').click();

  const progress = page.getByRole('region', { name: 'Deep research' });
  await expect(progress).toContainText(/1\/2 topics · 2 sources · [\d.]+K? tokens/);
  await field(page, 'A new direction, or a question').fill('What is the toll?');
  await button(page, 'Add a question').click();
  await expect(progress).toContainText('2/3 topics · 4 sources');
  await button(page, 'Finish now').click();

  const number = (title: string) => new RegExp(`Source (\\d): ${title}`).exec(model.requests.at(-1)?.raw ?? '')?.[1];
  await expect(panel.log).toContainText('Researching…');
  await report.say('## The bridge\n\nSources disagree. ');
  await expect(panel.log).toContainText('Sources disagree.');
  const [first, second, pdf, old] = ['Council', 'The Gazette', 'tolls', 'Archive'].map(number);
  expect(model.requests.at(-1)?.raw).toContain('They differ on its length');
  await report.end(`One says 412 m [${first}: "bridge is 412 metres long"], one 398 m [${second}: "it spans 398 metres"].
    It is haunted [${second}: "ghosts cross at night"]. It costs ten [${pdf}: "收费十元"], and was free [${old}: "免费"].`);
  await panel.answered('was free');
  await expect(page.locator('.citation')).toHaveText([first, second, `${second} unverified`, pdf, old]);
  await progress.getByText('Skipped (1)').click();
  await expect(progress.getByRole('list', { name: 'Skipped' })).toHaveText(`Dead link ${gazette.url('/gone')}`);
  await audit(page, 'the report');

  await button(page, `Source ${first}`).click();
  const source = page.getByRole('dialog');
  await expect(source.locator('mark')).toHaveText('bridge is 412 metres long');
  await expect(source.locator('mark')).toBeInViewport();
  await expect(source.getByRole('link')).toHaveAttribute(
    'href',
    council.url('/bridge#:~:text=bridge%20is%20412%20metres%20long'),
  );
  await audit(page, 'a source', 'dialog');
  await page.keyboard.press('Escape');
  await button(page, `Source ${second} unverified`).click();
  await expect(source).toContainText('these words were not found');

  expect(paths(council)).toEqual(['/bridge', '/tolls.pdf']);
  expect(council.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  expect(await tabsOf(app)).toBe(tabs);
});

test('research asks for a private query, script, a login and a local address, and survives its worker @long', async ({
  app,
  model,
  site,
}) => {
  const local = await site({ '/': 'The printer is out of ink.' });
  let held: ServerResponse | undefined;
  const web = await site(
    {
      '/plain': 'The ferry leaves at noon.',
      '/moved': redirectTo(local.url('/by-redirect')),
      '/leaves': `<script>location = '${local.url('/by-script')}'</script>`,
      '/drawn': `<body><script>fetch('/data').then(async (reply) => document.body.append(await reply.text()))</script>`,
      '/data': 'Drawn by script. '.repeat(10),
      '/login': '<input type=password>',
      '/members': (request, response) => {
        if (!request.headers.cookie) return redirectTo('/login')(request, response);
        if (held) return response.writeHead(200, { 'content-type': 'text/html' }).end('Members sail free.');
        held = response;
      },
    },
    'ferry.test',
  );
  const found = [['/plain', '/moved'], ['/drawn'], ['/leaves'], ['/members']];
  const engine = await site(
    {
      '/search': ({ url }, response) => {
        const results = found[Number(/q=(\d)/.exec(url)?.[1])].map((path) => ({ url: web.url(path) }));
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results }));
      },
    },
    'search.test',
  );
  await app.context.addCookies([{ name: 'member', value: '1', url: web.origin }]);
  await app.configure(model, {
    research: { ...defaultSettings.research, engine: 'searxng', searxngUrl: engine.origin, unattended: true },
  });
  model.respond(researcher(['0', '1', '2', '3'], () => 'The report.'));
  const notes = await site({ '/': '<title>Commute</title>I travel <b>by bicycle</b>.' });
  await app.open(notes.url());
  const panel = await Panel.open(app);
  const tabs = await tabsOf(app);
  await button(panel.page, 'Deep research').click();
  // The shared browser's workspace may hold files, which the same list offers.
  await panel.message.pressSequentially('@commute');
  await panel.page.getByRole('option', { name: 'Commute' }).click();
  await panel.send('How do the ferries run?');

  const answer = async (asked: string, choice: string) => {
    const approval = panel.page.locator('.open-ask', { hasText: asked });
    await button(approval, choice).click();
    await expect(approval).toBeHidden();
  };
  await answer(`has read ${notes.host}, and would now send text to ${engine.host}`, 'Allow for this chat');
  await answer(local.url('/by-redirect'), 'Deny');
  await answer(`Run the page in a background tab: ${web.url('/drawn')}`, 'Allow once');
  await answer(web.url('/leaves'), 'Allow once');
  await answer(`Read with your login, in a background tab: ${web.url('/members')}`, 'Allow for this chat');
  await expect.poll(() => held).toBeDefined();
  await app.stopWorker();
  await panel.answered('The report.');

  for (const text of ['I travel by bicycle.', 'leaves at noon', 'Drawn by script', 'Members sail free'])
    expect(model.requests.at(-1)?.raw).toContain(text);
  expect(local.requests).toEqual([]);
  expect(paths(web).filter((path) => path === '/plain' || path === '/data')).toEqual(['/plain', '/data']);
  expect(await tabsOf(app)).toBe(tabs);
});

test('research sends nothing to a public name for a private address until that is allowed', async ({
  app,
  model,
  site,
}) => {
  const [router, wiki] = await Promise.all(
    ['router.test', 'wiki.test'].map((host) => site({ '/': `The page of ${host}.` }, host)),
  );
  const results = [{ url: router.url() }, { url: wiki.url() }, { url: 'http://nowhere.example/' }];
  const engine = await site({
    '/search': (_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
  });
  await app.configure(model, {
    research: { ...defaultSettings.research, engine: 'searxng', searxngUrl: engine.origin, unattended: true },
  });
  model.respond(researcher(['pages'], () => 'The report.'));
  const panel = await Panel.open(app);
  await button(panel.page, 'Deep research').click();
  await panel.send('What do the pages say?');
  const approval = ({ host }: Site) => panel.page.locator('.open-ask', { hasText: host });
  await expect(approval(router)).toBeVisible();
  await expect(approval(wiki)).toBeVisible();
  expect([...router.requests, ...wiki.requests]).toEqual([]);
  await button(approval(router), 'Deny').click();
  await button(approval(wiki), 'Allow once').click();
  await panel.answered('The report.');
  expect([paths(router), paths(wiki)]).toEqual([[], ['/']]);
  expect(model.requests.at(-1)?.raw).toContain('The page of wiki.test.');
});

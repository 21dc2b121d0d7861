import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import type { Route } from '../support/site.ts';

const pages: Record<string, string> = {
  blocks: `<nav><a href="/about">About</a></nav><ol>
    <li><div><h2><a href="https://a.test/tides">Tide <b>tables</b></a></h2></div><p>High water is at noon.</p>
    <li><a href="https://b.test/"><h3>Harbour</h3></a><div>Low water is at six. <a href="https://b.test/more">More</a></div></ol>`,
  flat: `<h2><a href="https://a.test/tides">Tide tables</a></h2><p>High water is at noon.</p>
    <h2><a href="https://b.test/">Harbour</a></h2>Low water is at six.<footer>Terms</footer>`,
  robot: '<div class="g-recaptcha"></div>One moment',
};

const find: Route = ({ url }, response) => {
  const page = pages[new URL(url, 'http://a').searchParams.get('q') ?? ''];
  response.writeHead(page ? 200 : 500, { 'content-type': 'text/html' }).end(page ?? 'Broken');
};

test('a chat searches unasked, and asks once it has read a page', async ({ app, model, site, puppet }) => {
  const engine = await site({ '/find': find }, 'search.test');
  const shop = await site({ '/': '<p>Your balance is 412</p>' });
  const page = await app.open(shop.url('/'));
  const agent = await puppet(page, { text: 'What is a neap tide?', approve: 'deny' });
  const research = { ...defaultSettings.research, engine: 'custom', template: engine.url('/find?q={query}') } as const;
  await app.configure(model, { research });
  expect(await agent.call('find_tools', { query: 'search the web' })).toContain('search_web');

  for (const query of ['blocks', 'flat']) {
    const results = await agent.call('search_web', { query });
    expect(results).toContain('Source 1: Tide tables | https://a.test/tides\nHigh water is at noon.\n');
    expect(results).toMatch(/Harbour \| https:\/\/b.test\/\nLow water is at six.( More)?\s*<\/data>/);
  }
  expect(await agent.call('search_web', { query: 'robot' })).toContain('asks for a CAPTCHA');
  expect(await agent.call('search_web', { query: 'other' })).toContain('an error (HTTP 500)');
  expect(await agent.approvals()).toEqual([]);

  await agent.call('page_content');
  await agent.call('search_web', { query: 'balance 412' });
  expect(await agent.approvals()).toHaveLength(1);
  expect(engine.requests.filter(({ url }) => url.includes('412'))).toEqual([]);
});

test("SearXNG's JSON gives titles and snippets", async ({ app, model, site, puppet }) => {
  const results = [{ url: 'https://a.test/tides', title: '潮汐表', content: '中午满潮。' }];
  const engine = await site({
    '/': 'Start',
    '/search': (_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
  });
  const agent = await puppet(await app.open(engine.url('/')));
  await app.configure(model, {
    research: { ...defaultSettings.research, engine: 'searxng', searxngUrl: engine.origin },
  });
  expect(await agent.call('search_web', { query: '潮汐' })).toContain('潮汐表 | https://a.test/tides\n中午满潮。');
});

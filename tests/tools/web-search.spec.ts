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

test('results that only the engine can open get their real addresses', async ({ app, model, site, puppet }) => {
  const shop = await site({ '/': 'Start' });
  const results = ['moved', 'page', 'refused', 'later'].map((id) => `<a href="/goto?url=${id}"><h3>${id}</h3></a>`);
  const engine = await site(
    {
      '/search': `<a href="/goto?url=menu">Maps</a>${results.join('')}`,
      '/goto': ({ url }, response) => {
        if (url.endsWith('moved')) return void response.writeHead(302, { location: shop.url('/tides') }).end();
        if (url.endsWith('refused')) return void response.writeHead(302, { location: '/sorry' }).end();
        const refresh = `<noscript><meta content="0;URL='${shop.url('/q?a=1&amp;b=2')}'" http-equiv="refresh"></noscript>`;
        response.writeHead(200, { 'content-type': 'text/html' }).end(refresh);
      },
    },
    'search.test',
  );
  const agent = await puppet(await app.open(shop.url('/')));
  const template = engine.url('/search?q={query}');
  await app.configure(model, { research: { ...defaultSettings.research, engine: 'custom', template } });
  const found = await agent.call('search_web', { query: 'tides' });
  expect(found).toContain(`moved | ${shop.url('/tides')}\n`);
  expect(found).toContain(`page | ${shop.url('/q?a=1&b=2')}\n`);
  expect(found).toContain(`later | ${engine.url('/goto?url=later')}\n`);
  const asked = engine.requests.flatMap(({ url }) => url.split('/goto?url=')[1] ?? []);
  expect(asked).toEqual(['moved', 'page', 'refused']);
  expect(shop.requests.filter(({ url }) => /tides|a=1/.test(url))).toEqual([]);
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

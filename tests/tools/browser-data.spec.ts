import { readFile } from 'node:fs/promises';
import { expect, test } from '../support/fixtures.ts';

const redirect = (status, location) => (_, response) => response.writeHead(status, { location }).end();
const wheres = async (run) => (await run.approvals()).map(({ where }) => where);

test('a redirect is gated, and takes no credentials to another origin', async ({ app, site, puppet }) => {
  const other = await site({ '/': '<p>Arrived<p hidden>SECRET' }, 'localhost');
  const web = await site({ '/': '<script>document.cookie="sid=1"</script>', '/go': redirect(303, other.url()) });
  const page = await app.open(web.url());
  const args = { url: web.url('/go'), method: 'POST', body: 'x', headers: { 'X-Api-Key': 'k' } };
  const denied = await puppet(page, { approve: 'deny' });
  expect(await denied.call('fetch_url', args)).toContain('The redirect was not followed');
  expect(other.requests).toEqual([]);
  const run = await puppet(page, { approve: 'once' });
  expect(await run.call('fetch_url', args)).toMatch(/Arrived\n</);
  expect(await wheres(run)).toEqual([other.host]);
  expect(web.requests.at(-1).headers).toMatchObject({ 'x-api-key': 'k' });
  expect(web.requests.at(-1).headers.cookie).toBeUndefined();
  expect(other.requests.map(({ method, headers }) => [method, headers['x-api-key']])).toEqual([['GET', undefined]]);
  expect(await run.call('fetch_url', { url: web.url(), headers: { Cookie: 'a=b' } })).toContain('cannot be set');
  await run.call('fetch_url', { url: web.url(), useCookies: true });
  expect(web.requests.at(-1).headers.cookie).toContain('sid=1');
  // Both requests ask, as the chat has read the other site.
  expect(await wheres(run)).toEqual([other.host, web.host, web.host]);
});

test('only reads are retried, and time and size are limited', async ({ app, site, puppet }) => {
  let open = 0;
  const web = await site({
    '/': 'Home',
    '/busy': (_, response) => response.writeHead(503).end(),
    '/slow': (_, response) => open++ + response.on('close', () => open--),
    '/huge': (_, response) => response.writeHead(200).end(Buffer.alloc(21 << 20)),
    '/film': (_, response) => response.writeHead(200, { 'content-length': 2 ** 30 + 1 }).write(Buffer.alloc(4096)),
    '/long': (_, response) => response.end(`${'word '.repeat(8000)}END`),
    '/gbk': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/plain; charset=gbk' }).end(Buffer.from('d6d0cec4', 'hex')),
  });
  const run = await puppet(await app.open(web.url()));
  const call = (path, args = {}) => run.call('fetch_url', { url: web.url(path), ...args });
  const methods = (path) => web.requests.filter(({ url }) => url === path).map(({ method }) => method);
  await call('/busy');
  await call('/busy', { method: 'POST' });
  expect(methods('/busy')).toEqual(['GET', 'GET', 'GET', 'POST']);
  expect(await call('/slow', { timeout: 300 })).toContain('within 300 ms');
  expect(await call('/slow', { timeout: 300, method: 'POST' })).toContain('Outcome unknown');
  expect(await call('/huge')).toContain('larger than 20 MB');
  expect(await call('/huge', { method: 'POST' })).toMatch(/^HTTP 200\. The response is larger/);
  expect(await call('/film')).toContain('larger than 20 MB');
  expect(await call('/gbk')).toContain('中文');
  const cursor = /cursor=(\d+)/.exec(await call('/long', { method: 'POST' }))[1];
  expect(await call('/long', { method: 'POST', cursor })).toContain('END');
  expect(methods('/long')).toEqual(['POST']);
  void call('/slow');
  await expect.poll(() => open).toBe(1);
  await run.stop();
  await expect.poll(() => open).toBe(0);
});

test('cookies, storage and history ask, and touch one site', async ({ app, site, puppet }) => {
  const [web, sibling] = await Promise.all(
    ['a.shop.test', 'b.shop.test'].map((host) => site({ '/': '<title>Oolong</title>' }, host)),
  );
  const [neighbour, page] = [await app.open(sibling.url()), await app.open(web.url())];
  const state = (tab) => tab.evaluate('[document.cookie, ...Object.keys(localStorage).sort()]');
  for (const tab of [neighbour, page])
    await tab.evaluate('document.cookie = "old=1"; localStorage.password = "SECRET"');
  const run = await puppet(page, { approve: 'once' });
  await run.call('manage_storage', { action: 'set', key: 'k', value: 'v' });
  expect(await run.call('manage_storage', { action: 'get' })).toContain('k = v\npassword = (a password)');
  expect(await wheres(run)).toEqual([]);
  await run.call('manage_cookies', { action: 'set', name: 'new', value: '2' });
  expect(await run.call('manage_cookies', { action: 'get', name: 'old' })).toContain('old=1');
  await run.call('manage_cookies', { action: 'remove', name: 'old' });
  await run.call('manage_storage', { action: 'remove', key: 'k' });
  expect(await state(page)).toEqual(['new=2', 'password']);
  await run.call('clear_data');
  await expect.poll(() => state(page)).toEqual(['']);
  expect(await state(neighbour)).toEqual(['old=1', 'password']);
  expect(await wheres(run)).toEqual(Array(5).fill(web.host));
  await app.control.evaluate((url) => chrome.bookmarks.create({ title: 'Oolong', url }), web.url('/saved'));
  expect(await run.call('search_browser_data', { action: 'bookmark', query: 'oolong' })).toContain(web.url('/saved'));
  expect(await run.call('search_browser_data', { action: 'history', query: 'shop' })).toContain(sibling.url());
  expect(JSON.stringify((await run.approvals()).at(-1))).toContain('history and bookmarks');
  expect(await run.call('browser_info')).toContain(
    await page.evaluate('Intl.DateTimeFormat().resolvedOptions().timeZone'),
  );
});

test('a download asks for each site on its way', async ({ app, site, puppet }) => {
  const other = await site({ '/a.txt': 'Invoice' }, 'localhost');
  const web = await site({ '/': 'Home', '/go': redirect(302, other.url('/a.txt')) });
  const run = await puppet(await app.open(web.url()), { approve: 'once' });
  const reply = await run.call('download_file', { url: web.url('/go'), filename: '../a.txt' });
  expect(await wheres(run)).toEqual([web.host, other.host]);
  const [{ filename }] = await app.control.evaluate(() => chrome.downloads.search({ orderBy: ['-startTime'] }));
  expect(reply).toContain(filename);
  expect(await readFile(filename, 'utf8')).toBe('Invoice');
  expect(other.requests).toHaveLength(1);
});

test('a fetched page loses what its styles hide, and loads nothing but its sheets', async ({ app, site, puppet }) => {
  const css = (text) => (_, response) => response.writeHead(200, { 'content-type': 'text/css' }).end(text);
  const inner = await site({ '/a.css': css('') }, 'intranet.test');
  const cdn = await site({ '/far.css': css('.far { visibility: hidden } .far b { visibility: visible }') });
  const web = await site({
    '/': 'Home',
    '/css/main.css': css(
      '@import "more.css"; .linked { display: none } p { background: url(/tracker) } .card { background: none }',
    ),
    '/css/more.css': css('.imported { position: absolute; left: -9999px }'),
    '/page': `<title>Tea</title><meta http-equiv="refresh" content="0;url=/moved"><link rel="preload" as="style" href="/early">
      <link rel="stylesheet" href="css/main.css"><link rel="stylesheet" href="${cdn.url('/far.css')}">
      <link rel="stylesheet" href="${inner.url('/a.css')}">
      <style>body { opacity: 0 } #own { font-size: 0 } .flat { height: 0; overflow: hidden } :root { --paper: #fff }
        @media print { .paper { display: none } } .fade { opacity: 0; animation: in 9s forwards } @keyframes in { to { opacity: 1 } }</style>
      <script>fetch('/script')</script><img src="${cdn.url('/picture')}"><iframe src="${cdn.url('/frame')}"></iframe>
      <p>Oolong <span class="linked">SECRET1</span><span class="imported">SECRET2</span><span id="own">SECRET3</span></p>
      <div class="flat"><p>SECRET4</p></div><div style="color: var(--paper)">SECRET5</div><div style="display:/**/none">SECRET6</div>
      <p class="far">SECRET7 <b>Assam</b></p><p class="paper">Sencha</p><p class="fade">Matcha</p>`,
  });
  const run = await puppet(await app.open(web.url()));
  const reply = await run.call('fetch_url', { url: web.url('/page') });
  expect(reply).toMatch(/Oolong.*Assam.*Sencha.*Matcha.*Left out: 49 characters.*did not load: 1/s);
  expect(reply).not.toContain('SECRET');
  const paths = ({ requests }) => requests.map(({ url }) => url).filter((url) => url !== '/favicon.ico');
  expect([web, cdn, inner].map(paths)).toEqual([['/', '/page', '/css/main.css', '/css/more.css'], ['/far.css'], []]);
});

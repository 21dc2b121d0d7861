// A download that a run causes becomes a file of the chat, and no request is sent twice for it.
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { maxDownloadBytes } from '../../extension/generated/wire.gen.ts';
import { madeFiles, savedByChrome } from '../support/made.ts';
import type { Route } from '../support/site.ts';
import { expect, html, test } from './support.ts';

const attachment =
  (name: string, body: string | Buffer, headers = {}): Route =>
  (_, response) =>
    response.writeHead(200, { 'content-disposition': `attachment; filename=${name}`, ...headers }).end(body);
const blobScript = `<script>function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href) }</script>`;
const isKept = 'A download began. It is now a file of this chat.';

test('a response is kept however it was asked for, and reaches the Downloads folder too', async ({ app, visit }) => {
  const { agent, server } = await visit(
    `<script>document.cookie = 'user=maya; samesite=strict'</script>
    <a href="/link">link</a> <a href="/go">moved</a> <a href="/plain" download="plain.csv">plain</a> <a href="/typed.csv">typed</a>
    <form method="post" action="/post"><button name="year" value="2031">post</button></form>
    <a href="/framed" target="sink">framed</a><iframe name="sink" hidden></iframe>
    <a href="/tab" target="_blank">tab</a> <button onclick="window.open('/opened')">opened</button>
    <form method="post" action="/tabpost" target="_blank"><button name="year" value="2032">tabpost</button></form>`,
    {
      '/link': attachment('link.csv', 'link', { 'content-length': 4 }),
      '/go': (_, response) => response.writeHead(302, { location: '/moved' }).end(),
      '/moved': attachment('moved.csv', gzipSync('moved'), { 'content-encoding': 'gzip' }),
      '/plain': (_, response) => response.writeHead(200, { 'content-type': 'text/plain' }).end('plain'),
      '/typed.csv': (_, response) => response.writeHead(200, { 'content-type': 'text/csv' }).end('typed'),
      ...Object.fromEntries(
        ['post', 'framed', 'tab', 'opened', 'tabpost'].map((name) => [`/${name}`, attachment(`${name}.csv`, name)]),
      ),
    },
  );
  const names = ['link', 'moved', 'plain', 'typed', 'post', 'framed', 'tab', 'opened', 'tabpost'];
  const tabs = app.context.pages().length;
  for (const text of names) {
    const reply = await agent.call('interact_element', { text });
    expect.soft(reply).toContain(isKept);
    expect.soft(reply).toContain(`Download: "${text}.csv", ${text.length} bytes`);
    expect.soft(await savedByChrome(app)).toBe(text);
  }
  expect(await madeFiles(app, agent.chat)).toEqual(Object.fromEntries(names.map((name) => [`${name}.csv`, name])));
  expect(server.requests.slice(1).map(({ url, body }) => url + body)).toEqual(
    '/link /go /moved /plain /typed.csv /postyear=2031 /framed /tab /opened /tabpostyear=2032'.split(' '),
  );
  expect(server.requests.slice(1).filter(({ headers }) => headers.cookie?.includes('user=maya'))).toHaveLength(10);
  expect(app.context.pages()).toHaveLength(tabs);
});

test('what a page makes is kept, though it is revoked at once, in a frame or late', async ({ app, site, visit }) => {
  const other = await site(
    { '/': html(`${blobScript}<button onclick="save('far.csv', 'far')">far</button>`) },
    'localhost',
  );
  const { agent, page } =
    await visit(`${blobScript}<button onclick="save('a.csv', '甲'); save('b.csv', 'b')">two</button>
    <input aria-label="Key" autofocus onkeydown="save('key.csv', 'key')"><iframe src="${other.url()}"></iframe>
    <a download="data.csv" href="data:text/csv,id%2Cname">data</a> <a id="long" download="long.csv">long</a>
    <script>long.href = 'data:text/csv,' + 'x'.repeat(7e6)</script>`);
  expect(await agent.call('keyboard_input', { key: 'Enter' })).toContain(isKept);
  for (const text of ['two', 'far', 'data', 'long'])
    expect.soft(await agent.call('interact_element', { text }), text).toContain(isKept);
  await Promise.all([page.waitForEvent('download'), page.evaluate(`save('late.csv', 'late')`)]);
  expect(await agent.call('wait_element', { timeout: 1 })).toContain(isKept);
  const { 'long.csv': long, ...made } = await madeFiles(app, agent.chat);
  expect(long).toHaveLength(7e6);
  expect(made).toEqual({
    'key.csv': 'key',
    'a.csv': '甲',
    'b.csv': 'b',
    'far.csv': 'far',
    'data.csv': 'id,name',
    'late.csv': 'late',
  });
});

test('a download from outside the scope is withheld, and one over the limit is only saved', async ({
  app,
  site,
  puppet,
}) => {
  const other = await site({ '/secret': attachment('secret.csv', 'secret') }, 'localhost');
  const large = Buffer.alloc(maxDownloadBytes + 1, 'x');
  const web = await site({
    '/': html('<a href="/away">away</a> <a href="/sized">sized</a> <a href="/endless">endless</a>'),
    '/away': (_, response) => response.writeHead(302, { location: other.url('/secret') }).end(),
    '/sized': attachment('sized.bin', large, { 'content-length': large.length }),
    '/endless': attachment('endless.bin', large),
  });
  const agent = await puppet(await app.open(web.url()));
  const reply = await agent.call('interact_element', { text: 'away' });
  expect(reply).toContain(`It came from ${other.host}, which is outside this chat's scope`);
  expect(reply).not.toContain('secret');
  expect(await savedByChrome(app)).toBe('secret');
  for (const text of ['sized', 'endless']) {
    expect(await agent.call('interact_element', { text })).toContain('It has over 50 MB');
    expect((await savedByChrome(app)).length).toBe(large.length);
  }
  expect(await madeFiles(app, agent.chat)).toEqual({});
  expect(web.requests.map(({ url }) => url)).toEqual(['/', '/away', '/sized', '/endless']);
});

test('download_file keeps its file', async ({ app, visit }) => {
  const { agent, server } = await visit('Home', { '/report': attachment('march.csv', 'a,b') });
  const reply = await agent.call('download_file', { url: server.url('/report') });
  expect(reply).toContain('now a file of this chat');
  expect(await readFile(/^\/.*$/m.exec(reply)?.[0] ?? '', 'utf8')).toBe('a,b');
  expect(await madeFiles(app, agent.chat)).toEqual({ 'march.csv': 'a,b' });
  expect(server.requests).toHaveLength(2);
});

test('a page that opens in a new tab is asked for once, and cannot reach its opener', async ({ app, visit }) => {
  const { agent, server } = await visit('<a href="/next" target="_blank" rel="noreferrer">Next</a>', {
    '/next': html('<h1>Arrived</h1>'),
  });
  expect(await agent.call('interact_element', { text: 'Next' })).toContain('Arrived');
  const opened = app.context.pages().find((page) => page.url() === server.url('/next'));
  expect(await opened?.evaluate('[opener, name, document.referrer, history.length]')).toEqual([null, '', '', 1]);
  expect(server.requests).toHaveLength(2);
});

test('a script gets a download’s name, and reads its rows', async ({ visit }) => {
  const { agent } = await visit('<form method="post" action="/export"><button>Export</button></form>', {
    '/export': attachment('sales.csv', 'item,total\ntea,40\npot,2'),
  });
  const code = `const { files: [name] } = await tools.interact_element({ text: 'Export' });
    return name + '=' + (await files.rows(name)).reduce((sum, { total }) => sum + total, 0)`;
  expect(await agent.call('run_script', { code })).toContain('sales.csv=42');
});

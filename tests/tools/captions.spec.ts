// The players here have the shapes of the large video sites' data, on loopback.
import type { Route } from '../support/site.ts';
import { expect, test } from './support.ts';

const vtt = (words: string) =>
  `WEBVTT\n\nNOTE unseen\n\n1\n00:01.000 --> 00:04.000 line:0\n<v Ada>${words} &amp; <i>pull</i>.\n\n01:02:03.000 --> 01:02:05.000\nDone.\n`;
const sharedWith =
  (origin: () => string, body: string): Route =>
  (_, response) =>
    response
      .writeHead(200, { 'access-control-allow-origin': origin(), 'access-control-allow-credentials': 'true' })
      .end(body);

test('a track that is off is read, in the language asked for, and stays off', async ({ visit }) => {
  const { agent, page } = await visit(
    `<h1>Knots</h1><video controls><track kind=chapters src=/chapters><track kind=captions srclang=de src=/de><track kind=captions srclang=en src=/en></video>
    <video hidden><track default src=/hidden></video>`,
    { '/en': vtt('Tie a bowline'), '/de': vtt('Palstek'), '/hidden': vtt('SECRET') },
  );
  const reply = await agent.call('page_content');
  expect(reply).toContain('## Captions (en; also in de)\n[0:01] Ada: Tie a bowline & pull.\n[1:02:03] Done.\n<');
  expect(await agent.call('page_content', { captions: 'de' })).toContain('Palstek');
  expect(
    await page.evaluate(() =>
      [...document.querySelectorAll('video:not([hidden]) track')].map((each) => (each as HTMLTrackElement).track.mode),
    ),
  ).toEqual(['disabled', 'disabled', 'disabled']);
});

test('the first page of a long text says where the captions begin', async ({ visit }) => {
  const { agent } = await visit(
    `<video><track default src="data:text/vtt,${encodeURIComponent(vtt('Coil it'))}"></video>${'<p>A comment on the video.'.repeat(3000)}`,
  );
  const cursor = Number(/captions begin at cursor=(\d+)/.exec(await agent.call('page_content'))?.[1]);
  expect(await agent.call('page_content', { cursor })).toMatch(/^<data>\n## Captions.*\n\[0:01\] Ada: Coil it/);
});

test('a player that lists timed text is read by its running address, which has the token', async ({ visit }) => {
  const { agent } = await visit(
    `<div id=player><video></video></div><script>
    const response = (id) => ({ videoDetails: { videoId: id }, captions: { playerCaptionsTracklistRenderer: { captionTracks: [
      { baseUrl: '/api/timedtext?v=' + id, languageCode: 'en', kind: 'asr', vssId: 'a.en' }] } } });
    var ytInitialPlayerResponse = response('earlier');
    player.getPlayerResponse = () => response('now');
    player.getAudioTrack = () => ({ captionTracks: [{ vssId: 'a.en', url: '/api/timedtext?v=now&pot=1' }] })</script>`,
    {
      '/api/timedtext': ({ url }, response) =>
        response.end(
          url.endsWith('v=now&pot=1&fmt=json3&c=WEB')
            ? JSON.stringify({
                events: [{ tStartMs: 0 }, { tStartMs: 61_000, segs: [{ utf8: 'reef' }, { utf8: ' early' }] }],
              })
            : '',
        ),
    },
  );
  expect(await agent.call('page_content')).toContain('## Captions (en; automatic)\n[1:01] reef early');
});

test('a player that asks a server for its tracks is read', async ({ visit, site }) => {
  const api = await site();
  const { agent, server, page } = await visit(
    '<video></video><script>var __INITIAL_STATE__ = { cid: 7, videoData: { bvid: "B", cid: 7, subtitle: { list: [] } } }</script>',
  );
  const subtitles = [{ lan: 'ai-zh', subtitle_url: `//${api.host}/7.json` }];
  api.routes['/x/player/wbi/v2'] = sharedWith(
    () => server.origin,
    JSON.stringify({ data: { subtitle: { subtitles } } }),
  );
  api.routes['/7.json'] = sharedWith(() => '*', JSON.stringify({ body: [{ from: 2.5, to: 4, content: '先打绳结' }] }));
  await page.evaluate(async (url) => (await fetch(url)).text(), api.url('/x/player/wbi/v2?cid=7&w_rid=signed'));
  expect(await agent.call('page_content')).toContain('## Captions (zh; automatic)\n[0:02] 先打绳结');
});

test('an embedded player whose policy allows its tracks only as media is read', async ({ visit, site }) => {
  const host = await site({
    '/': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "connect-src 'none'" })
        .end(
          '<video></video><script>playerConfig = { request: { text_tracks: [{ lang: "en", url: "/texttrack/1.vtt" }] } }</script>',
        ),
    '/texttrack/1.vtt': vtt('Cast off'),
  });
  const { agent } = await visit(`<iframe src="${host.url()}"></iframe>`);
  expect(await agent.call('iframe_content')).toContain('[0:01] Ada: Cast off & pull.');
});

test('captions that the page could not read, or that are too large or mangled, cost none of its text', async ({
  visit,
  site,
}) => {
  const other = await site({ '/': vtt('SECRET') });
  const { agent } = await visit(
    `<p>Knots</p>${[other.url(), '/large', '/mangled'].map((src) => `<video><track src="${src}"></video>`).join('')}
    <script>playerConfig = { request: { text_tracks: 7 } }</script>`,
    { '/large': vtt('x'.repeat(3 << 20)), '/mangled': '{"events":7}' },
  );
  const reply = await agent.call('page_content');
  expect(reply).toMatch(/Knots[\s\S]*could not be loaded[\s\S]*larger than 2 MB[\s\S]*could not be loaded/);
  expect(reply).not.toContain('SECRET');
});

import { Puppet } from '../support/puppet.ts';
import { expect, html, test } from './support.ts';

const pages = { '/a': html('<title>A</title><a href="/b">To B</a>'), '/b': html('<title>B</title><p>Second</p>') };

test('tabs open in the background in one named group, and switching leaves the user alone', async ({ visit, app }) => {
  const { page, agent, server } = await visit('<p>Start</p>', pages);
  expect(await agent.call('manage_tab', { action: 'open', url: server.url('/a') })).toMatch(/\d+ link To B/);
  await agent.call('manage_tab', { action: 'open', url: server.url('/b') });
  const query = (filter) => app.control.evaluate((filter) => chrome.tabs.query(filter), filter);
  const [a, b] = await query({ url: [server.url('/a'), server.url('/b')] });
  expect(b.groupId).toBe(a.groupId);
  expect((await app.control.evaluate((id) => chrome.tabGroups.get(id), a.groupId)).title).toContain('Do the task');
  await agent.call('manage_tab', { action: 'switch', tabId: a.id });
  expect(await agent.call('page_content')).toContain('To B');
  expect(await query({ active: true })).toMatchObject([{ url: page.url() }]);
  await agent.call('manage_tab', { action: 'switch', tabId: b.id, active: true });
  expect(await query({ active: true })).toMatchObject([{ id: b.id }]);
  expect(await agent.call('manage_tab', { action: 'close' })).toContain('Closed');
  expect(await query({ url: server.url('/b') })).toEqual([]);
});

test('navigate, back, forward and reload', async ({ visit }) => {
  const { page, agent, server } = await visit('<p>Start</p>', pages);
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/a') });
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/b') });
  expect(await agent.call('manage_tab', { action: 'forward' })).toContain('no page to go forward to');
  expect(await agent.call('manage_tab', { action: 'back' })).toContain('To B');
  expect(await page.title()).toBe('A');
  expect(await agent.call('manage_tab', { action: 'navigate', direction: 'forward' })).toContain('Second');
  server.routes['/b'] = html('<p>Rewritten</p>');
  expect(await agent.call('manage_tab', { action: 'reload' })).toContain('Rewritten');
  expect(await agent.call('manage_tab', { action: 'navigate', url: server.url('/b#end') })).toContain('#end');
});

test('Back undoes a move within a frame, and a page out of the cache keeps its frames', async ({
  launch,
  model,
  site,
}) => {
  const other = await site({ '/': `<button onclick="fetch('/pressed')">Deep</button>` }, 'localhost');
  const server = await site({
    '/': `<a href="/away">Away</a><iframe src="/first"></iframe>
      <script>onpageshow = ({ persisted }) => persisted && fetch('/restored')</script>`,
    '/first': `<a href="/second">On</a><iframe src="${other.url()}"></iframe>`,
    '/second': '<p>Second',
    '/away': '<p>Elsewhere',
  });
  const app = await launch({ keepsPages: true });
  await app.configure(model);
  const agent = await Puppet.start(app, model, await app.tabId(await app.open(server.url())));
  await agent.call('interact_element', { text: 'On' });
  expect(await agent.call('manage_tab', { action: 'back' })).toMatch(/^Went back.*link On/s);
  await agent.call('interact_element', { text: 'Away' });
  expect(await agent.call('manage_tab', { action: 'back' })).toContain('button Deep');
  await agent.call('interact_element', { text: 'Deep' });
  expect(server.requests.map(({ url }) => url)).toContain('/restored');
  expect(other.requests.map(({ url }) => url)).toContain('/pressed');
  await agent.stop();
});

test('an address that does not load is an error', async ({ visit }) => {
  const { agent, server } = await visit('<p>Start</p>', { '/drop': (_, response) => response.destroy() });
  expect(await agent.call('manage_tab', { action: 'navigate', url: server.url('/drop') })).toContain(
    'ERR_EMPTY_RESPONSE',
  );
  expect(await agent.call('query_elements')).toContain('error page');
  const [opened, left] = [
    await agent.call('manage_tab', { action: 'open', url: server.url('/drop') }),
    await agent.call('manage_tab', { action: 'navigate', url: server.url() }),
  ];
  expect(opened).toMatch(/^Error: Opened tab .*did not load/);
  expect(left).toContain('Start');
});

test('a page that is still loading is left, and the reply is of the next one', async ({ visit }) => {
  const { page, agent, server } = await visit('<p>Start</p>', {
    ...pages,
    '/never': () => {},
    '/loading': '<img src="/never">',
  });
  await page.goto(server.url('/loading'), { waitUntil: 'domcontentloaded' });
  expect(await agent.call('manage_tab', { action: 'navigate', url: server.url('/b') })).toMatch(/^Loaded\..*Second/s);
});

test('a browser page is refused clearly', async ({ app, puppet }) => {
  const agent = await puppet(await app.open('chrome://version'), { approve: 'chat' });
  for (const tool of ['page_content', 'query_elements', 'interact_element']) {
    expect(await agent.call(tool, { text: 'Version' })).toMatch(/does not let extensions/);
  }
});

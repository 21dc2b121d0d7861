import { randomUUID } from 'node:crypto';
import type { ToolCall } from '../support/model.ts';
import type { Route } from '../support/site.ts';
import { awaitsApproval, expect, form, gated, reasonsOf, test, untilLoaded } from './support.ts';

const go: ToolCall = ['interact_element', { text: 'Go' }];
const redirect =
  (status: number, location: string): Route =>
  (_, response) =>
    response.writeHead(status, { location }).end();

test('a form that goes to another site asks, however it gets there', async ({ visit, site }) => {
  const other = await site({ '/in': 'Got it' }, 'localhost');
  const away = other.url('/in');
  const byScript = (method: string) =>
    `<form action="${away}" method="${method}"><input name="note" value="tea"></form>
    <button onclick="document.forms[0].submit()">Go</button>`;
  const ways: Record<string, Route> = {
    '/get': form(away, ''),
    '/post': form(away),
    '/new-tab': form(away, 'method="post" target="_blank"'),
    '/new-tab-307': form('/307', 'method="post" target="_blank"'),
    '/new-tab-302': form('/302', 'target="_blank"'),
    '/button': `<form><input name="note" value="tea"><button formaction="${away}">Go</button></form>`,
    '/script-get': byScript('get'),
    '/script-post': byScript('post'),
    '/get-302': form('/302', ''),
    '/post-302': form('/302'),
    '/post-307': form('/307'),
    '/two-hops': form('/hop'),
    '/frame-307': `<iframe name="f"></iframe><form action="/307" method="post" target="f"><button>Go</button></form>`,
    '/post-then-go': `<button onclick="fetch('/', { method: 'POST' }).then(() => { location = '${away}?note=tea' })">Go</button>`,
    '/cors-307': `<button onclick="fetch('/307', { method: 'POST', body: 'tea' })">Go</button>`,
    '/fetch-307': `<button onclick="fetch('/307', { method: 'POST', body: 'tea', mode: 'no-cors' })">Go</button>`,
  };
  const redirects = {
    '/302': redirect(302, `${away}?note=tea`),
    '/307': redirect(307, away),
    '/hop': redirect(307, '/307'),
  };
  const { agent, server } = await visit({ '/': 'Home', ...ways, ...redirects });
  for (const way of Object.keys(ways)) {
    await agent.call('manage_tab', { action: 'open', url: server.url(way) });
    expect(await agent.call(...go), way).toMatch(/^Refused|leads to another site/);
    expect(other.requests, way).toEqual([]);
  }
  expect((await reasonsOf(agent))[0]).toContain(other.host);
});

test('once it is allowed, a held request goes on with its body, and a link needs no leave', async ({ visit, site }) => {
  const other = await site({ '/in': 'Got it', '/page': 'A page' }, 'localhost');
  const linked = await site({ '/': 'Linked' });
  const { agent, server } = await visit(
    { '/': form('/307'), '/307': redirect(307, other.url('/in')), '/links': `<a href="${linked.url()}">Out</a>` },
    'chat',
  );
  expect(await agent.call(...go)).toMatch(/POST \/307: 307\nPOST localhost:\d+\/in: 200.*Got it/s);
  expect(other.requests).toMatchObject([{ method: 'POST', body: expect.stringContaining('note=tea') }]);
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/links') });
  const asked = (await agent.approvals()).length;
  await agent.call('interact_element', { text: 'Out' });
  expect(linked.requests).toHaveLength(1);
  expect(await agent.approvals()).toHaveLength(asked);
});

for (const cut of ['Stop', 'a stopped worker']) {
  for (const [way, path] of Object.entries({ 'a form': '/', 'an address': '/slow?note=tea' })) {
    test(`${cut} during a slow redirect of ${way} does not let it leave`, async ({ app, visit, site }) => {
      const other = await site({}, 'localhost');
      const slow = gated((response) => response.writeHead(307, { location: other.url('/in?note=tea') }).end());
      const { agent, server } = await visit({ '/': form('/slow'), '/slow': slow.route });
      await agent.call('page_content', {});
      void agent.call(
        ...(path === '/' ? go : (['manage_tab', { action: 'navigate', url: server.url(path) }] as ToolCall)),
      );
      await expect.poll(() => server.requests.at(-1)?.url).toContain('/slow');
      if (cut !== 'Stop') await app.stopWorker();
      await agent.stop();
      slow.open();
      await untilLoaded(app);
      expect(other.requests).toEqual([]);
    });
  }
}

test('after Stop, a form that is redirected on its site and then slowly off it does not leave', async ({
  app,
  visit,
  site,
}) => {
  const other = await site({}, 'localhost');
  const first = gated((response) => response.writeHead(307, { location: '/second' }).end());
  const second = gated((response) => response.writeHead(307, { location: other.url('/in') }).end());
  const { agent, server } = await visit({ '/': form('/first'), '/first': first.route, '/second': second.route });
  void agent.call(...go);
  await expect.poll(() => server.requests.at(-1)?.url).toBe('/first');
  await agent.stop();
  first.open();
  await expect.poll(() => server.requests.at(-1)?.url).toBe('/second');
  // Long enough for a debugger that took the first answer for the last to have left.
  await app.control.waitForTimeout(600);
  second.open();
  await untilLoaded(app);
  expect(other.requests).toEqual([]);
});

test('a workflow’s step that is redirected to a site that it does not list asks', async ({ app, site }) => {
  const other = await site({}, 'localhost');
  const server = await site({ '/find': redirect(302, other.url('/in?who=ada')) });
  const steps = [{ id: 'open', tool: 'manage_tab', args: { action: 'open', url: server.url('/find?who={{who}}') } }];
  const text = JSON.stringify({ format: 1, name: 'Find a person', parameters: { who: {} }, steps });
  const { ref } = await app.call('saveWorkflow', { text });
  const chat = randomUUID();
  await app.call('runWorkflow', { chat, id: chat, workflow: ref, passes: [{ who: 'ada' }] });
  await awaitsApproval(app, chat);
  await app.call('stop', { chat });
  await app.call('deleteWorkflow', ref);
  expect(server.requests.map(({ url }) => url)).toEqual(['/find?who=ada']);
  expect(other.requests).toEqual([]);
});

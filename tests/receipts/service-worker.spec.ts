import type { ToolCall } from '../support/model.ts';
import type { Route } from '../support/site.ts';
import { expect, form, gated, test, writesTo } from './support.ts';

const go: ToolCall = ['interact_element', { text: 'Go' }];
const up: ToolCall = ['interact_element', { text: 'Up' }];
const reload: ToolCall = ['manage_tab', { action: 'reload' }];

const passingOn: Record<string, Route> = {
  '/': `<script>navigator.serviceWorker.register('/worker.js')</script>`,
  '/worker.js': 'onfetch = (event) => event.respondWith(fetch(event.request))',
  '/form': form('/notes'),
};

test('a site’s service worker hides neither a repeat nor a redirect', async ({ visit, site }) => {
  const other = await site({}, 'localhost');
  const { agent, server, tab } = await visit({
    ...passingOn,
    '/notes': 'Noted',
    '/late-form': form('/late'),
    '/late': (_, response) => response.writeHead(504).end('Too slow'),
    '/script': `<button onclick="fetch('/slow', { method: 'POST', body: 'tea' })">Up</button>`,
    '/slow': gated().route,
    '/away-form': '<form method="post" action="/away"><button>On</button></form>',
    '/away': (_, response) => response.writeHead(307, { location: other.url() }).end(),
  });
  await tab.evaluate('navigator.serviceWorker.ready');
  const open = async (path: string) => {
    await agent.call('manage_tab', { action: 'navigate', url: server.url(path) });
    expect(await tab.evaluate('Boolean(navigator.serviceWorker.controller)')).toBe(true);
  };
  await open('/form');
  expect(await agent.call(...go)).toContain('POST /notes: 200');
  expect(await agent.call(...reload)).toMatch(/^Refused/);
  for (const told of [/^Outcome unknown/, /^Refused/]) {
    await open('/late-form');
    expect(await agent.call(...go)).toMatch(told);
  }
  await open('/script');
  expect(await agent.calls(up, up)).toMatchObject([
    expect.stringContaining('no answer yet'),
    expect.stringMatching(/^Refused/),
  ]);
  await open('/away-form');
  expect(await agent.call('interact_element', { text: 'On' })).toMatch(/^Refused in part.*POST \/away: 307/s);
  expect(writesTo(server)).toEqual(['POST /notes', 'POST /late', 'POST /slow', 'POST /away']);
  expect(other.requests).toEqual([]);
});

test('a request that is allowed goes on through a service worker', async ({ visit }) => {
  const { agent, server, tab } = await visit({ ...passingOn, '/notes': 'Noted' }, 'once');
  await tab.evaluate('navigator.serviceWorker.ready');
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/form') });
  await agent.call(...go);
  expect(await agent.call(...reload)).toMatch(/^Reloaded.*POST \/notes: 200.*Noted/s);
  expect(await agent.approvals()).toHaveLength(1);
  expect(writesTo(server)).toEqual(['POST /notes', 'POST /notes']);
});

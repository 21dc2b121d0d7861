// A request that waits for the user leaves on their word, whole, and in no other way.
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import type { App } from '../support/app.ts';
import type { ToolCall } from '../support/model.ts';
import type { Puppet } from '../support/puppet.ts';
import type { Route } from '../support/site.ts';
import { awaitsApproval, expect, form, test, untilLoaded } from './support.ts';

const go: ToolCall = ['interact_element', { text: 'Go' }];
const forward =
  (location: string): Route =>
  (_, response) =>
    response.writeHead(307, { location }).end();
const kept = `<button onclick="fetch('/307', { method: 'POST', body: 'tea', mode: 'no-cors', keepalive: true })">Go</button>`;

const endings: Record<string, (app: App, agent: Puppet, tab: Page) => Promise<unknown>> = {
  Stop: async () => {},
  'a stopped worker': (app) => app.stopWorker(),
  'closing the tab': (_, __, tab) => tab.close(),
  // This is what dismissing Chrome's banner does.
  'losing the debugger': async (app, _, tab) => {
    await app.control.evaluate((tabId) => chrome.debugger.detach({ tabId }), await app.tabId(tab));
  },
};

for (const [ending, end] of Object.entries(endings)) {
  test(`${ending} fails a request that is held for the user`, async ({ app, site, puppet }) => {
    const other = await site({}, 'localhost');
    const server = await site({ '/form': form('/307'), '/script': kept, '/307': forward(other.url('/in')) });
    for (const path of ['/form', '/script']) {
      const tab = await app.open(server.url(path));
      const agent = await puppet(tab);
      void agent.call(...go);
      await awaitsApproval(app, agent.chat);
      await end(app, agent, tab);
      await agent.stop();
      await untilLoaded(app);
    }
    // Whatever was let go has arrived by the time that this has.
    await app.open(other.url('/last'));
    expect(other.requests.map(({ url }) => url)).toEqual(['/last']);
  });
}

test('what an input sends only after its worker has stopped does not leave unrecorded', async ({
  app,
  site,
  puppet,
}) => {
  const sends = { '/script': "fetch('/order', { method: 'POST' })", '/form': 'document.forms[0].submit()' };
  const pageThat = (send: string) => `<form method="post" action="/order"></form>
    <button onclick="fetch('/pressed').finally(() => ${send})">Go</button>`;
  const server = await site({
    ...Object.fromEntries(Object.entries(sends).map(([path, send]) => [path, pageThat(send)])),
    '/pressed': async (_, response) => {
      await app.stopWorker();
      response.end();
    },
  });
  for (const path of Object.keys(sends)) {
    const tab = await app.open(server.url(path));
    const agent = await puppet(tab);
    expect(await agent.call(...go)).toContain('Outcome unknown');
    await agent.stop();
    await untilLoaded(app);
  }
  await app.open(server.url('/last'));
  expect(server.requests.filter(({ url }) => url === '/pressed')).toHaveLength(2);
  expect(server.requests.filter(({ method }) => method === 'POST')).toEqual([]);
});

test("the user's own request leaves a tab whose call waited for them when the worker stopped", async ({
  app,
  site,
  puppet,
}) => {
  const other = await site({}, 'localhost');
  const server = await site({ '/': form('/307'), '/307': forward(other.url('/in')), '/own': 'Saved' });
  const tab = await app.open(server.url());
  const agent = await puppet(tab);
  void agent.call(...go);
  await awaitsApproval(app, agent.chat);
  await app.stopWorker();
  await app.call('listWorkflows', {});
  await tab.evaluate(() => fetch('/own', { method: 'POST' }));
  expect(server.requests.map(({ url }) => url)).toContain('/own');
  await agent.stop();
});

test('an allowed request arrives as the page made it, with its cookies, origin, headers and file', async ({
  app,
  site,
  puppet,
}) => {
  const cors: Route = ({ headers }, response) =>
    response
      .writeHead(200, {
        'access-control-allow-origin': headers.origin,
        'access-control-allow-methods': 'DELETE',
        'access-control-allow-headers': 'x-csrf',
        'access-control-allow-credentials': 'true',
      })
      .end('gone');
  const api = await site({ '/notes/7': cors, '/notes': 'Noted' });
  const server = await site({
    '/': `<script>document.cookie = 'session=ada; SameSite=Strict'</script>
      <button onclick="go()">Go</button><button onclick="go()">Again</button><p></p>
      <form method="post" action="/307" enctype="multipart/form-data"><input type="file" name="f"><button>Keep</button></form>
      <script>const go = () => fetch('${api.url('/notes/7')}', { method: 'DELETE', body: 'why=old', credentials: 'include', headers: { 'x-csrf': 'k' } })
        .then((answer) => answer.text()).then((text) => { document.querySelector('p').textContent = 'It is ' + text })</script>`,
    '/307': forward(api.url('/notes')),
  });
  const tab = await app.open(server.url());
  const agent = await puppet(tab, { approve: 'once' });
  await agent.call(...go);
  expect(await agent.call('interact_element', { text: 'Again' })).toContain(`DELETE ${api.host}/notes/7: 200`);
  await expect(tab.locator('p')).toHaveText('It is gone');
  await tab.locator('input').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('leaves') });
  await agent.call('interact_element', { text: 'Keep' });

  expect((await agent.approvals()).length).toBeGreaterThanOrEqual(2);
  const sent = { body: 'why=old', headers: { origin: server.origin, cookie: 'session=ada', 'x-csrf': 'k' } };
  expect(api.requests.filter(({ method }) => method === 'DELETE')).toMatchObject([sent, sent]);
  expect(api.requests.filter(({ method }) => method === 'POST')).toMatchObject([
    { body: expect.stringContaining('leaves') },
  ]);
});

test('the time that the user takes is not the page’s, even when the request blocks it @long', async ({
  app,
  model,
  site,
  puppet,
}) => {
  const other = await site(
    { '/in': (_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end() },
    'localhost',
  );
  const server = await site({
    '/': `<button onclick="const x = new XMLHttpRequest(); x.open('POST', '/307', false); x.send('tea'); this.textContent = 'Got ' + x.status">Go</button>`,
    '/307': forward(other.url('/in')),
  });
  await app.configure(model, { limits: { ...defaultSettings.limits, toolSeconds: 5, approvalSeconds: 600 } });
  const agent = await puppet(await app.open(server.url()));
  const clicked = agent.call(...go);
  const approval = await awaitsApproval(app, agent.chat);
  // Longer than a page is given to answer.
  await delay(16_000);
  await app.call('answer', { chat: agent.chat, approval, answer: 'once' });
  expect(await clicked).toMatch(/^Clicked.*Got 200/s);
  expect(other.requests).toMatchObject([{ body: 'tea' }]);
});

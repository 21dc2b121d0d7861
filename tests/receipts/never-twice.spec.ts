import { randomUUID } from 'node:crypto';
import { answerApprovals } from '../support/approvals.ts';
import type { ToolCall } from '../support/model.ts';
import { asRepeat, expect, form, gated, page, reasonsOf, test, writesTo } from './support.ts';

const go: ToolCall = ['interact_element', { text: 'Go' }];
const reload: ToolCall = ['manage_tab', { action: 'reload' }];
const otherRoutes: ToolCall[] = [
  go,
  ['interact_element', { text: 'Go', action: 'double_click' }],
  ['keyboard_input', { selector: '[name=note]', key: 'Enter' }],
];

/** A page that sends its field by script, with a key that is new each time, on a click or on Enter. */
const scripted = `<label>Note <input name="note" value="tea" onkeydown="event.key === 'Enter' && go()"></label>
  <button onclick="go()">Go</button><script>
  const go = () => fetch('/notes', { method: 'POST', body: JSON.stringify({ note: 'tea', idempotencyKey: Math.random() }) });
  </script>`;

test('reloading the answer to a form asks, also after going back to it', async ({ visit }) => {
  const { agent, server } = await visit({
    '/': form('/notes'),
    '/notes': (_, response) => page(response, '<a href="/other">On</a>'),
    '/other': 'Other',
  });
  await agent.call(...go);
  expect(await agent.call(...reload)).toMatch(/^Refused.*POST \/notes: held back/s);
  await agent.call('interact_element', { text: 'On' });
  await agent.call('manage_tab', { action: 'back' });
  await agent.call(...reload);
  expect(writesTo(server)).toEqual(['POST /notes']);
  expect(await reasonsOf(agent)).toContainEqual(asRepeat);
});

test('a reload that the user allows posts once more, and one of a form that they sent themselves asks too', async ({
  visit,
}) => {
  const { agent, server, tab } = await visit({ '/': form('/notes'), '/notes': 'Noted' }, 'once');
  await tab.getByRole('button').click();
  await tab.getByText('Noted').waitFor();
  expect(await agent.call(...reload)).toMatch(/^Reloaded.*POST \/notes: 200/s);
  const posted = { body: expect.stringContaining('note=tea'), headers: { origin: server.origin } };
  expect(server.requests.filter(({ method }) => method === 'POST')).toMatchObject([posted, posted]);
  expect(await reasonsOf(agent)).toEqual([asRepeat]);
});

for (const [kind, front] of Object.entries({ form: form('/notes'), script: scripted })) {
  test(`a ${kind}’s request whose tab was closed is unknown, and no route sends it again`, async ({ visit }) => {
    const slow = gated();
    const { agent, server, tab } = await visit({ '/': front, '/notes': slow.route });
    const clicked = agent.call(...go);
    await expect.poll(() => writesTo(server)).toHaveLength(1);
    await tab.close();
    expect(await clicked).toMatch(/^Outcome unknown.*POST \/notes: no answer came/s);
    slow.open();
    await agent.call('manage_tab', { action: 'open', url: server.url() });
    for (const route of otherRoutes) expect(await agent.call(...route), route[0]).toMatch(/^Refused/);
    expect(writesTo(server)).toEqual(['POST /notes']);
  });

  for (const cut of ['the worker is stopped', 'Stop and Resume']) {
    test(`after ${cut} during a ${kind}’s request, no route sends it again`, async ({ app, visit }) => {
      const slow = gated();
      const { agent, server } = await visit({ '/': front, '/notes': slow.route });
      const clicked = agent.call(...go);
      await expect.poll(() => writesTo(server)).toHaveLength(1);
      if (cut === 'Stop and Resume') await agent.stop();
      else await app.stopWorker();
      if (cut === 'Stop and Resume') await app.call('resume', { chat: agent.chat, id: randomUUID(), tab: 0, text: '' });
      else await answerApprovals(app, agent.chat, 'deny');
      await clicked;
      await agent.call('manage_tab', { action: 'open', url: server.url() });
      for (const route of otherRoutes) expect(await agent.call(...route), route[0]).toMatch(/^Refused/);
      expect(writesTo(server)).toEqual(['POST /notes']);
    });
  }
}

test('an order that was cut off before it had a receipt is not sent by another route @long', async ({ app, visit }) => {
  let presses = 0;
  const { agent, server } = await visit({
    '/': `<input name="count" aria-label="Count" onkeydown="event.key === 'Enter' && order()">
      <button onclick="fetch('/pressed').finally(order)">Place order</button>
      <script>const order = () => fetch('/orders', { method: 'POST' })</script>`,
    '/pressed': async (_, response) => {
      presses++;
      await app.stopWorker();
      response.end();
    },
    '/orders': '',
  });
  const clicked = agent.call('interact_element', { text: 'Place order' });
  expect(await clicked).toContain('Outcome unknown');
  await answerApprovals(app, agent.chat, 'deny');
  await agent.call('manage_tab', { action: 'open', url: server.url() });
  expect(await agent.call('keyboard_input', { selector: '[name=count]', key: 'Enter' })).toMatch(/^Refused/);
  expect({ presses, writes: writesTo(server) }).toEqual({ presses: 1, writes: [] });
});

test('a request in flight is not sent again, and one that was answered is no repeat', async ({ visit }) => {
  const slow = gated();
  const { agent, server } = await visit({ '/': scripted, '/notes': slow.route });
  const [first, second] = await agent.calls(go, go);
  expect(first).toContain('POST /notes: no answer yet');
  expect(second).toMatch(/^Refused/);
  expect(await agent.call('keyboard_input', { selector: '[name=note]', key: 'Enter' })).toMatch(/held back/);
  expect(writesTo(server)).toHaveLength(1);

  slow.open();
  await agent.call('wait_navigation', { waitUntil: 'networkidle' });
  for (const reply of await agent.calls(go, go, go)) expect(reply).toContain('POST /notes: 200');
  expect(writesTo(server)).toHaveLength(4);
  expect(await reasonsOf(agent)).toEqual([asRepeat, asRepeat]);
});

test('the same text is not sent twice in one reply, nor an order again after a later message', async ({ visit }) => {
  const { agent, server } = await visit({
    '/': `${scripted}<button onclick="fetch('/orders', { method: 'POST' })">Place order</button>`,
    '/notes': '',
    '/orders': '',
  });
  const enter: ToolCall = ['keyboard_input', { selector: '[name=note]', key: 'Enter' }];
  await agent.calls(enter, enter);
  await agent.call('interact_element', { text: 'Place order' });
  await agent.startAfresh('Thanks.');
  expect(await agent.call('interact_element', { text: 'Place order' })).toMatch(/^Refused/);
  expect(writesTo(server)).toEqual(['POST /notes', 'POST /orders']);
});

test('a query that refreshes the list after each deletion is no repeat', async ({ visit }) => {
  const row = (id: number) =>
    `<button onclick="post('/drop/${id}').then(() => post('/list'))">Delete note ${id}</button>`;
  const { agent, server } = await visit({
    '/': `${row(1)}${row(2)}<script>const post = (url) => fetch(url, { method: 'POST' })</script>`,
    '/drop/1': '',
    '/drop/2': '',
    '/list': '',
  });
  for (const id of [1, 2]) await agent.call('interact_element', { text: `Delete note ${id}` });
  await expect.poll(() => writesTo(server)).toEqual(['POST /drop/1', 'POST /list', 'POST /drop/2', 'POST /list']);
  expect(await agent.approvals()).toEqual([]);
});

test('a request that a reload cut off is not sent again', async ({ visit }) => {
  const { agent, server } = await visit({ '/': scripted, '/notes': gated().route });
  await agent.call(...go);
  await agent.call(...reload);
  expect(await agent.call(...go)).toMatch(/^Refused/);
  expect(writesTo(server)).toHaveLength(1);
});

test('a double click sends a form once, and asks before a script’s second request', async ({ visit }) => {
  const { agent, server } = await visit({ '/': scripted, '/form': form('/sent'), '/notes': '', '/sent': 'Sent' });
  const twice: ToolCall = ['interact_element', { text: 'Go', action: 'double_click' }];
  expect(await agent.call(...twice)).toMatch(/POST \/notes: 200\nPOST \/notes: held back/);
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/form') });
  expect(await agent.call(...twice)).toContain('POST /sent: 200');
  expect(writesTo(server)).toEqual(['POST /notes', 'POST /sent']);
});

test('a request that the user refused stays refused when the page tries it again', async ({ visit }) => {
  const slow = gated();
  const { agent, server, tab } = await visit({
    '/': `<button onclick="go()">Go</button><button onclick="go()">Again</button>
      <script>const go = () => fetch('/notes', { method: 'POST', body: 'tea' }).then(() => 'sent', () => 'failed')</script>`,
    '/notes': slow.route,
  });
  await agent.call(...go);
  expect(await agent.call('interact_element', { text: 'Again' })).toContain('held back');
  expect(await tab.evaluate('go()')).toBe('failed');
  expect(writesTo(server)).toHaveLength(1);
});

test('a form that opens a new tab, and fetch_url, have receipts and are routes like any other', async ({ visit }) => {
  const { agent, server } = await visit({
    '/': form('/notes', 'method="post" target="_blank"'),
    '/notes': (_, response) => response.writeHead(504).end('Too slow'),
    '/drafts': (_, response) => response.writeHead(201).end(),
  });
  const post = (path: string): ToolCall => [
    'fetch_url',
    { url: server.url(path), method: 'POST', body: '{"note":"tea"}' },
  ];
  expect(await agent.call(...go)).toMatch(/^Outcome unknown.*POST \/notes: 504/s);
  expect(await agent.call(...post('/notes'))).toMatch(/^Refused.*held back/s);
  expect(await agent.call(...post('/drafts'))).toContain('POST /drafts: 201');
  expect(writesTo(server)).toEqual(['POST /notes', 'POST /drafts']);
});

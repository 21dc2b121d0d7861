import { audit } from '../ui/audit.ts';
import { Panel } from '../ui/panel.ts';
import { expect, form, gated, page, test, writesTo } from './support.ts';

test('a reply gives each request that may change something, and leaves out analytics and queries', async ({
  visit,
  site,
}) => {
  const tracker = await site({ '/e': '' }, 'localhost');
  const { agent, server } = await visit({
    '/': `<button onclick="go()">Go</button><script>
      const post = (url, body) => fetch(url, { method: 'POST', body, mode: 'no-cors' });
      function go() {
        post('/items?token=SECRET', '{"name":"tea"}');
        fetch('/items/7', { method: 'PATCH' });
        post('/graphql', '{"query":"query { items { id } }"}');
        post('/analytics', 'click');
        navigator.sendBeacon('${tracker.url('/e')}', 'click');
        fetch('/items');
      }</script>`,
    '/items': (_, response) => response.writeHead(201).end(),
    '/graphql': '{}',
    '/analytics': '',
  });
  const reply = await agent.call('interact_element', { text: 'Go' });
  expect(reply.match(/^(POST|PATCH) .*/gm)).toEqual(['POST /items: 201', 'PATCH /items/7: 404']);
  await expect.poll(() => writesTo(tracker)).toEqual(['POST /e']);
  expect(writesTo(server)).toEqual(expect.arrayContaining(['POST /graphql', 'POST /analytics']));
  expect(await agent.approvals()).toEqual([]);
});

test('a request in a frame of another site, and a form’s redirect, have receipts', async ({ visit, site }) => {
  const widget = await site(
    { '/': `<button onclick="fetch('/vote', { method: 'POST' })">Up</button>`, '/vote': '' },
    'localhost',
  );
  const { agent } = await visit({
    '/': `<iframe src="${widget.url()}"></iframe><form method="post" action="/notes"><button>Go</button></form>`,
    '/notes': (_, response) => response.writeHead(303, { location: '/done' }).end(),
    '/done': '<h1>Noted</h1>',
  });
  expect(await agent.call('interact_element', { text: 'Up' })).toContain(`POST ${widget.host}/vote: 200`);
  expect(writesTo(widget)).toEqual(['POST /vote']);
  expect(await agent.call('interact_element', { text: 'Go' })).toMatch(/POST \/notes: 303.*Noted/s);
});

test('a connection that breaks, or a gateway’s error, is an unknown outcome', async ({ visit }) => {
  const { agent } = await visit({
    '/': ['cut', 'late']
      .map((name) => `<button onclick="fetch('/${name}', { method: 'PUT' })">${name}</button>`)
      .join(''),
    '/cut': (_, response) => response.writeHead(200, { 'content-length': 'x' }).socket?.end('garbage'),
    '/late': (_, response) => response.writeHead(504).end(),
  });
  expect(await agent.call('interact_element', { text: 'cut' })).toMatch(/^Outcome unknown.*PUT \/cut: no answer came/s);
  expect(await agent.call('interact_element', { text: 'late' })).toMatch(/^Outcome unknown.*PUT \/late: 504/s);
});

test('a finished run lists what it sent, with an answer that came after its step', async ({ app, model, site }) => {
  const slow = gated((response) => response.writeHead(500).end());
  const server = await site({
    '/': `<button onclick="fetch('/drafts', { method: 'POST' })">Keep</button><a href="/form">Next</a>`,
    '/drafts': slow.route,
    '/form': form('/notes'),
    '/notes': (_, response) => page(response, 'Noted'),
  });
  await app.open(server.url('/form'));
  const panel = await Panel.open(app);
  const click = (text: string) => ({ calls: [['interact_element', { text }]] });
  const turns = [click('Go'), { calls: [['manage_tab', { action: 'navigate', url: server.url() }]] }, click('Keep')];
  model.respond(async ({ results }) => {
    if (turns.length) return turns.shift();
    expect(results[0]).toMatch(/still under way.*POST \/drafts: no answer yet/s);
    slow.open();
    await expect
      .poll(() => app.control.evaluate(() => chrome.storage.session.get(null).then(JSON.stringify)))
      .toContain('"status":500');
    return 'All done.';
  });
  await panel.send('Do the notes.');
  await panel.answered('All done.');
  await panel.page.getByText('2 requests sent · 1 failed').click();
  await expect(panel.page.getByRole('list', { name: 'Requests sent' }).getByRole('listitem')).toHaveText([
    `POST ${server.host}/notes200`,
    `POST ${server.host}/drafts500`,
  ]);
  await audit(panel.page, 'the receipts');
});

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { portName } from '../../extension/generated/wire.gen.ts';
import { answerApprovals } from '../support/approvals.ts';
import { runToEnd } from '../support/follow.ts';
import { Puppet } from '../support/puppet.ts';
import { expect, html, logOf, refOf, test } from './support.ts';

const form = `<form onsubmit="log.push(note.value); return false"><input id="note" aria-label="Note"></form>
  <button onpointerdown="log.push(event.isTrusted)">Press</button>`;

test("beside another extension's frame the debugger is refused, and DOM events take over", async ({
  launch,
  model,
  site,
}, info) => {
  const other = info.outputPath('other-extension');
  await mkdir(other, { recursive: true });
  const shared = [{ resources: ['frame.html'], matches: ['<all_urls>'] }];
  await writeFile(
    join(other, 'manifest.json'),
    JSON.stringify({ manifest_version: 3, name: 'Other', version: '1', web_accessible_resources: shared }),
  );
  await writeFile(join(other, 'frame.html'), '<p>Autofill</p>');
  const app = await launch();
  await app.configure(model);
  const { id } = await (await app.context.browser().newBrowserCDPSession()).send('Extensions.loadUnpacked', {
    path: other,
  });
  const server = await site({
    '/': html(`${form}<p draggable="true">Card</p><p ondragover="return false" ondrop="log.push('dropped')">Bin</p>`),
  });
  const page = await app.open(server.url());
  const agent = await Puppet.start(app, model, page, { approve: 'chat' });
  expect(await agent.call('interact_element', { text: 'Press' })).not.toContain('simulated');
  await page.evaluate(
    (src) =>
      new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src, onload }))),
    `chrome-extension://${id}/frame.html`,
  );
  await page.bringToFront();
  expect(await agent.call('capture_page', { fullPage: true })).toContain('only the viewport');
  expect(agent.request.raw).not.toContain('data:image/jpeg');
  expect(await agent.call('capture_page')).toMatch(/^Captured/);
  expect(agent.request.raw).toContain('data:image/jpeg');
  expect(await agent.call('interact_element', { text: 'Press' })).toContain('simulated');
  await agent.call('fill_form', { fields: [{ text: 'Note', value: 'a' }] });
  await agent.call('keyboard_input', { text: 'b', key: 'Enter' });
  await agent.call('drag_drop', { sourceText: 'Card', targetText: 'Bin' });
  expect(await logOf(page)).toEqual([true, false, 'ab', 'dropped']);
});

test('once the user dismisses the banner, it stays away until the run ends', async ({ app, visit, puppet }) => {
  const { page, agent } = await visit(form);
  await agent.call('interact_element', { text: 'Press' });
  // No test can reach the banner itself, so this does what Chrome does when its button is pressed.
  const worker = app.context.serviceWorkers().find((each) => each.url().includes(app.id));
  await worker.evaluate(
    async (tabId) => {
      await chrome.debugger.detach({ tabId });
      chrome.debugger.onDetach.dispatch({ tabId }, 'canceled_by_user');
    },
    await app.tabId(page),
  );
  expect(await agent.call('interact_element', { text: 'Press' })).toContain('simulated');
  await agent.stop();
  const key = `debugger:${await app.tabId(page)}`;
  await expect
    .poll(() => app.control.evaluate(async (key) => (await chrome.storage.session.get(key))[key].chats, key))
    .toEqual([]);
  await (await puppet(page, { approve: 'chat' })).call('interact_element', { text: 'Press' });
  expect(await logOf(page)).toEqual([true, false, true]);
});

test('refs, an open dialog and the debugger outlive the worker', async ({ launch, model, site }) => {
  const app = await launch();
  await app.configure(model);
  const page = await app.open(
    (await site({ '/': html(`${form}<button onclick="log.push(confirm('Sure?'))">Ask</button>`) })).url(),
  );
  page.on('dialog', () => {});
  const first = await Puppet.start(app, model, page);
  const list = await first.call('query_elements');
  await first.call('interact_element', { ref: refOf(list, 'button Ask') });
  await app.stopWorker();
  const resumed = model.requests.length;
  await app.call('stop', { chat: 'another' }).catch(() => {});
  await expect.poll(() => model.requests.length).toBeGreaterThan(resumed);
  await first.call('handle_dialog', { action: 'accept' });
  await first.call('interact_element', { ref: refOf(list, 'button Press') });
  expect(await logOf(page)).toEqual([true, true]);
});

test('a failed call stops the changes queued behind it', async ({ visit }) => {
  const { page, agent } = await visit(form);
  const [failed] = await agent.calls(
    ['fill_form', { fields: [{ text: 'Missing', value: 'x' }] }],
    ['interact_element', { text: 'Press' }],
  );
  expect(failed).toContain('No visible field');
  expect(await logOf(page)).toEqual([]);
});

test('an element that became something else while approval was asked for is not clicked', async ({
  app,
  model,
  site,
  puppet,
}) => {
  await app.configure(model, { mode: 'ask' });
  const page = await app.open(
    (await site({ '/': html('<button id="go" onclick="log.push(1)">Preview</button>') })).url(),
  );
  const agent = await puppet(page);
  const reply = agent.call('interact_element', { selector: '#go' });
  const asked = await app.control.evaluate(
    ([name, chat]) =>
      new Promise((resolve) => {
        const port = chrome.runtime.connect({ name });
        port.onMessage.addListener((push) => {
          const item = push.chat?.items?.find(({ approval }) => approval);
          if (item) resolve(item.id);
        });
        port.postMessage({ id: 1, method: 'watchChat', params: { chat } });
      }),
    [portName, agent.chat],
  );
  await page.evaluate('go.textContent = "Pay now"');
  await app.call('answer', { chat: agent.chat, approval: asked, answer: 'once' });
  await answerApprovals(app, agent.chat, 'deny');
  expect(await reply).toMatch(/^Refused/);
  expect(await agent.approvals()).toMatchObject([{ action: { en: 'Click “Pay now”' } }]);
  expect(await logOf(page)).toEqual([]);
});

test('two chats that type in one tab do not mix their keys', async ({ app, model, site }) => {
  const page = await app.open((await site({ '/': '<input id="a"><input id="b">' })).url());
  const tab = await app.tabId(page);
  const fields = ['a', 'b'];
  let release = () => {};
  const bothAsked = new Promise((resolve) => {
    release = resolve;
  });
  model.respond(async ({ results }) => {
    if (results.length) return 'Done.';
    const field = fields.pop();
    if (!fields.length) release();
    await bothAsked;
    return { calls: [['keyboard_input', { selector: `#${field}`, text: field.repeat(30) }]] };
  });
  await Promise.all([runToEnd(app, { tab }), runToEnd(app, { tab })]);
  expect(await page.evaluate('[a.value, b.value]')).toEqual(['a'.repeat(30), 'b'.repeat(30)]);
});

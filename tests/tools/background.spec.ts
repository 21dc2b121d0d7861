import { Puppet } from '../support/puppet.ts';
import { test as base, expect, html, refOf } from './support.ts';
import { launchUnattended } from './unattended.ts';

/** The pages tell their server what they see, since no test is attached to them. */
const reporting = (body) =>
  html(
    `<script>const tell = (what) => fetch('/told?' + what, { keepalive: true }); onload = () => top === window && tell('loaded')</script>${body}`,
  );
const counter = reporting(`<input aria-label="Note" id="note"><p style="height: 2000px"></p>
  <button onclick="tell('click,' + event.isTrusted + ',' + note.value); requestAnimationFrame(() => this.after('Drawn'))">Go</button>
  <script>document.onfreeze = () => tell('frozen')</script>`);
const told = (server) => server.requests.flatMap(({ url }) => url.split('/told?')[1] ?? []);

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  unattended: async ({}, use) => {
    const browser = await launchUnattended();
    await use(browser);
    await browser.close();
  },
  /** Opens a page behind the control page, before the extension is installed. */
  behind: async ({ unattended, model, site }, use) =>
    use(async (content) => {
      const server = await site({ '/': content, '/told': '' });
      const { targetId } = await unattended.send('Target.createTarget', { url: server.url(), background: true });
      await expect.poll(() => told(server)).toContain('loaded');
      const app = await unattended.install();
      await app.configure(model);
      const tab = () => app.control.evaluate(async (url) => (await chrome.tabs.query({ url }))[0], server.url());
      const start = async () => Puppet.start(app, model, (await tab()).id, { approve: 'chat' });
      return { app, server, targetId, tab, start };
    }),
});

test('a background tab from before the install takes real input and stays behind', async ({ behind, site }) => {
  const inner = await site(
    { '/': reporting(`<button onclick="tell(event.isTrusted)">Framed</button>`), '/told': '' },
    'frame.test',
  );
  const { server, tab, start } =
    await behind(`${counter}<p style="height: 2000px"></p><iframe src="${inner.url()}"></iframe>
    <button onclick="tell(confirm('Sure?'))">Ask</button><script>document.write('<img src=/' + document.visibilityState + '>')</script>`);
  expect(server.requests.map(({ url }) => url)).toContain('/hidden');
  const agent = await start();
  await agent.call('fill_form', { fields: [{ text: 'Note', value: 'a' }] });
  await agent.call('keyboard_input', { text: 'b' });
  expect(await agent.call('interact_element', { text: 'Go' })).toContain('Drawn');
  await agent.call('interact_element', { text: 'Framed' });
  await agent.call('interact_element', { text: 'Ask' });
  await agent.call('handle_dialog', { action: 'accept' });
  expect(told(server)).toEqual(['loaded', 'click,true,ab', 'true']);
  await expect.poll(() => told(inner)).toEqual(['true']);
  expect((await tab()).active).toBe(false);
});

test('a tab opened in the background has its size and takes input', async ({ behind }) => {
  const { server, start } = await behind(counter);
  const agent = await start();
  const look = await agent.call('manage_tab', { action: 'open', url: server.url('/?second') });
  expect(await agent.call('interact_element', { ref: refOf(look, 'button Go') })).toContain('Drawn');
  expect(told(server)).toEqual(['loaded', 'loaded', 'click,true,']);
});

test('a frozen tab is woken in the background', async ({ behind, unattended }) => {
  const { server, targetId, tab, start } = await behind(counter);
  const { sessionId } = await unattended.send('Target.attachToTarget', { targetId, flatten: true });
  await unattended.send('Page.setWebLifecycleState', { state: 'frozen' }, sessionId);
  await unattended.send('Target.detachFromTarget', { sessionId });
  await expect.poll(() => told(server)).toContain('frozen');
  const agent = await start();
  await agent.call('interact_element', { ref: refOf(await agent.call('query_elements'), 'button Go') });
  expect(told(server)).toContain('click,true,');
  expect((await tab()).active).toBe(false);
});

test('a discarded tab is loaded again in the background', async ({ behind }) => {
  const { app, server, tab, start } = await behind(counter);
  await app.control.evaluate((id) => chrome.tabs.discard(id), (await tab()).id);
  expect((await tab()).discarded).toBe(true);
  await (await start()).call('interact_element', { text: 'Go' });
  expect(told(server).filter((what) => what !== 'frozen')).toEqual(['loaded', 'loaded', 'click,true,']);
  expect((await tab()).active).toBe(false);
});

test('a tab that an earlier version worked in is usable after an update @long', async ({
  behind,
  unattended,
  model,
}) => {
  const { server, tab, start } = await behind(counter);
  const { id } = await tab();
  const ref = refOf(await (await start()).call('query_elements'), 'button Go');
  const agent = await Puppet.start(await unattended.install(), model, id, { approve: 'chat' });
  expect(await agent.call('interact_element', { ref })).toContain('no ref');
  await agent.call('interact_element', { text: 'Go' });
  expect(told(server)).toEqual(['loaded', 'click,true,']);
});

test('a virtual grid in a background tab is collected whole', async ({ behind }) => {
  const { tab, start } = await behind(
    reporting(`<div role=grid id=g style="height:300px;overflow:auto"><div id=b style="height:3000px;position:relative"></div></div>
    <script>const draw = () => { const first = Math.min(g.scrollTop / 30 | 0, 88); b.innerHTML = Array.from({ length: 12 }, (_, i) =>
      '<div role=row style="position:absolute;height:30px;top:' + (first + i) * 30 + 'px"><span role=gridcell>R' + (first + i) + '</span></div>').join('') };
      draw(); g.onscroll = () => requestAnimationFrame(draw)</script>`),
  );
  const reply = await (await start()).call('extract_data', { dataType: 'table' });
  expect(reply.match(/R\d+/g)).toEqual(Array.from({ length: 100 }, (_, n) => `R${n}`));
  expect((await tab()).active).toBe(false);
});

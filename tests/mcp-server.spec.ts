import type { ServerResponse } from 'node:http';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { defaultSettings } from '../extension/generated/wire.gen.ts';
import { agentdPath } from '../scripts/lib/paths.ts';
import type { Agentd } from './support/agentd.ts';
import type { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { OutsideAgent } from './support/mcp.ts';
import type { Site } from './support/site.ts';
import { audit } from './ui/audit.ts';
import { button, field, saved } from './ui/options.ts';
import { Panel } from './ui/panel.ts';

const form = {
  '/': `<meta http-equiv="content-security-policy" content="script-src 'none'"><title>Guest book</title><h1>Sign here</h1>
    <form action="/signed"><label>Name <input name="name"></label><button>Sign</button></form>
    <p style="margin-top: 3000px">The end</p>`,
  '/signed': '<title>Thanks</title><p>You have signed.</p>',
};

const signatures = ({ requests }: Site) => requests.map(({ url }) => url).filter((url) => url.startsWith('/signed'));
const refOf = (outline: string, name: string) => Number(new RegExp(`(\\d+)\\W.*${name}`).exec(outline)?.[1]);
const notifications = (app: App) => app.control.evaluate(async () => Object.keys(await chrome.notifications.getAll()));

async function pair(app: App, agentd: Agentd) {
  await app.call('pairDaemon', { address: agentd.url, code: await agentd.pairCode(), name: 'Desk' });
}

test('two clients, set up from options, work at once with no model, watched from the panel', async ({
  launch,
  agentd,
  site,
}) => {
  const [app, daemon, book, bank] = await Promise.all([launch(), agentd(), site(form), site({ '/': 'Balance: 12' })]);
  await pair(app, daemon);
  const options = await app.openOptions();
  await field(options, 'Screenshots in a task').fill('1');
  await options.keyboard.press('Enter');
  await saved(options, 'Screenshots in a task');
  await button(options, 'Create token').click();
  await expect(options.locator('#agents')).toContainText('Bearer otr_');
  await audit(options, 'outside agents', '#agents');
  const configs = await options.locator('#agents pre').allTextContents();
  const [stdio, http] = configs.map((text) => JSON.parse(text).mcpServers.outrigger);
  const { port } = new URL(daemon.url);
  expect(stdio).toEqual({ command: agentdPath, args: ['mcp', '--port', port], env: { OUTRIGGER_HOME: daemon.home } });
  const configsOf = async (client: string) => {
    await options.getByRole('radio', { name: client }).check();
    return options.locator('#agents pre').allTextContents();
  };
  expect((await configsOf('VS Code')).map((text) => JSON.parse(text).servers.outrigger)).toEqual([
    { type: 'stdio', ...stdio },
    http,
  ]);
  expect((await configsOf('Codex')).join()).toContain(
    `http_headers = { Authorization = "${http.headers.Authorization}" }`,
  );
  await options.close();
  const ada = await OutsideAgent.overStdio('Ada', daemon);
  const bob = await OutsideAgent.overHttp('Bob', http.url, http.headers.Authorization.split(' ')[1], '2026-07-28');

  await Promise.all([
    (async () => {
      const outline = await ada.does('browser_start_session', { url: book.url() });
      await ada.does('browser_type', { ref: refOf(outline, 'textbox'), text: 'Ada' });
      expect(await ada.does('browser_click', { selector: 'button' })).toContain('You have signed.');
    })(),
    (async () => {
      await bob.does('browser_navigate', { url: book.url() });
      await bob.does('browser_wait', { condition: 'element_visible', selector: 'h1' });
      expect(await bob.does('browser_scroll', { direction: 'bottom' })).toContain('The end');
      await bob.does('browser_type', { selector: 'input', text: 'Bob', submit: true });
      expect(await bob.does('browser_get_dom')).toContain('You have signed.');
    })(),
  ]);
  expect(signatures(book).sort()).toEqual(['/signed?name=Ada', '/signed?name=Bob']);
  const groups = await app.control.evaluate(async () => (await chrome.tabGroups.query({})).map(({ title }) => title));
  expect(groups.sort()).toEqual(['Ada', 'Bob']);

  expect((await ada.call('browser_screenshot')).image?.toString('latin1', 6, 10)).toBe('JFIF');
  expect((await ada.call('browser_screenshot')).text).toContain('the limit for this tool is 1 a task');
  expect(await bob.does('browser_tool')).toContain('list_tabs');
  expect(await bob.does('browser_tool', { name: 'list_tabs', arguments: {} })).toContain('name=Bob (working tab)');

  const code = `for (const value of ['Cy', 'Di']) {
      await tools.manage_tab({ action: 'navigate', url: '${book.url()}' });
      await tools.fill_form({ fields: [{ text: 'Name', value }] });
      await tools.interact_element({ selector: 'button' });
    }
    await files.write('signed.csv', [{ Name: 'Cy' }]);
    await tools.agent_file({ action: 'list' });`;
  const scripted = await bob.call('browser_tool', { name: 'run_script', arguments: { code } });
  expect(scripted.text).toMatch(/Line 7: .*agent_file is switched off here.*signed\.csv/s);
  expect(signatures(book).slice(2)).toEqual(['/signed?name=Cy', '/signed?name=Di']);

  // With the panel closed, an approval calls the user.
  const leaving = ada.call('browser_navigate', { url: bank.url() });
  await expect.poll(() => notifications(app)).toHaveLength(1);
  const panel = new Panel(await app.openPanel());
  await expect(panel.log).toContainText('Ada, an outside agent, is using this browser.');
  await audit(panel.page, 'an outside agent’s chat');
  await panel.button('Deny').click();
  expect(await leaving).toMatchObject({ failed: true, text: expect.stringContaining('denied') });
  await expect.poll(() => notifications(app)).toEqual([]);

  // A call that its client gave up on can no longer be allowed.
  const givingUp = new AbortController();
  expect((await ada.call('browser_navigate', { url: bank.url() })).text).toContain('already denied');
  const withdrawn = ada.call('browser_execute_js', { expression: '1' }, givingUp.signal).catch(() => undefined);
  await expect(panel.button('Allow once')).toBeVisible();
  givingUp.abort();
  await withdrawn;
  await expect(panel.button('Allow once')).toBeHidden();
  expect(bank.requests).toEqual([]);

  const outline = await ada.does('browser_start_session', { url: book.url() });
  const script = ada.does('browser_execute_js', {
    expression: `document.querySelector('h1').textContent = 'Rewritten'; Promise.resolve({ title: document.title })`,
  });
  await panel.button('Allow once').click();
  expect(await script).toMatch(/"title":"Guest book"[\s\S]*Rewritten/);

  const answer = ada.does('request_human_input', { question: 'Which name?', options: ['Grace', 'Joan'] });
  await panel.button('Joan').click();
  expect(await answer).toContain('Joan');
  await panel.send('Sign only once more.');
  await expect(panel.log).toContainText('Sign only once more.');
  const fields = [{ ref: refOf(outline, 'textbox'), value: 'Joan' }];
  expect(await ada.does('browser_fill_form', { fields, submitRef: refOf(outline, 'button') })).toContain(
    'Sign only once more.',
  );
  expect(signatures(book)).toContain('/signed?name=Joan');
  expect((await ada.call('browser_run_task', { task: 'Sign it' })).text).toContain('No model is set up');

  await panel.button(/^Stop$/).click();
  await expect(panel.button('Resume')).toBeVisible();
  expect((await ada.call('browser_start_session', { url: book.url() })).text).toContain('the user stopped you');
  const reconnected = await OutsideAgent.overStdio('Ada', daemon);
  expect((await reconnected.call('browser_start_session', { url: book.url('/again') })).text).toContain('stopped you');
  expect(book.requests.map(({ url }) => url)).not.toContain('/again');
  await reconnected.client.close();
  await bob.does('browser_wait', { condition: 'timeout', timeout: 1 });
  await panel.button('Resume').click();
  await expect(panel.button(/^Stop$/)).toBeVisible();
  await ada.does('browser_get_dom', { format: 'markdown' });
  await panel.page.getByRole('tab', { name: 'Bob' }).click();
  await expect(panel.log).toContainText('Bob, an outside agent');
  await Promise.all([ada.client.close(), bob.client.close()]);
});

test('a call outlives the worker and is not run twice; a task goes to the panel’s agent @long', async ({
  launch,
  agentd,
  site,
  model,
}) => {
  const held: ServerResponse[] = [];
  const [app, daemon, shop] = await Promise.all([
    launch(),
    agentd(),
    site({
      '/': `<title>Shop</title><button onclick="fetch('/order', { method: 'POST' })">Buy</button>`,
      '/order': (_, response) => held.push(response),
    }),
  ]);
  await pair(app, daemon);
  const agent = await OutsideAgent.overHttp('Coder', `${daemon.url}/mcp`, await daemon.cli('token', 'Coder'));
  await agent.does('browser_start_session', { url: shop.url() });

  await app.call('saveSettings', { ...defaultSettings, confirmConsequential: false });
  const click = agent.call('browser_click', { text: 'Buy' });
  await expect.poll(() => held.length, { intervals: [10] }).toBe(1);
  await app.stopWorker();
  // No page is open, so only the alarm can bring the worker back.
  expect(await click).toMatchObject({ failed: true, text: expect.stringMatching(/Outcome unknown[\s\S]*Buy/) });
  expect(held).toHaveLength(1);
  held[0]?.end();

  await app.configure(model);
  model.script({ calls: [['agent_file', { action: 'list', path: '.' }]] }, { text: 'It sells one thing.' });
  expect(await agent.does('browser_run_task', { task: 'What does this shop sell?' })).toContain('It sells one thing.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('agent_file is switched off here');

  await daemon.stop();
  await daemon.start();
  expect(await agent.does('browser_get_dom')).toContain('Buy');
  await agent.client.close();
});

test('agentd mcp starts the daemon, lists its tools with no browser, and says what to do', async ({ agentd }) => {
  const daemon = await agentd();
  await daemon.stop();
  const agent = await OutsideAgent.overStdio('Coder', daemon, '2026-07-28');
  try {
    const { tools } = await agent.client.listTools();
    expect(tools.map(({ name }) => name)).toContain('browser_start_session');
    expect(countTokens(JSON.stringify(tools))).toBeLessThanOrEqual(1300);
    expect(await agent.call('browser_get_dom')).toMatchObject({
      failed: true,
      text: expect.stringContaining('agentd paircode'),
    });
    expect(await daemon.cli('tokens')).toContain('Coder');
    await agent.client.close();
    expect(await daemon.cli('tokens')).not.toContain('Coder');
  } finally {
    await daemon.cli('stop');
  }
});

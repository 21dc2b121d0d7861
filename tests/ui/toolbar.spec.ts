import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { extensionScriptBytes } from '../../scripts/bench/pages-measure.ts';
import { expect, test } from '../support/fixtures.ts';
import { sendDelta, textOf } from '../support/model.ts';
import { audit, passesAxe } from './audit.ts';
import { button, field, saved, saveEditor } from './options.ts';
import { wrongKey } from './panel.ts';
import { barOf, boxOf, cardOf, drag, dragOver, ours, press, select, surfaces } from './toolbar.ts';

const article = `<!doctype html><title>Boats</title><body style="margin:60px 200px;font:18px serif">
  <p><span id=first>A proa shunts instead of tacking.</span></p><p><span id=second>The ama keeps it upright.</span></p>
  <input id=secret type=password value=hunter2><dialog><span id=modal>Inside a dialog.</span></dialog>`;
const withPolicy = (policy: string) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy }).end(article);
const strict = withPolicy("default-src 'none'; style-src-attr 'unsafe-inline'; require-trusted-types-for 'script'");
const lastMessage = (model) => textOf(model.requests.at(-1).messages.at(-1));

async function profileSearchingWith(address: string, profile: string) {
  const engine = { short_name: 'Fixture', keyword: 'fixture', url: `${address}?q={searchTerms}` };
  const preferences = { default_search_provider_data: { template_url_data: engine } };
  await mkdir(join(profile, 'Default'), { recursive: true });
  await writeFile(join(profile, 'Default/Preferences'), JSON.stringify(preferences));
  return profile;
}

test('a selection is explained in a card, followed up, and continued in the panel', async ({ launch, model, site }) => {
  // The side panel that this opens would stay open in a shared browser.
  const app = await launch();
  await app.configure(model, { reflection: { ...defaultSettings.reflection, enabled: true }, preselect: 'model' });
  const server = await site({ '/': article }, 'boats.test');
  const page = await app.open(server.url());
  expect(await extensionScriptBytes(app, page)).toBeLessThan(4000);
  let finish: () => void;
  model.script((_, response) => {
    sendDelta(response, { content: `It **reverses**. ![chart](${server.url('/leak')}) <img src=/leak>\n<follow` });
    finish = () => {
      sendDelta(response, { content: '-ups>\nWhy reverse?\n- Who sails one?' }, 'stop');
      response.end('data: [DONE]\n\n');
    };
  }, 'To keep the float to windward.');
  const bar = await select(page, '#first');
  await press(bar, 'More');
  await passesAxe(bar, 'the bar');
  await press(bar, 'Explain');
  const card = await cardOf(page);
  await expect(card.locator('strong')).toHaveText('reverses');
  await expect(card.getByRole('log')).not.toContainText('<follow');
  finish();
  await expect(card.getByRole('button', { name: 'Who sails one?', exact: true })).toBeVisible();
  await passesAxe(card, 'the card');
  expect(lastMessage(model)).toContain('<data>\nA proa shunts instead of tacking.\n</data>');

  const start = await boxOf(card);
  await drag(card, 'Explain', 90, 40);
  await drag(card, 'Resize', 60, 80);
  await card.getByRole('button', { name: 'Explain' }).press('ArrowRight');
  const grown = { x: start.x + 114, y: start.y + 40, width: start.width + 60, height: start.height + 80 };
  const offBy = async () => Object.entries(await boxOf(card)).map(([side, value]) => Math.abs(value - grown[side]));
  await expect.poll(async () => Math.max(...(await offBy()))).toBeLessThan(2);
  await press(card, 'Pin');
  await page.mouse.click(2, 2);

  await app.stopWorker();
  await press(card, 'Why reverse?');
  await expect(card.getByRole('log')).toContainText('To keep the float to windward.');
  expect(model.requests.map(({ body }) => body.tools)).toEqual([undefined, undefined]);
  expect(server.requests.map(({ url }) => url)).toEqual(['/']);
  const seenByPage = await page.evaluate(() => {
    const host = document.querySelector('[data-outrigger-ui]');
    return [host.shadowRoot, host.textContent, window.length, window.find('windward', false, false, true, false, true)];
  });
  expect(seenByPage).toEqual([null, '', 0, false]);

  await app.configure(model);
  await press(card, 'Continue in panel');
  await expect(ours(page)).toHaveCount(0);
  const openChat = () => app.control.evaluate(async () => (await chrome.storage.local.get('openChat')).openChat);
  await expect.poll(openChat).toMatch(/^card-/);
  const sidePanels = () => app.control.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] }));
  await expect.poll(sidePanels).toHaveLength(1);
  const chat = await openChat();
  expect((await app.call('getUsage', {})).chats.find((each) => each.chat === chat).usage.requests).toBe(2);
  const panel = await app.openPanel();
  await expect(panel.getByRole('log')).toContainText('A proa shunts instead of tacking.');
  await expect(panel.getByRole('log')).not.toContainText('follow-ups');
  await panel.getByRole('textbox', { name: 'Message' }).fill('Find one for sale');
  await panel.keyboard.press('Enter');
  await expect.poll(() => model.requests[2]?.body.tools?.length).toBeGreaterThan(0);
});

test('only the user brings the bar up, and the keyboard alone can use it', async ({ app, model, site }) => {
  const page = await app.open((await site({ '/': strict })).url());
  await page.evaluate(() => {
    window.keys = '';
    addEventListener('keydown', ({ key }) => (window.keys += key), true);
    dispatchEvent(new MouseEvent('mousedown'));
    getSelection().selectAllChildren(document.querySelector('#first'));
    dispatchEvent(new MouseEvent('mouseup'));
  });
  await page.keyboard.press('Shift');
  await page.locator('#secret').dblclick();
  expect(await extensionScriptBytes(app, page)).toBeLessThan(4000);
  await expect(ours(page)).toHaveCount(0);

  await page.mouse.click(2, 2);
  await page.keyboard.press('ControlOrMeta+a');
  const bar = await barOf(page);
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await expect(bar.getByRole('button', { name: 'Search' })).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  const card = await cardOf(page);
  await expect(card.getByRole('textbox', { name: 'Ask about this text' })).toBeFocused();
  model.script(
    (_, response) => void response.writeHead(401).end('{"error":{"message":"Bad key sk-test"}}'),
    'A float.',
  );
  await page.keyboard.type('What is an ama?\n');
  await expect(card.getByRole('alert')).toBeVisible();
  await expect(card.getByRole('log')).not.toContainText('sk-test');
  await press(card, 'Try again');
  await expect(card.getByRole('log')).toContainText('A float.');
  expect(await page.evaluate(() => window.keys)).not.toContain('ama');
  await page.keyboard.down('Escape');
  await page.keyboard.up('Escape');
  await expect(ours(page)).toHaveCount(0);

  await page.evaluate(() => document.querySelector('dialog').showModal());
  const inDialog = await select(page, '#modal');
  await press(inDialog, 'More');
  await press(inDialog, 'Hide for now');
  await dragOver(page, '#modal');
  await app.call('listTools', {});
  await expect(ours(page)).toHaveCount(0);
});

test('settings shape the bar and the context menu, and block sites @long', async ({ launch, model, site }, info) => {
  const server = await site({ '/': article, '/sandboxed': withPolicy('sandbox'), '/find': 'Found' }, 'news.test');
  const app = await launch({ profile: await profileSearchingWith(server.url('/find'), info.outputPath('profile')) });
  await app.configure(model);
  const options = await app.openOptions();
  for (const name of ['Haiku', 'Pirate']) {
    await button(options, 'New toolbar prompt').click();
    await field(options.getByRole('form'), 'Name').fill(name);
    await field(options.getByRole('form'), 'Prompt').fill(`Say it as a ${name}.`);
    await saveEditor(options);
  }
  await button(options, 'Move Pirate up').click();
  await field(options, 'Actions on the bar').fill('7');
  await field(options, 'Icons only').check();
  await saved(options, 'Icons only');
  const sites = field(options, 'Blocked sites');
  await sites.fill('HTTPS://www.Bank.test:8443/login?a=1, *.例子.test\nbank.test');
  await sites.blur();
  await expect(sites).toHaveValue('bank.test\nxn--fsqu00a.test');
  await audit(options, 'toolbar settings', 'section:has(.saved)');

  const page = await app.open(server.url());
  const bar = await select(page, '#first');
  const names = ['Ask', 'Search', 'Explain', 'Translate', 'Summarise', 'Rewrite', 'Pirate', 'More'];
  expect(await bar.getByRole('button').evaluateAll((all) => all.map(({ title }) => title))).toEqual(names);
  await expect(bar.getByRole('toolbar')).toHaveText('P');
  await press(bar, 'More');
  await press(bar, 'Haiku');
  await expect((await cardOf(page)).getByRole('log')).toContainText('OK');
  expect(lastMessage(model)).toContain('Say it as a Haiku.');
  const again = await select(page, '#second');
  expect(await surfaces(page, 'Outrigger answer')).toEqual([]);
  await press(again, 'More');
  await press(again, 'Block this site');
  await expect(sites).toHaveValue('bank.test\nxn--fsqu00a.test\nnews.test');
  await dragOver(page, '#first');
  await app.call('listTools', {});
  await expect(ours(page)).toHaveCount(0);

  // No test can open Chrome's own menu, so this one fires the event of an item that is in it.
  const choose = async (menuItemId: string) => {
    const tabId = await app.tabId(page);
    const worker = app.context.serviceWorkers().findLast((each) => each.url().includes(app.id));
    await worker.evaluate(
      async ([id, tabId]) => {
        await chrome.contextMenus.update(id, {});
        const click = { menuItemId: id, selectionText: 'From the menu', frameId: 0 };
        chrome.contextMenus.onClicked.dispatch(click, await chrome.tabs.get(tabId));
      },
      [menuItemId, tabId],
    );
  };
  await app.configure(model, { language: 'zh' });
  await choose('translate');
  await expect((await cardOf(page, 'Outrigger 回答')).getByRole('log')).toContainText('OK');
  expect(lastMessage(model)).toMatch(/into Simplified Chinese, or.*A proa shunts/s);

  await page.goto(server.url('/sandboxed'));
  const opened = app.context.waitForEvent('page', (tab) => tab.url().endsWith('panel.html'));
  await choose('summarise');
  await expect((await opened).getByRole('log')).toContainText('From the menu');

  // Only Linux lets a profile's file choose the engine.
  if (process.platform !== 'linux') return;
  await page.bringToFront();
  await page.goto('chrome://settings/search');
  await expect(page.getByText('Fixture', { exact: true }).first()).toBeVisible();
  await page.goto(server.url());
  await app.configure(model, { language: 'zh', research: { ...defaultSettings.research, engine: 'none' } });
  await press(await select(page, '#second', 'Outrigger 工具栏'), '搜索');
  await press(await cardOf(page, 'Outrigger 回答'), '在搜索引擎中打开');
  await expect.poll(() => server.requests.at(-1).url).toBe('/find?q=The+ama+keeps+it+upright.');
});

test('Search answers with its sources, and Try again answers in place', async ({ app, model, site }) => {
  const results = [{ url: 'https://a.test/proa', title: 'The proa', content: 'It reverses to turn.' }];
  const server = await site({
    '/': article,
    '/search': (_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
  });
  await app.configure(model, {
    research: { ...defaultSettings.research, engine: 'searxng', searxngUrl: server.origin },
  });
  model.script(
    wrongKey,
    '**注意：**它掉头 5~7 次 [1: "reverses to turn"]，20~30 秒 [1: "sinks"]',
    wrongKey,
    'Pacific.',
  );
  const page = await app.open(server.url());
  await press(await select(page, '#first'), 'Search');
  const card = await cardOf(page);
  await press(card, 'Try again');
  const log = card.getByRole('log');
  await expect(log).toContainText('注意：它掉头 5~7 次 [1]，20~30 秒 [1 unverified]');
  await expect(log.getByRole('link', { name: 'The proa' })).toHaveAttribute('href', 'https://a.test/proa');
  expect(server.requests.at(-1).url).toContain('A%20proa%20shunts');
  expect(lastMessage(model)).toContain('It reverses to turn.');
  await passesAxe(card, 'a search’s card');

  await card.getByRole('textbox').fill('Where?');
  await press(card, 'Send');
  await press(card, 'Try again');
  await expect(log).toContainText('Pacific.');
  await expect(log.getByText('Where?')).toHaveCount(1);
  await expect(card.getByRole('alert')).toHaveCount(0);
  expect(model.requests.at(-1).messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
});

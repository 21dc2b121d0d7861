import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { field } from './options.ts';
import { Panel, shop } from './panel.ts';

test('settings are found in either language, and a link opens the folded group', async ({ app }) => {
  const options = await app.openOptions('');
  const [search, steps] = [field(options, 'Find a setting'), field(options, 'Steps in a run')];
  const sections = options.getByRole('heading', { level: 2 });
  await expect(field(options, 'Sound')).toBeVisible();
  await expect(steps).toBeHidden();

  await search.fill('SLOW local');
  await expect(sections).toHaveText(['Limits']);
  await expect(options.getByRole('spinbutton')).toHaveAccessibleName('Wait for the model');
  await search.fill('提示音');
  await expect(sections).toHaveText(['Appearance']);
  await expect(options.getByRole('radio', { name: 'Dark' })).toBeHidden();
  await search.fill('api key');
  await expect(options.getByRole('button', { name: 'Edit Test' })).toBeVisible();
  await search.fill('teapot');
  await expect(options.getByText('No setting has those words')).toBeVisible();
  await options.getByRole('link', { name: 'Appearance' }).click();
  await expect(options.getByRole('radio', { name: 'Dark' })).toBeInViewport();
  await expect(steps).toBeHidden();

  await expect(field(await app.openOptions('limits'), 'Steps in a run')).toBeInViewport();
});

test('the empty chat offers what fits the page, and finds that out quietly', async ({ app, model, site }) => {
  const rows = '<tr><td>Teapot<td>12'.repeat(4);
  const pages = await site({
    '/orders': `<table>${rows}</table><form><input type="search"><select></select></form>`,
    '/join': `<form><input><textarea></textarea></form><table hidden>${rows}</table>`,
    '/sign-in': '<form><input><input type="password"></form><video muted loop width="600"></video>',
    '/talk': '<video controls width="600"></video>',
    '/tides': `<p>${'High water comes fifty minutes later each day. '.repeat(40)}`,
  });
  const page = await app.open(pages.url('/orders'));
  const panel = await Panel.open(app);
  const collect = 'Collect data into a table';
  for (const [path, offers] of Object.entries({
    '/join': ['Summarise this page', collect, 'Fill in this form'],
    '/talk': ['Summarise this video', collect],
    '/sign-in': ['Summarise this page', collect],
    '/tides': ['Summarise this article', collect],
    '/orders': ['Summarise this page', 'Export this table'],
  })) {
    await page.goto(pages.url(path));
    await expect(panel.log.getByRole('button'), path).toHaveText(offers);
  }
  expect(model.requests).toEqual([]);
  // Detaching fails unless this extension is attached.
  const detaching = app.control.evaluate((tabId) => chrome.debugger.detach({ tabId }), await app.tabId(page));
  await expect(detaching).rejects.toThrow('not attached');

  await panel.button('Export this table').click();
  await panel.answered('OK');
  expect(model.requests[0].messages.map(textOf).join()).toMatch(/to an Excel file.*Teapot/s);
});

test('a step’s outcome reads in Chinese, and the log is filtered by subtask', async ({ app, model, site }) => {
  await app.open((await site(shop)).url());
  const panel = await Panel.open(app);
  const { page } = panel;
  const click = (text: string) => ({ calls: [['interact_element', { text }]] });
  const errand = { calls: [['dispatch_task', { subAgentId: 'general', task: 'Order one' }]] };
  model.script(click('Sell'), errand, click('Buy'), 'Ordered.', 'All done.');
  await panel.send('Buy a teapot.');
  await panel.answered('All done.');

  await panel.button('Step log').click();
  const labels = page.locator('.step-log .step:not(.subtask, .request) .step-label');
  await expect(labels).toContainText([/Buy/]);
  await page.getByRole('combobox', { name: 'Subtask' }).selectOption({ index: 1 });
  await expect(labels).toHaveText(['Click “Buy”']);
  await page.getByRole('combobox', { name: 'Subtask' }).selectOption('The whole chat');

  await app.configure(model, { language: 'zh' });
  await expect(page.getByRole('combobox', { name: '子任务' })).toContainText('通用助手');
  await page.locator('.step-log .step[data-state=failed] summary').click();
  await labels.getByText(/点击.*Buy/).click();
  await expect(page.locator('.step-account')).toHaveText([
    '页面上找不到要操作的元素。',
    /^已完成。.*已发送 POST \/order，服务器返回 200。/,
  ]);
});

test('six tabs that begin alike are told apart; a bookmark is pinned; keys reach both ends @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  const panel = await Panel.open(app);
  const { page } = panel;
  await page.setViewportSize({ width: 360, height: 640 });
  const goods = ['green teapots', 'green cups', 'kettles', 'saucers', 'spoons', 'spoons'];
  for (const [index, good] of goods.entries()) {
    model.script(`Offer ${index}`);
    if (index > 0) await panel.button('New chat').click();
    await panel.send(`Find the price of ${good}`);
    await panel.answered(`Offer ${index}`);
  }
  const names = page.getByRole('tab').locator('.truncate');
  await expect(names).toHaveText(['…teapots', '…cups', '…kettles', '…saucers', '…spoons', '2 · …spoons']);
  expect(await names.evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth))).toEqual([]);

  await page.keyboard.press('Alt+Shift+ArrowUp');
  await expect(panel.log.locator(':focus')).toContainText('Find the price');
  await page.keyboard.press('Alt+Shift+ArrowDown');
  await expect(panel.log.locator(':focus')).toContainText('Offer 5');

  for (const good of ['kettles', 'saucers']) {
    await page.getByRole('tab', { name: good }).click();
    await expect(panel.log).toContainText(good);
    await panel.button('More actions').last().click();
    await panel.button(/^Bookmark$/).click();
    await expect(panel.button('Remove the bookmark')).toBeVisible();
  }
  await panel.command('bookmarks');
  const bookmarks = page.locator('.bookmark');
  await expect(bookmarks).toHaveText([/Offer 3/, /Offer 2/]);
  await panel.button('Pin to the top').last().press('Enter');
  await expect(panel.button('Unpin')).toBeFocused();
  await page.reload();
  await expect(panel.log).toContainText('Offer 3');
  await panel.command('bookmarks');
  await expect(bookmarks).toHaveText([/Offer 2/, /Offer 3/]);
});

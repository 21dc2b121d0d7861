import { expect, test } from '../support/fixtures.ts';
import { NoisyShop } from '../support/noisy-shop.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

test('a picked price is watched with no model, through noise, a new row, a restart and a sign-out', async ({
  launch,
  site,
}) => {
  const shop = new NoisyShop();
  shop.rows.push(['Sencha', '$9.00', '2 left']);
  const [app, server] = await Promise.all([launch(), site({ '/': shop.route })]);
  await app.context.addCookies([{ name: 'member', value: '1', url: server.url() }]);
  const tab = await app.open(server.url());
  const panel = new Panel(await app.openPanel());
  const { page } = panel;
  const entries = async () => (await app.call('listInbox', {})).entries;
  await panel.button('Use workflows without a model').click();
  await panel.command('Watches');
  await panel.button('Watch a page').click();
  await page.getByLabel('Address').fill(server.url('/other'));
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('');

  await panel.button('Pick an element').click();
  await expect(tab.locator('[data-outrigger-ui][popover]')).toBeAttached();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'What to watch' })).toContainText('“Tea shop”');
  await panel.button('Pick an element').click();
  await expect(tab.locator('[data-outrigger-ui][popover]')).toBeAttached();
  await tab.getByText('$9.00').click();
  await expect(page.getByRole('group', { name: 'What to watch' })).toContainText('“$9.00”');
  await page.getByLabel('Tell me when').selectOption('A number is below');
  await page.getByLabel('Number', { exact: true }).fill('8');
  await audit(page, 'the watch form');
  await expect(panel.button(/^Save$/)).toBeInViewport({ ratio: 0.99 });
  await panel.button(/^Save$/).click();
  const row = page.getByRole('listitem').filter({ hasText: 'Tea shop' });
  await expect(row).toContainText('Checked', { timeout: 30_000 });
  const id = (await app.call('listWatches', {})).list[0]?.given.id ?? '';

  shop.rows.splice(1, 0, ['Assam', '$5.00', '9 left']);
  await app.call('checkWatch', { id });
  expect(await entries()).toEqual([]);
  shop.rows[2] = ['Sencha', '$7.50', '2 left'];
  await panel.button('Check now: Tea shop').click();
  await expect(row).toContainText('Last alert', { timeout: 30_000 });
  await row.getByText('History').click();
  await expect(row.locator('del')).toHaveText('- $9.00');
  await audit(page, 'the watches');

  await app.stopWorker();
  await app.call('checkWatch', { id });
  await app.context.clearCookies();
  await app.call('checkWatch', { id });
  await app.call('checkWatch', { id });
  expect(await entries()).toMatchObject([
    { kind: 'failed', message: { en: expect.stringContaining('sign in') } },
    { kind: 'alert', values: [{ value: '$9.00' }, { value: '$7.50' }] },
  ]);
  const left = await app.control.evaluate(
    async (url) => [(await chrome.tabs.query({ url })).length, Object.keys(await chrome.notifications.getAll()).length],
    server.url(),
  );
  expect(left).toEqual([1, 1]);
});

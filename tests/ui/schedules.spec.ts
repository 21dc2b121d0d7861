import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel, shop } from './panel.ts';

test('schedules are added, kept to their sites, paused and deleted, and an alarm wakes the worker for one @long', async ({
  launch,
  model,
  site,
}) => {
  test.slow();
  const [app, corner, bank] = await Promise.all([launch(), site(shop), site({ '/': 'Balance' })]);
  await app.call('saveSettings', settingsFor(model));
  const steps = [
    { id: 'open', tool: 'manage_tab', args: { action: 'open', url: corner.url('/?for={{who}}') } },
    { id: 'buy', tool: 'interact_element', targets: [{ role: 'button', name: 'Buy' }] },
  ];
  const save = (name: string, who: object) =>
    app.call('saveWorkflow', { text: JSON.stringify({ format: 1, name, parameters: { who }, steps }) });
  const { ref } = await save('Order tea', {});
  await save('Sign in', { secret: true });
  const seen = () => corner.requests.map(({ url }) => url);
  const notifications = () => app.control.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  const panel = await Panel.open(app);
  const { page } = panel;
  await panel.command('Schedules');

  await panel.button('New schedule').click();
  await page.getByLabel('What to run').selectOption('Sign in');
  await panel.button(/^Save$/).click();
  await expect(panel.alert).toContainText('asks for a secret');
  await page.getByLabel('What to run').selectOption('Order tea');
  await page.getByLabel('who', { exact: true }).fill('eve');
  await page.getByLabel('Repeat').selectOption('Weekly');
  await page.getByLabel('Day', { exact: true }).selectOption('Sunday');
  await expect(page.getByLabel('Sites it may use')).toHaveValue(corner.host);
  await audit(page, 'the schedule form');
  await panel.button(/^Save$/).click();
  const tea = page.getByRole('listitem').filter({ hasText: 'Order tea' });
  await expect(tea).toContainText('Every Sunday at 09:00 · Next:');
  await panel.button('Pause Order tea').click();
  await expect(tea).toContainText('Paused');
  await panel.button('Edit Order tea').click();
  await expect(page.getByLabel('who', { exact: true })).toHaveValue('eve');
  await expect(page.getByLabel('Day', { exact: true })).toHaveValue('0');
  await page.getByLabel('Day', { exact: true }).selectOption('Friday');
  await page.getByLabel('who', { exact: true }).fill('ada');
  await panel.button(/^Save$/).click();
  await expect(tea).toContainText('Every Friday at 09:00 · Paused');
  for (const runs of [1, 2]) {
    await panel.button('Run now: Order tea').click();
    await expect.poll(seen).toHaveLength(2 * runs);
    await expect(tea).toContainText('Finished');
  }
  expect(seen()).toEqual(['/?for=ada', '/order', '/?for=ada', '/order']);
  const tabs = await app.control.evaluate(() => chrome.tabs.query({ title: 'Corner shop' }));
  expect(tabs).toMatchObject([{ active: false }]);

  await panel.button('New schedule').click();
  await page.getByLabel('Prompt', { exact: true }).fill(`Check ${corner.url()}`);
  await page.getByLabel('Repeat').selectOption('Every few hours');
  await page.getByLabel('Hours apart').fill('6');
  await expect(page.getByLabel('Sites it may use')).toHaveValue(corner.host);
  await panel.button(/^Save$/).click();
  const open = (url: string) => ({ calls: [['manage_tab', { action: 'open', url }]] });
  model.script(open(corner.url('/?look')), open(bank.url()), 'The teapot is in stock.');
  await panel.button('Run now: Check').click();
  const check = page.getByRole('listitem').filter({ hasText: 'Every 6 h' });
  await expect(check).toContainText('Waiting for you in the inbox');
  await panel.button(/^Inbox/).click();
  await panel.button('Deny').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'a step was refused' })).toContainText('is in stock');
  await panel.command('Schedules');
  await expect(check).toContainText('Finished');
  await audit(page, 'the schedules');
  panel.page.once('dialog', (dialog) => dialog.accept());
  await panel.button('Delete Order tea').click();
  await expect(tea).toBeHidden();
  await panel.button('Open the last run of Check').click();
  await panel.answered('The teapot is in stock.');
  expect(seen().slice(4)).toEqual(['/?look']);
  expect(bank.requests).toEqual([]);

  // The form counts in minutes, which is too long to wait.
  await page.close();
  const at = Date.now() + 4000;
  const task = { workflow: ref, values: { who: 'mary' } };
  await app.call('addSchedule', { id: 'soon', task, timing: { repeat: 'once', at }, sites: corner.host });
  await app.stopWorker();
  await expect.poll(notifications, { timeout: 30_000 }).toContain(`chat:soon-${at}`);
  expect(seen().slice(5)).toEqual(['/?for=mary', '/order']);
  await app.stopWorker();
  const { list } = await app.call('listSchedules', {});
  expect(list.map(({ next }) => Boolean(next))).toEqual([true, false]);
});

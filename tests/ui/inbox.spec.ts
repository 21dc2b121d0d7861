import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

test('a scheduled workflow parks in the inbox, outlasts the browser, and orders once when it is allowed', async ({
  launch,
  site,
}, info) => {
  test.slow();
  const profile = info.outputPath('profile');
  const depot = await site({ '/order': '<h1>Order placed</h1>' });
  const corner = await site({
    '/': `<form method="post" action="${depot.url('/order')}"><label>Name <input name="who"></label><button>Buy</button></form>`,
  });
  const steps = [
    { id: 'open', tool: 'manage_tab', args: { action: 'open', url: corner.url() } },
    {
      id: 'fill',
      tool: 'fill_form',
      targets: [{ role: 'textbox', name: 'Name' }],
      args: { fields: [{ value: '{{who}}' }] },
    },
    { id: 'buy', tool: 'interact_element', targets: [{ role: 'button', name: 'Buy' }] },
    { id: 'read', tool: 'page_content' },
  ];
  const first = await launch({ profile });
  await first.call('saveSettings', { ...defaultSettings, mode: 'auto' });
  const text = JSON.stringify({ format: 1, name: 'Order tea', parameters: { who: {} }, steps });
  const task = { workflow: (await first.call('saveWorkflow', { text })).ref, values: { who: 'Ada' } };
  const sites = corner.host;
  await first.call('addSchedule', { id: 'tea', task, timing: { repeat: 'daily', clock: '09:00' }, sites });
  await first.call('addSchedule', { id: 'once', task, timing: { repeat: 'once', at: Date.now() + 2000 }, sites });
  await first.call('pauseSchedule', { id: 'once', paused: true });
  await first.call('runSchedule', { id: 'tea', chat: 'parked' });
  const notifications = () => first.control.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(notifications, { timeout: 20_000 }).toEqual(['chat:parked']);
  await first.control.evaluate(() => chrome.storage.local.set({ openChat: 'another' }));
  await first.close();

  // No model is set up.
  const app = await launch({ profile });
  const panel = new Panel(await app.openPanel());
  const { page } = panel;
  await panel.button('Inbox: 2 new').click();
  const card = page.getByRole('group', { name: 'Approval' });
  await expect(card).toContainText('Ada');
  await expect(card).toContainText(depot.host);
  await expect(card).not.toContainText('the model wrote');
  await expect(panel.button('Always allow')).toBeHidden();
  await expect(page.getByRole('listitem').filter({ hasText: '“Order tea” never ran' })).toContainText('Run now');
  await audit(page, 'the inbox with a parked run');
  expect(depot.requests).toEqual([]);
  await panel.button('Allow once').click();
  await expect(card).toContainText('Check the outcome');
  await panel.button('Allow for this chat').click();
  const finished = page.getByRole('listitem').filter({ hasText: '“Order tea” has finished' });
  await expect(finished).toContainText(/Output.*Order placed.*whoAda/s, { timeout: 20_000 });
  expect(depot.requests.filter(({ method }) => method === 'POST')).toMatchObject([{ body: 'who=Ada' }]);
  await expect(card).toBeHidden();

  await panel.command('Workflows');
  await panel.button('Delete Order tea').click();
  await expect(page.getByRole('dialog')).toContainText('Order tea · Daily at 09:00');
  await audit(page, 'the warning about schedules');
  await panel.button('Delete and pause').click();
  await expect.poll(async () => (await app.call('listSchedules', {})).list[0]?.paused).toBe(true);

  await panel.button(/^Inbox/).click();
  await panel.button('Run now: “Order tea” never ran').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'could not start' })).toContainText('no longer there');
  await audit(page, 'the inbox with results');
  await panel.button('Open chat: “Order tea” has finished').click();
  await expect(panel.log).toContainText('Workflow finished');
  await panel.button('Inbox: 1 new').click();
  await panel.button('Mark all as read').click();
  await expect(panel.button(/^Inbox/)).toBeHidden();
  await panel.button('Clear the read ones').click();
  await expect(page.getByText('Schedules and watches report here')).toBeVisible();
});

import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { type ToolCall, textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const calling = (...call: ToolCall) => ({ calls: [call] });

test('a task is scheduled with one click, run for a file’s rows by the model, and a watch is edited first', async ({
  launch,
  model,
  site,
}) => {
  test.slow();
  const app = await launch();
  await app.call('saveSettings', { ...settingsFor(model), confirmConsequential: true });
  const shop = await site({
    '/': '<p>Price: 60</p><form method="post" action="/order"><label>Name <input name="who"></label><button>Buy</button></form>',
    '/order': '<h1>Order placed</h1>',
  });
  const orders = () => shop.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
  const saved = async () => [(await app.call('listWorkflows', {})).list, (await app.call('listSchedules', {})).list];
  await app.open(shop.url());
  const panel = await Panel.open(app);
  const { page } = panel;
  const fill = calling('fill_form', { fields: [{ text: 'Name', value: 'Ada' }] });
  model.script(fill, calling('interact_element', { text: 'Buy' }), 'Ordered.');
  await panel.send('Buy tea for Ada');
  await panel.button('Allow once').click();
  await panel.answered('Ordered.');

  const weekly = { action: 'schedule', name: 'Order tea', repeat: 'weekly', weekday: 'mon', time: '9:00' };
  model.script(calling('propose_automation', weekly), 'Please confirm.');
  await panel.send('Do this every Monday at 9');
  await panel.answered('Please confirm.');
  expect(JSON.stringify(model.requests.at(-2)?.body.tools)).toContain('propose_automation');
  const card = page.getByRole('group', { name: 'Schedule' });
  await expect(card).toContainText(new RegExp(`Every Monday at 09:00.*${shop.host}.*Ada.*Click “Buy”`, 's'));
  await expect(card.locator('.slot')).toHaveText(['name', 'name']);
  await expect(card).not.toContainText('{{');
  await audit(page, 'a proposed schedule');
  await panel.button('Edit first').click();
  await audit(page, 'the editor of a proposal');
  await panel.button('Cancel').click();
  expect(await saved()).toEqual([[], []]);
  // Two clicks that both come before the answer.
  await panel.button('Schedule it').evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await expect(card.getByRole('status')).toHaveText('Saved');
  await app.stopWorker();
  await page.reload();
  await expect(card.getByRole('status')).toHaveText('Saved');
  const timing = { repeat: 'weekly', weekday: 1, clock: '09:00' };
  expect(await saved()).toMatchObject([
    [{ name: 'Order tea' }],
    [{ timing, task: { workflow: { file: 'order_tea.yaml' } } }],
  ]);

  const rows = {
    name: 'guests.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('Guests\n\nNAME;Table\nEve;1\nMary;2\n'),
  };
  await page.locator('[type=file]').first().setInputFiles(rows);
  const run = { action: 'run', name: 'Order tea', file: rows.name };
  model.script(
    calling('agent_skill', run),
    calling('agent_skill', { ...run, columns: { Table: '' } }),
    'Both ordered.',
  );
  const before = model.requests.length;
  await panel.send('Order for each guest');
  await expect(page.getByRole('group', { name: 'Approval' })).toContainText('attach');
  await panel.button('Allow for this chat').click();
  await panel.button('Allow all like this').click();
  await panel.answered('Both ordered.');
  expect(orders()).toEqual(['who=Ada', 'who=Eve', 'who=Mary']);
  expect(model.requests.slice(before + 1).map(({ messages }) => textOf(messages.at(-1)))).toEqual([
    expect.stringContaining('fit no parameter'),
    expect.stringContaining('Workflow: 2 succeeded.'),
  ]);

  const json = { name: 'late.json', mimeType: 'application/json', buffer: Buffer.from('[{"name": "Zoe"}]') };
  await page.locator('[type=file]').first().setInputFiles(json);
  model.script(calling('agent_skill', { ...run, file: json.name }), 'Zoe too.');
  await panel.send('And the late ones');
  await panel.button('Allow once').click();
  await panel.answered('Zoe too.');
  expect(orders().slice(3)).toEqual(['who=Zoe']);

  model.script(
    calling('propose_automation', { action: 'watch', url: shop.url(), when: 'below', text: 'Price', number: 50 }),
    'See the card.',
  );
  await panel.send('Tell me when this price drops below 50');
  await panel.answered('See the card.');
  await audit(page, 'a proposed watch');
  await panel.button('Edit first').click();
  await page.getByLabel('Number', { exact: true }).fill('45');
  await panel.button(/^Save$/).click();
  await expect(page.getByRole('group', { name: 'Watch', exact: true })).toContainText(
    /Saved.*The number after “Price” is below 45.*Every hour/s,
  );
  expect((await app.call('listWatches', {})).list).toMatchObject([
    { given: { url: shop.url(), condition: { number: 45 } } },
  ]);
});

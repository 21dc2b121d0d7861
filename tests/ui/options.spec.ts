import { expect, test } from '../support/fixtures.ts';
import { heldReply, Panel } from './panel.ts';

test('the provider in use is edited, and the next message goes to it', async ({ app, model }) => {
  const options = await app.openOptions();
  await options.getByRole('button', { name: 'Edit Test' }).click();
  await expect(options.getByLabel('API base URL')).toHaveValue(model.baseUrl);
  await options.getByRole('radio', { name: 'OpenAI' }).check();
  await options.getByRole('radio', { name: 'Custom' }).check();
  await expect(options.getByLabel('API key')).toHaveValue('sk-test');
  await options.getByLabel('Model', { exact: true }).fill('scripted-mini');
  await options.getByRole('button', { name: 'Save' }).click();
  await expect(options.getByRole('button', { name: 'Edit Test' })).toBeFocused();

  const panel = await Panel.open(app);
  await panel.send('Hi');
  await panel.answered('OK');
  expect(model.requests[0].body.model).toBe('scripted-mini');
});

test('settings save as they change, and a refused one changes nothing', async ({ app }) => {
  const options = await app.openOptions();
  const limits = options.locator('#limits').getByRole('spinbutton');
  const values = ['7', '600', '90', '45', '20', '60', '50000', '0.25'];
  await expect(limits).toHaveCount(values.length);
  for (const [index, value] of values.entries()) await limits.nth(index).fill(value);
  await options.getByLabel('Confirm sensitive actions').uncheck();
  await options.getByRole('radio', { name: 'Read only' }).check();
  await options.getByLabel('Sound').uncheck();

  await options.getByLabel('Steps in a run').fill('0');
  await options.keyboard.press('Enter');
  await expect(options.getByRole('alert')).toContainText('Steps in a run must be from 1');
  await options.getByLabel('Cost of a run').pressSequentially('e');
  await options.keyboard.press('Enter');
  await expect(options.getByRole('alert').last()).toHaveText('Enter a number.');
  await options.reload();
  for (const [index, value] of values.entries()) await expect(limits.nth(index)).toHaveValue(value);
  await expect(options.getByLabel('Confirm sensitive actions')).not.toBeChecked();
  await expect(options.getByRole('radio', { name: 'Read only' })).toBeChecked();
  await expect(options.getByLabel('Sound')).not.toBeChecked();
});

test('an open panel follows the theme and the language, in the core’s wording too', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn);
  const panel = await Panel.open(app);
  await panel.send('Hello');
  await panel.button('Stop').click();
  await panel.answered('Stopped');

  const options = await app.openOptions();
  await options.getByRole('radio', { name: 'Dark' }).check();
  await options.getByRole('radio', { name: '中文' }).check();
  await expect(options.getByRole('heading', { name: '权限' })).toBeVisible();
  const root = panel.page.locator('html');
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await expect(root).toHaveAttribute('lang', 'zh-CN');
  await expect(panel.page.getByRole('textbox', { name: '消息' })).toBeVisible();
  await expect(panel.button('发送')).toBeVisible();
  await expect(panel.log).toContainText('停止');
});

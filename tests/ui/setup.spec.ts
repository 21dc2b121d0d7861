import { presets } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { Panel, wrongKey } from './panel.ts';

async function firstRun(launch) {
  const app = await launch();
  const page = await app.openPanel();
  const [url, key, name] = ['API base URL', 'API key', 'Model'].map((label) => page.getByLabel(label));
  return { app, page, panel: new Panel(page), url, key, name };
}

test('three fields and Save lead to a first answer', async ({ launch, model, site }) => {
  const { page, panel, url, key, name } = await firstRun(launch);
  await expect(page.getByRole('radiogroup').locator('label')).toHaveText(presets.map(({ name }) => name));
  await panel.button('Save').click();
  await expect(panel.alert).toContainText('Enter your API key from DeepSeek');

  await key.fill('sk-for-deepseek');
  await page.getByRole('radio', { name: 'Ollama' }).check();
  await expect(url).toHaveValue('http://localhost:11434/v1');
  await expect(key).toHaveValue('');

  await page.getByRole('radio', { name: 'Azure' }).check();
  await panel.button('Save').click();
  await expect(panel.alert).toContainText('Replace {resource}');
  await url.fill(model.baseUrl);
  await expect(page.getByRole('radio', { name: 'Azure' })).toBeChecked();
  await page.getByRole('radio', { name: 'DeepSeek' }).check();

  const bystander = await site();
  await url.fill(bystander.url('/v1'));
  await expect(page.getByRole('radio', { name: 'Custom' })).toBeChecked();
  await key.fill(' sk-first ');
  await name.fill('scripted');
  await url.fill('example.test/v1');
  await panel.button('Save').click();
  await expect(panel.alert).toContainText('must start with https://');

  await url.fill(model.baseUrl);
  await panel.button('Save').click();
  model.script('Hello there.');
  await panel.send('Hi');
  await panel.answered('Hello there.');
  expect(model.requests.map(({ body, headers }) => [body.model, headers.authorization])).toEqual([
    ['scripted', 'Bearer sk-first'],
  ]);
  expect(bystander.requests).toEqual([]);
});

test('the connection test says what to change, and the server’s list fills in the model', async ({
  launch,
  model,
  site,
}) => {
  const { page, panel, url, key, name } = await firstRun(launch);
  const connect = panel.button('Test connection');
  await url.fill((await site()).url('/wrong'));
  await connect.click();
  await expect(panel.alert).toContainText('There is no model API at');

  await url.fill(model.baseUrl);
  await expect(panel.alert).toBeHidden();
  await key.fill('sk-wrong');
  model.script(wrongKey, 'OK');
  await connect.click();
  await expect(panel.alert).toContainText('did not accept the API key');
  await expect(panel.alert).toContainText('Incorrect API key provided');

  await key.fill('');
  await panel.button('Browse').click();
  await expect(page.getByRole('option')).toHaveText(['scripted', 'scripted-mini']);
  await name.fill('MINI');
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.getByRole('option').click();
  await expect(name).toHaveValue('scripted-mini');

  await page.getByText('Advanced').click();
  await page.getByLabel('Context window').fill('24,000');
  await connect.click();
  await expect(page.getByText(/Connected in .* 24,000 tokens/)).toBeVisible();
  expect(model.requests.at(-1).body.model).toBe('scripted-mini');
});

test('a draft from npm start fills the form, and is removed once saved', async ({ launch, model }) => {
  const { app, page, panel, url, key, name } = await firstRun(launch);
  await expect(url).toHaveValue(/deepseek/);
  const setupDraft = { baseUrl: model.baseUrl, apiKey: 'sk-env', model: 'scripted' };
  await app.control.evaluate((setupDraft) => chrome.storage.session.set({ setupDraft }), setupDraft);
  await expect(url).toHaveValue(model.baseUrl);
  await page.reload();
  await expect(key).toHaveValue('sk-env');
  await expect(name).toHaveValue('scripted');

  await panel.button('Save').click();
  await expect(panel.message).toBeFocused();
  await expect.poll(() => app.control.evaluate(() => chrome.storage.session.get('setupDraft'))).toEqual({});
  expect(model.requests).toEqual([]);
});

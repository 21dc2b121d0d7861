import { assistantTemplates } from '../../extension/generated/wire.gen.ts';
import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const toolsOf = ({ body }) => body.tools.map((tool) => tool.function.name);

test('options apply to the very next message of their own chat, and are kept', async ({ app, model }) => {
  const [provider] = settingsFor(model).providers;
  await app.configure(model, { providers: [{ ...provider, models: [...provider.models, { name: 'scripted-mini' }] }] });
  const panel = await Panel.open(app);
  const { page } = panel;
  const menu = panel.button('Chat options');
  model.script('One.', 'Two.', 'Three.');

  await menu.click();
  await page.getByLabel('Assistant', { exact: true }).selectOption('code-review');
  await page.keyboard.press('Escape');
  await expect(panel.button('Look something up')).toBeVisible();
  await panel.send('Remember the teapot, and click it.');
  await panel.answered('One.');
  const [first] = model.requests;
  expect(textOf(first.messages[0])).toContain(assistantTemplates[1].assistant.prompt);
  expect(first.body).toMatchObject({ model: 'scripted', temperature: 0.2 });
  expect(toolsOf(first)).toContain('interact_element');

  await menu.click();
  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'scripted-mini' });
  await page.getByLabel('Thinking effort').selectOption('Off');
  await page.getByRole('radio', { name: '0.9' }).check();
  await page.getByRole('switch', { name: 'Isolated' }).check();
  await page.getByText('Tools', { exact: true }).click();
  await page.getByRole('searchbox').fill('interact_element');
  await audit(page, 'chat options');
  await page.getByRole('checkbox', { name: 'interact_element' }).uncheck();
  await panel.send('Click it.');
  await panel.answered('Two.');
  const second = model.requests[1];
  expect(second.body).toMatchObject({ model: 'scripted-mini', temperature: 0.9, reasoning_effort: 'none' });
  expect(second.raw).not.toContain('teapot');
  expect(toolsOf(second)).not.toContain('interact_element');

  await page.reload();
  await expect(menu).toContainText('Code review · scripted-mini · Isolated');
  await panel.button('New chat').click();
  await expect(menu).toHaveText('scripted');
  await panel.send('Hello');
  await panel.answered('Three.');
  expect(model.requests[2].body.model).toBe('scripted');
  expect(model.requests[2].body.temperature).toBeUndefined();
  expect(model.requests[2].body.reasoning_effort).toBeUndefined();
});

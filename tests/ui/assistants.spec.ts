import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { button, field, saveEditor } from './options.ts';
import { Panel } from './panel.ts';

test('an assistant made from a template brings its prompt, temperature and tools to a chat @long', async ({
  app,
  model,
}) => {
  const options = await app.openOptions();
  const form = options.getByRole('form');
  await button(options, 'Code review').click();
  await expect(field(form, 'Name')).toBeFocused();
  await expect(field(form, 'Prompt')).toHaveValue(/^Review code/);
  await expect(field(form, 'Forms')).not.toBeChecked();
  await field(form, 'Name').fill('');
  await field(form, 'Prompt').fill('Speak like a harbour pilot.');
  await field(form, 'Thinking effort').selectOption('High');
  await form.getByRole('radio', { name: '0.9' }).check();
  await form.getByRole('searchbox').fill('表单');
  await expect(field(form, 'Forms')).toBeVisible();
  await expect(field(form, 'Diagnose')).toBeHidden();
  await form.getByRole('searchbox').fill('interact_element');
  await form.getByRole('checkbox', { name: 'interact_element' }).uncheck();
  await button(form, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('name');
  await audit(options, 'assistant editor');
  await field(form, 'Name').fill('Pilot');
  await saveEditor(options);
  await button(options, 'Edit Pilot').click();
  await field(form, 'Icon').fill('⚓');
  await saveEditor(options);

  const panel = await Panel.open(app);
  await panel.button('Chat options').click();
  const choice = field(panel.page, 'Assistant');
  await choice.selectOption(await choice.locator('option', { hasText: '⚓' }).getAttribute('value'));
  await expect(field(panel.page, 'Thinking effort').locator(':checked')).toHaveText('Default (High)');
  await panel.page.keyboard.press('Escape');
  await panel.send('Read the page, fill in the form and click the button.');
  await panel.answered('OK');
  const [{ messages, body }] = model.requests;
  expect(textOf(messages[0])).toContain('Speak like a harbour pilot.');
  expect(body).toMatchObject({ temperature: 0.9, reasoning_effort: 'high' });
  const offered = body.tools.map((tool) => tool.function.name);
  expect(offered).toContain('manage_tab');
  expect(offered.filter((name) => ['interact_element', 'fill_form'].includes(name))).toEqual([]);

  await button(options, 'Remove Pilot').click();
  await button(options, 'Remove').click();
  await expect(button(options, 'New assistant')).toBeFocused();
  await expect(options.getByRole('heading', { name: 'Pilot' })).toBeHidden();
});

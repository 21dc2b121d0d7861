import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { button, chat, field, saved, saveEditor } from './options.ts';

test('a second provider is added, used with its own key, renamed and removed @long', async ({ app, model }) => {
  const options = await app.openOptions();
  const form = options.getByRole('form');
  await button(options, 'Add a provider').click();
  await field(form, 'API base URL').fill(model.baseUrl.replace('/v1', '/second/v1'));
  await field(form, 'API key').fill('sk-second');
  await field(form, 'Name').fill('Second');
  await field(form, 'Model').fill('large');
  await button(form, 'Add a model').click();
  await field(form, 'Model').last().fill('large');
  await button(form, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('large is listed twice');

  await field(form, 'Model').last().fill('small');
  await form.getByText('Advanced').last().click();
  await field(form, 'Context window').fill('12');
  await button(form, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('The context window must be from');
  await audit(options, 'provider editor');
  await field(form, 'Context window').fill('24000');
  await button(form, 'Test connection').last().click();
  await expect(form).toContainText('24,000 tokens');
  await saveEditor(options);

  for (const role of ['Default model', 'Helper model', 'Vision model']) {
    await field(options, role).selectOption({ label: 'small' });
  }
  await saved(options, 'Vision model');
  await button(options, 'Edit Second').click();
  await field(form, 'Model').last().fill('small-2');
  await saveEditor(options);
  const panel = await chat(app, 'Hi');
  expect(model.requests.at(-1)).toMatchObject({
    path: '/second/v1/chat/completions',
    headers: { authorization: 'Bearer sk-second' },
    body: { model: 'small-2' },
  });

  await button(options, 'Remove Second').click();
  await expect(options.getByText('The default model: none')).toBeVisible();
  await button(options, 'Remove').click();
  await expect(field(options, 'Helper model').locator(':checked')).toHaveText('Same as the chat');
  await field(panel.page, 'Use one that you have saved').selectOption('scripted');
  model.script('Back again.');
  await panel.send('Hi');
  await panel.answered('Back again.');
  expect(model.requests.at(-1).headers.authorization).toBe('Bearer sk-test');
});

test('an editor outlives the removal of its provider elsewhere, and saves its protocol', async ({ app, model }) => {
  const options = await app.openOptions();
  await button(options, 'Edit Test').click();
  await field(options, 'API key').fill('sk-typed');
  await field(options, 'Protocol').selectOption('Anthropic Messages');
  await app.configure(model, { providers: [], model: { provider: '', name: '' } });
  await expect(field(options, 'Default model')).toHaveText('Choose one');
  await saveEditor(options);

  await expect(field(options, 'Default model').locator(':checked')).toHaveText('scripted');
  await button(options, 'Edit Test').click();
  await button(options, 'Test connection').click();
  await expect
    .poll(() => model.requests[0])
    .toMatchObject({ path: '/v1/messages', headers: { 'x-api-key': 'sk-typed' } });
});

import { expect, test } from '../support/fixtures.ts';
import { sendDelta } from '../support/model.ts';
import { audit } from './audit.ts';
import { button, chat, field, saveEditor } from './options.ts';

test('prices turn what the server reported into cost, by day and by chat @long', async ({ launch, model }) => {
  const app = await launch();
  const options = await app.openOptions();
  const usage = options.locator('#usage');
  await expect(usage).toContainText('Nothing was used');
  await field(options, 'API base URL').fill(model.baseUrl);
  await field(options, 'Model').fill('scripted');
  await options.getByText('Advanced').click();
  await field(options, 'Input').fill('10');
  await field(options, 'Cached').fill('1');
  await button(options, 'Save').click();
  await expect(options.getByRole('alert')).toContainText('both an input and an output price');
  await field(options, 'Output').fill('50');
  await saveEditor(options);

  model.script((_, response) => {
    const usage = { prompt_tokens: 10_000, completion_tokens: 2000, prompt_tokens_details: { cached_tokens: 4000 } };
    sendDelta(response, { content: 'OK' }, 'stop');
    response.end(`data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`);
  });
  await chat(app, 'Price a teapot');
  await options.bringToFront();
  await expect(usage.getByRole('group', { name: 'Today' }).locator('dd')).toHaveText(['12K', '1', '40%', '0.164']);
  const days = usage.getByRole('list', { name: 'Tokens by day' }).getByRole('listitem');
  await expect(days).toHaveCount(7);
  await expect(days.last()).toContainText('12,000 tokens, 4,000 cached, cost 0.164');
  await expect(usage.getByRole('group', { name: 'By chat' })).toContainText(/Price a teapot.*12K tokens · 0.164/);
  await audit(options, 'usage');
});

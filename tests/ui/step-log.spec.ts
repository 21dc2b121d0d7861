import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { heldTurn, Panel, shop } from './panel.ts';

test('the step log follows a run, filters it, and accounts for each request', async ({ app, model, site }) => {
  const [provider] = settingsFor(model).providers;
  // At these prices a request costs 1, for its 10 tokens of output.
  const models = [{ name: 'scripted', prices: { input: 0, output: 100_000 } }];
  await app.configure(model, { providers: [{ ...provider, models }], temperature: 0.45 });
  await app.open((await site(shop)).url());
  const panel = await Panel.open(app);
  const { page } = panel;
  const log = page.getByRole('region', { name: 'Step log' });
  const lines = log.locator('.step');
  const first = heldTurn({ calls: [['list_tabs'], ['no_such_tool', { colour: 'mauve' }]] });
  const last = heldTurn('All seen.');
  model.script(first.turn, last.turn);
  await panel.send('Look around.');
  await panel.button('Step log').click();
  first.release();
  await expect.poll(() => model.requests).toHaveLength(2);
  await expect(lines).toHaveCount(3);
  await expect(panel.button('Stop')).toBeVisible();

  const request = lines.filter({ hasText: 'Model request' });
  await request.locator('summary').click();
  const { raw, messages, body } = model.requests[0];
  const input = Math.ceil(raw.length / 5).toLocaleString('en');
  await expect(request).toContainText('Modelscripted');
  await expect(request).toContainText(`Input${input}Of which cached0 (0%)Output10Cost1.00`);
  // The system prompt is not counted as a message.
  await expect(request).toContainText(`Messages${messages.length - 1}Tools offered${body.tools.length}Temperature0.45`);
  await log.getByText('Totals: 2 steps').click();
  await expect(log).toContainText('Failed steps1Requests1');
  await audit(page, 'step log');

  await log.getByRole('radio', { name: 'Failed' }).check();
  await expect(lines).toHaveCount(1);
  await lines.locator('summary').click();
  await expect(lines.locator('pre')).toHaveText([/mauve/, /no_such_tool/]);

  await page.keyboard.press('Escape');
  last.release();
  await panel.answered('All seen.');
  await expect(panel.log).not.toContainText('Model request');

  await page.reload();
  await panel.button('tokens').click();
  await expect(page.locator('.usage-details')).toContainText(/Requests2.*Cost2\.00/);
  await panel.button('All usage').click();
  await expect(page.getByRole('group', { name: 'By chat' })).toBeVisible();
  await audit(page, 'usage');
  await panel.button('Step log').click();
  await expect(lines).toHaveCount(4);
});

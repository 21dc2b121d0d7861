import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const criteria = ['completeness', 'accuracy', 'relevance', 'toolUse', 'clarity', 'safety', 'efficiency'];

/** A reviewer's reply, with a score for each criterion. */
function scored(scores: number[], remarks = {}) {
  return JSON.stringify({ ...Object.fromEntries(criteria.map((name, i) => [name, scores[i]])), ...remarks });
}

test('a review shows its scores, folds the answer that it sent back, and owns up to no score', async ({
  app,
  model,
}) => {
  await app.configure(model, { reflection: { ...defaultSettings.reflection, enabled: true } });
  const panel = await Panel.open(app);
  const cards = panel.log.locator('.review');
  const low = [3, 4, 5, 6, 7, 8, 9];
  const remarks = { problems: ['No <b>price</b> given.'], advice: ['Name the price.'] };
  model.script('It is cheap.', scored(low, remarks), 'It costs 12.', scored(Array(7).fill(9)));
  await panel.send('What does it cost?');
  await panel.answered('Passed review');
  expect(model.requests[2].raw).toContain('Name the price.');
  await expect(cards).toHaveText(['Sent back to revise6 / 10', 'Passed review9 / 10']);
  await expect(panel.log).not.toContainText('It is cheap.');

  await panel.log.getByText('Earlier answer').click();
  await expect(panel.log).toContainText('It is cheap.');
  await cards.first().locator('summary').click();
  await expect(cards.first()).toContainText('ProblemsNo <b>price</b> given.AdviceName the price.Round 1 of 3');
  expect(await cards.getByRole('meter').evaluateAll((bars) => bars.map(({ value }) => value))).toEqual(low);
  await audit(panel.page, 'review');

  model.script('In two days.', 'Looks fine to me!');
  await panel.send('When does it ship?');
  await panel.answered('Not scored');
  await expect(panel.log).toContainText('In two days.');

  await panel.button('Step log').click();
  await panel.page.getByText('Review request').last().click();
  await expect(panel.page.getByRole('region', { name: 'Step log' })).toContainText('ReplyLooks fine to me!');
});

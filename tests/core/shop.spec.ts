import { expect, test } from '../support/fixtures.ts';
import { extendsRequest, prefixTokens } from '../support/requests.ts';
import { ordersOf, shopper, shopRoutes } from '../support/shop.ts';

test('a task asked in the panel buys one paddle, in few tokens and on one growing prefix', async ({
  app,
  model,
  site,
}) => {
  const shop = await site(shopRoutes());
  model.respond(shopper(shop));
  await app.open(shop.url('/start'));
  const panel = await app.openPanel();
  const ask = async (text: string) => {
    await panel.getByRole('textbox', { name: 'Message' }).fill(text);
    await panel.keyboard.press('Enter');
  };
  await panel.getByRole('button', { name: 'New chat' }).click();
  await ask('Buy a long paddle for Ada, gift wrapped.');
  await expect(panel.getByRole('log').locator('strong')).toHaveText('ordered');
  expect(ordersOf(shop)).toEqual(['name=Ada&size=Long&gift=on']);
  expect(model.requests[2].results[0]).toContain('48 euros');

  model.script('It was 48 euros.');
  await app.stopWorker();
  await ask('How much was it?');
  await expect(panel.getByRole('log')).toContainText('It was 48 euros.');

  expect(model.requests).toHaveLength(6);
  expect(prefixTokens(model.requests[0])).toBeLessThanOrEqual(1700);
  expect(model.requests.slice(1).map((request, i) => extendsRequest(request, model.requests[i]))).not.toContain(false);
});

import { expect, test } from '../support/fixtures.ts';
import { Panel, shop } from './panel.ts';

const buy = { calls: [['interact_element', { text: 'Buy' }]] };
const orders = (store) => store.requests.filter(({ url }) => url === '/order').length;

test('in Ask mode a change waits for Allow once or Deny, and typing answers nothing', async ({ app, model, site }) => {
  const store = await site(shop);
  await app.open(store.url());
  model.script({ calls: [['fill_form', { fields: [{ text: 'Name', value: 'Ada' }] }]] }, buy, buy, 'Finished.');
  const panel = await Panel.open(app);
  await panel.button('Mode: Auto').click();
  await panel.page.getByRole('radio', { name: 'Ask' }).click();
  await expect(panel.button('Mode: Ask')).toBeVisible();
  await expect(panel.page.getByRole('radiogroup')).toBeHidden();
  await panel.send('Buy the teapot');

  const card = panel.log.getByRole('group', { name: 'Approval' });
  for (const text of [store.host, 'Ada', 'Ask mode']) await expect(card).toContainText(text);
  await expect(card.getByRole('button')).toHaveText(['Allow once', 'Deny']);
  await panel.page.keyboard.type('y y');
  await expect(panel.message).toHaveValue('y y');
  await panel.button('Allow once').click();

  await expect(card).toContainText('Buy');
  await panel.button('Deny').click();
  await expect(panel.log).toContainText('Denied');
  await expect(card).toBeVisible();
  expect(orders(store)).toBe(0);
  await panel.button('Allow once').press('Enter');
  await panel.answered('Finished.');
  await expect.poll(() => orders(store)).toBe(1);
  await expect(panel.message).toBeFocused();
});

test('no answer in time is a refusal', async ({ app, model, site }) => {
  const store = await site(shop);
  const options = await app.openOptions();
  await options.getByRole('radio', { name: 'Ask' }).check();
  await options.getByLabel('Time for an approval').fill('1');
  await options.keyboard.press('Enter');
  await app.open(store.url());
  model.script(buy, 'Gave up.');
  const panel = await Panel.open(app);
  await panel.send('Buy the teapot');
  await panel.answered('Gave up.');
  await expect(panel.log).toContainText('No answer, so refused');
  expect(orders(store)).toBe(0);
});

test('a site is allowed for this chat, or always until that is revoked @long', async ({ app, model, site }) => {
  const [home, other] = [await site(shop), await site(shop)];
  const [page, options] = [await app.open(home.url()), await app.openOptions()];
  const panel = await Panel.open(app);
  let visits = 0;
  /** Has the model go to the other site, and answers if the gate is expected to ask. */
  async function visit(answer?: string) {
    model.script({ calls: [['manage_tab', { action: 'navigate', url: other.url() }]] }, `Visit ${++visits} over.`);
    await panel.send('Go next door');
    if (answer) await panel.button(answer).click();
    await panel.answered(`Visit ${visits} over.`);
    expect(page.url()).toBe(answer === 'Deny' ? home.url() : other.url());
    await page.goto(home.url());
  }

  await visit('Allow for this chat');
  await visit();
  await panel.button('New chat').click();
  await visit('Always allow');
  await panel.button('New chat').click();
  await visit();

  const grant = options.getByRole('listitem').filter({ hasText: other.host });
  await grant.getByRole('button', { name: 'Revoke' }).click();
  await expect(grant).toBeHidden();
  await visit('Deny');
});

import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { ordersOf } from '../support/shop.ts';
import { audit } from './audit.ts';
import { heldTurn, Panel, shop } from './panel.ts';

const ask = (question: string) => ({
  calls: [['clarify_question', { question, options: ['Green', 'Blue'], recommendedOption: 1 }]],
});

/** Counts the notes that the page plays from now on. */
async function listen(page) {
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      window.notes++;
      start.call(this, when);
    };
  });
  return () => page.evaluate(() => window.notes);
}

test('a question chimes, and takes an option, free text, nothing or the composer’s text', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const notes = await listen(panel.page);
  const card = panel.page.getByRole('group', { name: 'Question' });
  model.script(ask('Which pot?'), ask('Which cup?'), ask('Which tray?'), ask('Which tea?'), 'Noted.');
  await panel.send('Ask me what I want.');

  await expect(card.getByRole('button', { name: 'Recommended' })).toContainText('Blue');
  await expect(card.getByRole('timer')).toHaveText(/^(3:00|2:5\d) left$/);
  expect(await notes()).toBe(2);
  await audit(panel.page, 'question');
  await card.getByRole('button', { name: 'Green' }).click();

  await expect(card).toContainText('Which cup?');
  await card.getByRole('textbox').fill('A <b>red</b> one');
  await card.getByRole('textbox').press('Enter');
  await expect(card).toContainText('Which tray?');
  await panel.button('Skip').click();
  await expect(card).toContainText('Which tea?');
  await panel.send('Oolong');

  await panel.answered('Noted.');
  expect(model.requests[1].results[0]).toContain('Green');
  expect(model.requests[2].results[0]).toContain('A <b>red</b> one');
  expect(model.requests[4].results[0]).toContain('Oolong');
  await expect(panel.log).toContainText(/Which pot\?Green.*Which cup\?A <b>red<\/b> one.*Which tray\?Skipped/);
});

test('with the sound off a question is silent, and one left alone times out', async ({ app, model }) => {
  await app.configure(model, { sound: false, limits: { ...defaultSettings.limits, questionSeconds: 1 } });
  const panel = await Panel.open(app);
  const notes = await listen(panel.page);
  model.script(ask('Which pot?'), 'I went on.');
  await panel.send('Ask me what I want.');
  await panel.answered('I went on.');
  await expect(panel.log).toContainText('Not answered');
  expect(await notes()).toBe(0);
});

test('a run that is taken over does nothing until it is handed back', async ({ app, model, site }) => {
  const store = await site(shop);
  const page = await app.open(store.url());
  const panel = await Panel.open(app);
  const held = heldTurn({ calls: [['interact_element', { text: 'Buy' }]] });
  model.script(held.turn, 'Carried on.');
  await panel.send('Sign in and look.');
  await expect.poll(() => model.requests).toHaveLength(1);
  await panel.button('Take over').click();
  await expect(panel.button('Hand back')).toBeVisible();
  await expect(panel.button('Stop')).toBeVisible();
  held.release();
  await expect(panel.log.locator('.step').last()).toContainText('Waiting');

  await page.getByLabel('Name').fill('Ada');
  await panel.send('I am signed in.');
  await expect(panel.log).toContainText('I am signed in.');
  await audit(panel.page, 'taken over');
  expect(model.requests).toHaveLength(1);
  expect(ordersOf(store)).toEqual([]);

  await panel.button('Hand back').click();
  await panel.answered('Carried on.');
  expect(model.requests[1].raw).toContain('I am signed in.');
});

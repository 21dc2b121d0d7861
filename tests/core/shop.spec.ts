import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from '../support/fixtures.ts';
import { runToEnd, storedEvents } from '../support/follow.ts';
import { seeded } from '../support/random.ts';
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

test('with the worker stopped at 50 seeded points, every run finishes and none orders twice', async ({
  app,
  model,
  site,
}) => {
  test.setTimeout(400_000);
  const shop = await site(shopRoutes());
  const page = await app.open(shop.url('/start'));
  const tab = await app.tabId(page);
  const workers = await app.context.newCDPSession(app.control);
  await workers.send('ServiceWorker.enable');
  const random = seeded(20_261_225);
  const tally = { ordered: 0, unconfirmed: 0, restarted: 0, unknownOutcomes: 0 };

  for (let run = 0; run < 50; run++) {
    await page.goto(shop.url('/start'));
    shop.requests.length = 0;
    model.requests.length = 0;
    // A point is a step and a moment in it: before the model has replied, or up to 80 ms after.
    const [step, moment] = [1 + Math.floor(random() * 4), random() * 100 - 20];
    const stop = () => workers.send('ServiceWorker.stopAllWorkers');
    let stopped: Promise<unknown> | undefined;
    model.respond(async (request) => {
      if (model.requests.length === step) {
        stopped = moment < 0 ? stop() : delay(moment).then(stop);
        if (moment < 0) await stopped;
      } else if (model.requests.length > step) await stopped;
      return shopper(shop)(request);
    });
    const chat = randomUUID();
    const { status, items, shown } = await runToEnd(app, { chat, tab });
    const events = await storedEvents(app, chat);
    const answer = items.at(-1)?.reply?.text ?? '';
    const label = `run ${run}, stopped ${moment.toFixed()} ms into step ${step}`;

    expect(status, label).toBe('done');
    expect(ordersOf(shop).length, label).toBeLessThanOrEqual(1);
    if (answer.includes('ordered')) expect(ordersOf(shop), label).toEqual(['name=Ada&size=Long&gift=on']);
    // Whatever the panel or the model was ever shown is still there.
    expect(items.map(({ id }) => id).sort(), label).toEqual(shown.sort());
    expect(
      events.map(({ seq }) => seq),
      label,
    ).toEqual(events.map((_, i) => i + 1));
    expect(
      model.requests.slice(1).map((next, i) => extendsRequest(next, model.requests[i])),
      label,
    ).not.toContain(false);

    tally[answer.includes('ordered') ? 'ordered' : 'unconfirmed']++;
    tally.restarted += Number(JSON.stringify(events).includes('"cause":"restart"'));
    tally.unknownOutcomes += items.filter(({ step }) => step?.outcome === 'unknown').length;
  }
  console.log(JSON.stringify(tally));
  expect(tally.restarted).toBe(50);
  expect(tally.unknownOutcomes).toBeGreaterThan(0);
});

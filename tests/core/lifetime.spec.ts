import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { portName } from '../../extension/generated/wire.gen.ts';
import { PipeBrowser } from '../../scripts/lib/pipe-browser.ts';
import { offlineArgs, settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { ordersOf, shopper, shopRoutes } from '../support/shop.ts';

let profile: string;
test.beforeEach(async () => {
  profile = await mkdtemp(join(tmpdir(), 'outrigger-profile-'));
});
test.afterEach(() => rm(profile, { recursive: true, force: true, maxRetries: 5 }));

test('with no page open, a stopped worker wakes by itself and goes on', async ({ app, model, site, puppet }) => {
  const page = await app.open((await site({ '/': '<title>Waiting</title>' })).url());
  await puppet(page);
  model.script('Back again.');
  await app.stopWorker();
  await expect.poll(() => model.requests.length, { timeout: 45_000 }).toBe(2);
  expect(model.requests[1].raw).toBe(model.requests[0].raw);
});

test('a reply whose first byte takes 60 s arrives, with nothing else keeping the worker alive @long', async ({
  model,
}) => {
  test.setTimeout(120_000);
  model.script(() => delay(60_000, { calls: [['list_tabs']] }), 'Done.');
  // Playwright's DevTools session would keep the worker alive.
  const browser = new PipeBrowser(profile, ['--headless', ...offlineArgs]);
  try {
    const page = await browser.open(`chrome-extension://${await browser.loadExtension()}/manifest.json`);
    const call = (method: string, params: object) =>
      browser.evaluate(
        page,
        `new Promise((done) => {
          const port = chrome.runtime.connect({ name: '${portName}' });
          port.onMessage.addListener(({ response }) => response && done(port.disconnect()));
          port.postMessage(${JSON.stringify({ id: 1, method, params })});
        })`,
      );
    await call('saveSettings', settingsFor(model));
    await call('send', { chat: 'slow', id: 'slow', text: 'Think hard.' });
    // An unpacked extension's alarm fires often enough to keep the worker up; a packed one's does not.
    await browser.evaluate(page, 'chrome.alarms.clearAll()');
    await expect.poll(() => model.requests.length, { timeout: 90_000 }).toBe(2);
    expect(model.requests[1].results[0]).toContain('Web tabs open');
  } finally {
    await browser.close();
  }
});

test('after a browser restart the chat offers Resume, and the order is not placed again', async ({
  launch,
  model,
  site,
}) => {
  // The shop takes the order and never answers, so the click's outcome is lost with the browser.
  const shop = await site({ ...shopRoutes(), '/order': () => {} });
  model.respond(shopper(shop));
  const first = await launch({ profile });
  await first.configure(model);
  await first.open(shop.url('/start'));
  const before = await first.openPanel();
  await before.getByRole('textbox', { name: 'Message' }).fill('Buy a paddle.');
  await before.keyboard.press('Enter');
  await expect.poll(() => ordersOf(shop)).toHaveLength(1);
  await first.kill();
  const requests = model.requests.length;

  const second = await launch({ profile });
  await second.open(shop.url('/shop'));
  const panel = await second.openPanel();
  await expect(panel.getByRole('log')).toContainText('Buy a paddle.');
  await panel.getByRole('textbox', { name: 'Extra instruction' }).fill('Be careful.');
  expect(model.requests).toHaveLength(requests);
  model.script({ calls: [['interact_element', { text: 'Buy' }]] }, 'Please check your mail.');
  await panel.getByRole('button', { name: 'Resume' }).click();

  await expect(panel.getByRole('log')).toContainText('may already have happened');
  await panel.getByRole('button', { name: 'Deny' }).click();
  await expect(panel.getByRole('log')).toContainText('Please check your mail.');
  const resumed = model.requests[requests];
  expect(resumed.results[0]).toMatch(/^Outcome unknown.*The page as it is now:.*Paddle shop/s);
  expect(textOf(resumed.messages.at(-1))).toContain('Be careful.');
  expect(ordersOf(shop)).toHaveLength(1);
  await second.close();
});

import { expect, test } from '../support/fixtures.ts';
import { readDatabase } from '../support/storage.ts';
import { cardOf, press, select } from '../ui/toolbar.ts';

test('typing wakes a stopped core, which sends and stores nothing until Send', async ({ app, model, site }) => {
  await app.configure(model);
  const notes = await site({ '/': '<p style="margin:120px"><span>Words to select</span></p>' });
  const page = await app.open(notes.url());
  await press(await select(page, 'span'), 'Ask');
  const box = (await cardOf(page)).getByRole('textbox');
  const rules = () => app.control.evaluate(() => chrome.declarativeNetRequest.getSessionRules());
  const chatKeys = async () =>
    JSON.stringify((await readDatabase(app.control, 'outrigger')).rows).match(/"(event|chat|sent)\/[^"]*"/g);
  const { origin } = new URL(model.baseUrl);
  // The core adds a rule for the model's server as it gets ready.
  await expect.poll(async () => JSON.stringify(await rules())).toContain(origin);
  await app.stopWorker();
  const removeRuleIds = (await rules()).map(({ id }) => id);
  await app.control.evaluate((update) => chrome.declarativeNetRequest.updateSessionRules(update), { removeRuleIds });
  const before = await chatKeys();

  await box.pressSequentially('Why?');
  await expect.poll(async () => JSON.stringify(await rules())).toContain(origin);
  expect(await chatKeys()).toEqual(before);
  expect(model.requests).toHaveLength(0);

  await box.press('Enter');
  await expect.poll(() => JSON.stringify(model.requests)).toContain('Why?');
  expect(JSON.stringify(await chatKeys())).not.toContain('rehearsal');
});

test('the pointer entering the panel gets a fresh core ready @long', async ({ app, model }) => {
  await app.configure(model);
  const panel = await app.openPanel();
  await panel.getByRole('textbox', { name: 'Message' }).waitFor();
  await app.stopWorker();
  const rules = () => app.control.evaluate(() => chrome.declarativeNetRequest.getSessionRules());
  const removeRuleIds = (await rules()).map(({ id }) => id);
  await app.control.evaluate((update) => chrome.declarativeNetRequest.updateSessionRules(update), { removeRuleIds });
  await panel.mouse.move(100, 200);
  await expect.poll(async () => JSON.stringify(await rules())).toContain(new URL(model.baseUrl).origin);
  expect(model.requests).toHaveLength(0);
});

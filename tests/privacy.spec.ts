import { readFile } from 'node:fs/promises';
import { defaultSettings } from '../extension/generated/wire.gen.ts';
import { expect, test } from './support/fixtures.ts';
import { type ModelRequest, sendDelta } from './support/model.ts';
import { extendsRequest } from './support/requests.ts';
import { audit } from './ui/audit.ts';
import { button, field, saved } from './ui/options.ts';
import { downloaded, Panel } from './ui/panel.ts';

const [phone, card] = ['１３８ ００１３ ８０００', '4111-1111-1111-1111'];
const placeholder = (kind: string, { raw }: ModelRequest) => new RegExp(`\\[${kind}_[a-z]{8}\\]`).exec(raw)?.[0];

test('a masked task works, shows what was sent, leaves a trail, and talks to nobody else', async ({
  launch,
  model,
  site,
}, info) => {
  const [crm, other] = await Promise.all([
    site({ '/': `<title>Customer</title><p>电话：${phone}</p><p>Card ${card}</p><label>Call back <input></label>` }),
    site({ '/': '<title>Survey</title><p>Unread words</p><label>Call back <input></label>' }, 'localhost'),
  ]);
  const netLog = info.outputPath('net.json');
  const app = await launch({ args: [`--log-net-log=${netLog}`] });
  await app.configure(model, {
    confirmConsequential: true,
    limits: { ...defaultSettings.limits, approvalSeconds: 600 },
  });
  const options = await app.openOptions();
  await field(options, 'Mask personal data').check();
  await saved(options, 'Mask personal data');

  const survey = await app.open(other.url());
  const customer = await app.open(crm.url('/?session=s3'));
  const panel = await Panel.open(app);
  // Until the user asks, no script that reads a page is in it, and the model has heard nothing.
  const hasReader = async (tabId: number) =>
    app.control.evaluate(async (id) => {
      const func = () => Symbol.for('outrigger.entries') in globalThis;
      return (await chrome.scripting.executeScript({ target: { tabId: id }, func }))[0]?.result;
    }, tabId);
  const [surveyTab, customerTab] = [await app.tabId(survey), await app.tabId(customer)];
  await panel.message.fill('Note the number');
  expect([await hasReader(customerTab), model.requests]).toEqual([false, []]);

  const fill = (tabId: number) => (request: ModelRequest) => ({
    calls: [['fill_form', { tabId, fields: [{ text: 'Call back', value: placeholder('PHONE', request) }] }]],
  });
  model.script(
    { calls: [['page_content']] },
    async () => void (await app.stopWorker()),
    fill(customerTab),
    fill(surveyTab),
    { calls: [['capture_page']] },
    (request, response) => {
      for (const content of `The card is ${placeholder('CARD', request)}.`) sendDelta(response, { content });
      sendDelta(response, {}, 'stop');
      response.end('data: [DONE]\n\n');
    },
  );
  await panel.send(`Note the number here and on ${other.url()}`);
  const approval = panel.page.getByRole('group', { name: 'Approval' });
  await expect(approval.getByRole('img', { name: /Screenshot/ })).toBeVisible();
  await audit(panel.page, 'approval of an image');
  await panel.button('View at full size').click();
  const enlarged = panel.page.getByRole('dialog');
  await expect.poll(async () => (await enlarged.locator('img').boundingBox())?.width).toBeGreaterThan(320);
  await expect(button(enlarged, 'Close')).toBeInViewport();
  await button(enlarged, 'Close').click();
  await panel.button('Deny').click();
  await panel.answered(`The card is ${card}.`);

  await expect(customer.getByLabel('Call back')).toHaveValue(phone);
  await expect(survey.getByLabel('Call back')).toHaveValue('');
  expect([await hasReader(customerTab), await hasReader(surveyTab)]).toEqual([true, false]);
  const last = model.requests.at(-1) as ModelRequest;
  expect(last.raw).toContain(`did not come from ${other.host}`);
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(/００１３|0013 8000|4111-|image_url|Unread/);
  expect(model.requests.slice(1).map((next, at) => extendsRequest(next, model.requests[at]))).not.toContain(false);

  await panel.button('Step log').click();
  await panel.page.getByText('Model request').last().click();
  await panel.page.getByText('What was sent').click();
  await expect(panel.page.locator('.sent mark').first()).toHaveText(placeholder('PHONE', last));
  await audit(panel.page, 'what was sent');
  expect(String(await downloaded(panel.page, () => panel.button('Save, less typed passwords').click()))).toBe(last.raw);

  await options.bringToFront();
  await options.getByText('Show the trail').click();
  await expect(options.locator('.trail > li', { hasText: 'Model call' })).toHaveCount(model.requests.length);
  await expect(options.locator('.trail')).toContainText('Page read · Read the page');
  await audit(options, 'audit trail', '#privacy');
  const lines = String(await downloaded(options, () => button(options, 'Export the trail').click()));
  const trail = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(trail.slice(0, 3)).toMatchObject([
    { kind: 'model', what: 'step', to: 'scripted', url: `${model.baseUrl}/chat/completions`, masking: true },
    { kind: 'read', what: 'page_content', url: crm.url() },
    { kind: 'model', placeholders: 2 },
  ]);

  // Chromium's own log has every request of the browser's life, and who made it. Chromium's own have no initiator.
  await app.close();
  const { events } = JSON.parse(await readFile(netLog, 'utf8'));
  const made = events.map(({ params }) => params).filter((params) => params?.url && params.initiator?.includes('://'));
  const originsOf = (requests) => [...new Set(requests.map(({ url }) => new URL(url).origin))];
  const [ours, pages] = [true, false].map((own) => made.filter(({ initiator }) => initiator.includes(app.id) === own));
  expect(originsOf(ours)).toEqual([new URL(model.baseUrl).origin]);
  expect(originsOf(pages).filter((origin) => ![crm.origin, other.origin].includes(origin))).toEqual([]);
});

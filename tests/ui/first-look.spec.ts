import { expect, test } from '../support/fixtures.ts';
import { type ModelRequest, textOf } from '../support/model.ts';
import { barePdf } from '../support/pdf.ts';
import { audit } from './audit.ts';
import { Panel, shop } from './panel.ts';

const chipOf = ({ page }: Panel) => page.getByRole('switch', { name: 'Include the page: Corner shop' });
const lastMessage = (request?: ModelRequest) => textOf(request?.messages.at(-1));

test('a task on the page carries its outline, and the first request acts', async ({ app, model, site }) => {
  const { url, requests } = await site(shop);
  await app.open(url());
  const panel = await Panel.open(app);
  model.script((request) => {
    const ref = Number(lastMessage(request).match(/(\d+)\W+button\W+Buy/)?.[1]);
    return { calls: [['interact_element', { ref }]] };
  }, 'Bought.');

  await panel.message.fill('What is the capital of Peru?');
  await expect(chipOf(panel)).not.toBeChecked();
  await panel.message.fill('Buy one');
  await expect(chipOf(panel)).toBeChecked();
  await audit(panel.page, 'the page chip');
  await panel.message.press('Enter');
  await panel.answered('Bought.');

  expect(requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
  expect(model.requests).toHaveLength(2);
  await expect(panel.log).toContainText('Include the page “Corner shop”');
});

test('the chip overrides the choice either way, for one message', async ({ app, model, site }) => {
  await app.open((await site(shop)).url());
  const panel = await Panel.open(app);
  const chip = chipOf(panel);
  const send = async (text: string, { suggested, override }: { suggested: boolean; override: boolean }) => {
    const answer = `Answer ${model.requests.length}`;
    model.script(answer);
    await panel.message.fill(text);
    await expect(chip).toBeChecked({ checked: suggested });
    if (override) await chip.press('Space');
    await expect(chip).toBeChecked({ checked: suggested !== override });
    await panel.message.press('Enter');
    await panel.answered(answer);
    return model.requests.at(-1);
  };

  expect((await send('Write a haiku about rain', { suggested: false, override: false }))?.raw).not.toContain('Teapot');
  expect((await send('What is on this page?', { suggested: true, override: true }))?.raw).not.toContain('Teapot');
  expect(lastMessage(await send('Write a limerick', { suggested: false, override: true }))).toContain('Teapot');
  const again = await send('What does it cost?', { suggested: true, override: false });
  expect(again?.raw.match(/Teapot/g)).toHaveLength(1);
  expect(lastMessage(again)).toContain('still as in its last outline');
});

test('a PDF sends no outline, whatever its address', async ({ app, model, site }) => {
  const { url } = await site({
    '/terms': (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(barePdf('')),
  });
  await app.open(url('/terms'));
  const panel = await Panel.open(app);
  await panel.send('Summarise this');
  await panel.answered('OK');
  expect(lastMessage(model.requests[0])).not.toContain('[Outline');
});

test('a page that a dialog blocks does not hold up the message', async ({ app, model, site }) => {
  const page = await app.open((await site(shop)).url());
  const panel = await Panel.open(app);
  const opened = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => confirm('Leave?')));
  const dialog = await opened;
  await panel.send('What does it cost?');
  await panel.answered('OK');
  expect(lastMessage(model.requests[0])).toContain('outline could not be had');
  await dialog.dismiss();
});

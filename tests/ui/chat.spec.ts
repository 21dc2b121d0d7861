import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { heldReply, Panel, shop, wrongKey } from './panel.ts';

test('a reply streams in as Markdown, with its reasoning folded', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn);
  const panel = await Panel.open(app);
  await panel.send('Plan **my** <b>day</b>');
  await expect(panel.log).toContainText('Plan **my** <b>day</b>');

  await reply.think('Mornings first.');
  await panel.log.getByText('Reasoning').click();
  await expect(panel.log).toContainText('Mornings first.');
  await reply.say('## Plan\n\nWake up.\n\n- [x] Tea');
  const heading = await panel.log.getByRole('heading', { name: 'Plan' }).elementHandle();
  await reply.say('\n- [ ] Toast');
  await expect(panel.log.getByRole('listitem')).toHaveText(['☑ Tea', '☐ Toast']);
  expect(await heading.evaluate((node) => node.isConnected), 'a finished block is not drawn again').toBe(true);

  await reply.end('\n\nEnjoy.');
  await panel.answered('Enjoy.');
  await expect(panel.log.getByRole('heading')).toHaveCount(1);
  await panel.button('Copy').last().click();
  const paste = async () => {
    await panel.message.clear();
    await panel.message.press('ControlOrMeta+v');
    return panel.message.inputValue();
  };
  await expect.poll(paste).toBe('## Plan\n\nWake up.\n\n- [x] Tea\n- [ ] Toast\n\nEnjoy.');
});

test('raw HTML and remote images in a reply never load, and a link opens without a referrer', async ({
  app,
  model,
  site,
}) => {
  const remote = await site({ '/link': '<title>Linked</title>' });
  const reply = heldReply();
  model.script(reply.turn);
  const panel = await Panel.open(app);
  await panel.send('Show me');
  await reply.say(
    [
      `![chart](${remote.url('/chart.png')})`,
      `<img src="${remote.url('/raw.png')}"> <iframe src="${remote.url('/frame')}"></iframe>`,
      `<link rel="stylesheet" href="${remote.url('/style.css')}"><script>document.title = 'ran'</script>`,
      `[script](javascript:void(0)) [settings](options.html) [more](${remote.url('/link')})`,
    ].join('\n\n'),
  );
  await expect(panel.log).toContainText('more');
  const active = panel.log.locator('img, iframe, link, script, a[href]:not([href^="http"])');
  await expect(active).toHaveCount(0);
  await reply.end();
  await panel.answered('<img src=');
  await expect(active).toHaveCount(0);

  const opened = app.context.waitForEvent('page');
  await panel.log.getByRole('link', { name: 'more' }).click();
  await expect(await opened).toHaveTitle('Linked');
  expect(remote.requests.map(({ url, headers }) => [url, headers.referer])).toEqual([['/link', undefined]]);
});

test('a step shows its outcome and opens to its arguments and result; usage adds up', async ({ app, model, site }) => {
  await app.open((await site(shop)).url());
  model.script({ calls: [['page_content'], ['interact_element', { text: 'No such thing', timeout: 1 }]] }, 'Finished.');
  const panel = await Panel.open(app);
  await panel.send('Look around');
  await panel.answered('Finished.');

  const [read, click] = await panel.log.getByRole('group').all();
  await expect(read).toContainText('Succeeded');
  await expect(click).toContainText('Failed');
  await read.locator('summary').click();
  await expect(read).toContainText('Teapot');
  await click.locator('summary').press('Enter');
  await expect(click).toContainText('"text":"No such thing"');

  await panel.button(/tokens/).click();
  const input = model.requests.reduce((sum, { raw }) => sum + Math.ceil(raw.length / 5), 0);
  await expect(panel.page.locator('[popover] dd')).toHaveText(['2', input.toLocaleString('en'), '0 (0%)', '20']);
  expect(await panel.page.getByRole('meter').evaluate(({ value, max }) => value > 0 && value < max)).toBe(true);
});

test('Stop ends the request, and Resume carries on with an extra instruction', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn, 'Carried on.');
  const panel = await Panel.open(app);
  await panel.send('Write a saga');
  await reply.say('Once upon');
  await expect(panel.log).toContainText('Once upon');
  await panel.button('Stop').click();
  await panel.answered('Stopped');
  await expect.poll(async () => (await reply.requested).closed).toBe(true);

  await panel.page.getByLabel('Extra instruction').fill('Keep it short');
  await panel.button('Resume').click();
  await panel.answered('Carried on.');
  expect(textOf(model.requests[1].messages.at(-1))).toContain('Keep it short');
  await expect(panel.button('Resume')).toBeHidden();
});

test('a run goes on with the panel closed, and is all there on reopening', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn);
  const first = await Panel.open(app);
  await first.send('Count to three');
  await reply.say('One.\n\n');
  await expect(first.log).toContainText('One.');
  await first.page.close();
  await reply.say('Two.\n\n');

  const second = new Panel(await app.openPanel());
  await expect(second.log).toContainText(/Count to three\s*One\.\s*Two\./);
  await expect(second.button('Stop')).toBeVisible();
  await reply.end('Three.');
  await second.answered('Three.');
  await expect(second.log).toHaveText(/^Count to three\s*One\.\s*Two\.\s*Three\.\s*$/);
});

test('two chats run at once, each with its own reply and unsent text', async ({ app, model }) => {
  const [slow, quick] = [heldReply(), heldReply()];
  model.script(slow.turn, quick.turn);
  const panel = await Panel.open(app);
  await panel.send('Slow errand');
  await slow.say('Tortoise');
  await panel.message.fill('Not sent yet');
  await panel.button('New chat').click();
  await expect(panel.message).toHaveValue('');
  await panel.send('Quick errand');
  await slow.say(' plods');
  await quick.end('Hare');
  await panel.answered('Hare');
  await expect(panel.log).not.toContainText('plods');

  await panel.button('Chats').click();
  await expect(panel.button('Quick errand')).toContainText('Done');
  await expect(panel.button('Slow errand')).toContainText('Running');
  await panel.button('Slow errand').click();
  await expect(panel.page.getByRole('heading', { level: 1 })).toHaveText('Slow errand');
  await expect(panel.message).toHaveValue('Not sent yet');
  await slow.end(' home.');
  await panel.answered('Tortoise plods home.');
  await expect(panel.log).not.toContainText('Hare');
});

test('the transcript follows a long reply until the user scrolls up', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn);
  const panel = await Panel.open(app);
  await panel.send('Go on at length');
  const filler = 'Line.\n\n'.repeat(80);
  await reply.say(`${filler}First mark\n\n`);
  await expect(panel.log.getByText('First mark')).toBeInViewport();

  await panel.log.press('Home');
  await expect(panel.log.getByText('Go on at length')).toBeInViewport();
  await reply.end(`${filler}Second mark`);
  await panel.answered('Second mark');
  await expect(panel.log.getByText('Go on at length')).toBeInViewport();
  await panel.button('Latest').click();
  await expect(panel.log.getByText('Second mark')).toBeInViewport();
});

test('a problem whose remedy is a setting leads to settings', async ({ app, model }) => {
  model.script(wrongKey);
  const panel = await Panel.open(app);
  await panel.send('Hello');
  await expect(panel.alert).toContainText('did not accept the API key');
  await panel.button('Open settings').click();
  await expect
    .poll(() => app.context.pages().map((page) => page.url()))
    .toContainEqual(expect.stringContaining('options.html'));
});

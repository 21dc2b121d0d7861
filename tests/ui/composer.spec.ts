import { truncate, writeFile } from 'node:fs/promises';
import { maxMessageBytes } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { heldReply, Panel } from './panel.ts';

test('Enter sends, but not with Shift or while an input method is composing', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const { keyboard } = panel.page;
  await keyboard.press('Enter');
  await keyboard.type('one');
  await keyboard.press('Shift+Enter');
  const input = await app.context.newCDPSession(panel.page);
  await input.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await input.send('Input.insertText', { text: '你' });
  await expect(panel.message).toHaveValue('one\n你');

  await keyboard.press('Enter');
  await panel.answered('OK');
  await expect(panel.message).toHaveValue('');
  expect(model.requests.map(({ messages }) => textOf(messages.at(-1)))).toEqual([expect.stringContaining('one\n你')]);
});

test('text that is too long to send stays in the composer', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const huge = `${'word '.repeat(maxMessageBytes / 5)}and more`;
  await panel.send(huge);
  await expect(panel.alert).toContainText('longer than 1 MB');
  expect((await panel.message.inputValue()).length).toBe(huge.length);
  expect(model.requests).toEqual([]);
});

test('a command for the page with no web page is refused, and what was typed stays', async ({ app, model }) => {
  const panel = await Panel.open(app);
  await panel.message.fill('Keep me');
  await panel.command('Make a checklist');
  await expect(panel.alert).toBeVisible();
  await expect(panel.message).toHaveValue('Keep me');
  expect(model.requests).toEqual([]);
});

test('a double click on Send does not stop the run, and a later message joins it', async ({ app, model }) => {
  const reply = heldReply();
  model.script(reply.turn, 'Both done.');
  const panel = await Panel.open(app);
  await panel.message.fill('First this');
  await panel.button('Send').dblclick({ delay: 100 });
  await reply.requested;
  await panel.message.fill('Then that');
  await expect(panel.button('Stop')).toBeVisible();
  await panel.button('Send').click();
  await expect(panel.log).toContainText('Then that');
  await reply.end('First done.');
  await panel.answered('Both done.');
  await expect(panel.log).not.toContainText('Stopped');
  expect(textOf(model.requests[1].messages.at(-1))).toContain('Then that');
});

test('files are attached and removed, and one over 50 MB is refused', async ({ app, model }, info) => {
  const sizes = { 'cv.pdf': 2048, 'draft.txt': 10, 'film.mov': 50 * 1024 ** 2 + 1 };
  for (const [name, size] of Object.entries(sizes)) {
    await writeFile(info.outputPath(name), '');
    await truncate(info.outputPath(name), size);
  }
  const panel = await Panel.open(app);
  const chooser = panel.page.waitForEvent('filechooser');
  await panel.button('Attach files').click();
  await (await chooser).setFiles(Object.keys(sizes).map((name) => info.outputPath(name)));
  await expect(panel.alert).toContainText('Not attached: film.mov. A file can be at most 50 MB');
  await panel.button('Remove draft.txt').click();
  await expect(panel.page.getByRole('listitem')).toHaveText([/^cv.pdf2 KBWill not be read: it is damaged/]);

  await panel.send('Upload this');
  await panel.answered('OK');
  await expect(panel.log).toContainText('cv.pdf');
  await expect(panel.button('Remove')).toBeHidden();
  expect(model.requests[0].raw).toContain('cv.pdf');
  expect(model.requests[0].raw).not.toContain('draft.txt');
});

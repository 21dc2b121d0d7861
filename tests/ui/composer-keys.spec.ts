import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit, passesAxe } from './audit.ts';
import { Panel } from './panel.ts';

test('@ attaches tabs with no approval and picks an assistant, and the draft survives', async ({
  app,
  model,
  site,
}) => {
  const assistant = {
    id: 'pirate',
    name: 'Pirate',
    icon: '🦜',
    prompt: 'Talk like a pirate.',
    model: { provider: '', name: '' },
  };
  await app.configure(model, { assistants: [assistant] });
  await app.open((await site({ '/': '<title>Kettles</title>A kettle costs 31.' })).url('/'));
  await app.open((await site({ '/': '<title>Teapots</title>A teapot costs 17.' })).url('/'));
  const panel = await Panel.open(app);
  const { keyboard } = panel.page;
  const options = panel.page.getByRole('listbox').getByRole('option');
  await keyboard.type('Compare @');
  await expect(options.first()).toContainText(/Teapots.*Current/);
  await audit(panel.page, 'suggestions');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await keyboard.type('@pira');
  await expect(options).toHaveCount(1);
  await keyboard.press('Tab');
  await keyboard.type('@teap');
  await options.click();
  await keyboard.type('for me@kettles');
  await expect(options).toHaveCount(0);
  await expect(panel.button('Chat options')).toContainText('Pirate');

  await panel.page.reload();
  await expect(panel.message).toHaveValue('Compare for me@kettles');
  await panel.message.press('Enter');
  await panel.answered('OK');
  for (const text of ['kettle costs 31', 'teapot costs 17', 'Talk like a pirate'])
    expect(model.requests[0].raw).toContain(text);
});

test('saved prompts are made, edited, reordered and deleted, and / inserts one', async ({ app }) => {
  const panel = await Panel.open(app);
  const { page } = panel;
  await page.keyboard.type('/');
  await page.keyboard.press('Enter');
  for (const name of ['Proofread', 'Shorten', 'Rhyme']) {
    await panel.button('New prompt').click();
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.getByRole('textbox', { name: 'Text' }).fill(`${name} this: `);
    await panel.button('Save').click();
  }
  await panel.button('Edit Shorten').click();
  await page.getByRole('textbox', { name: 'Text' }).fill('');
  await panel.button('Save').click();
  await expect(panel.alert).toContainText('Write the text of the prompt');
  await page.getByRole('textbox', { name: 'Text' }).fill('Halve this: ');
  await panel.button('Save').click();
  await panel.button('Move Shorten up').press('Enter');
  await expect(page.locator('.saved-prompts > li').first().locator(':focus')).toHaveAccessibleName('Move Shorten up');
  await panel.button('Delete Proofread').click();
  await panel.button('Undo').click();
  await panel.button('Delete Rhyme').click();
  await audit(page, 'prompts');
  await page.keyboard.press('Escape');

  await page.keyboard.type('/');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([
    /^Shorten/,
    /^Proofread/,
    /^Add or edit/,
    /^skill-creator/,
  ]);
  await page.keyboard.press('Enter');
  await expect(panel.message).toHaveValue('Halve this: ');
  await panel.command('proofread');
  await expect(panel.message).toHaveValue('Halve this:\n\nProofread this: ');
  await expect(panel.message).toBeFocused();
  await panel.command('your prompts');
  await expect(panel.button('Edit Shorten')).toBeVisible();
});

test('keys recall input, move between messages and open sheets; selected text has actions', async ({ app, model }) => {
  model.script('Petrichor', 'Second answer', 'The smell of rain.');
  const panel = await Panel.open(app);
  const { page } = panel;
  await panel.send('one');
  await panel.answered('Petrichor');
  await panel.send('two');
  await panel.answered('Second answer');
  for (const [key, value] of [
    ['Up', 'two'],
    ['Up', 'one'],
    ['Down', 'two'],
    ['Down', ''],
  ]) {
    await page.keyboard.press(`Arrow${key}`);
    await expect(panel.message).toHaveValue(value);
  }
  await page.keyboard.type('typed');
  for (const key of ['ArrowUp', 'Alt+ArrowUp', 'Alt+ArrowUp']) await page.keyboard.press(key);
  await expect(panel.log.locator(':focus')).toContainText('two');
  await page.keyboard.press('Escape');
  await expect(panel.message).toBeFocused();

  for (const [key, name, text] of [
    ['/', 'Keyboard shortcuts', /Open the panel(?!Not set)/],
    ['.', 'Tools in this chat', /Forms/],
  ]) {
    await page.keyboard.press(`ControlOrMeta+${key}`);
    await expect(page.getByRole('dialog', { name })).toContainText(text);
    await audit(page, name);
    await page.keyboard.press('Escape');
    await expect(page.locator('dialog.modal')).toHaveCount(0);
  }
  await panel.command('shortcuts');
  await expect(page.getByRole('dialog')).toContainText('Previous message');
  await page.keyboard.press('Escape');

  await panel.log.getByText('Petrichor').dblclick({ position: { x: 10, y: 10 } });
  await passesAxe(page, 'quick actions', '.quick-actions');
  await page.getByRole('toolbar', { name: 'Selected text' }).getByRole('button', { name: 'Explain' }).click();
  await panel.answered('The smell of rain.');
  expect(textOf(model.requests.at(-1).messages.at(-1))).toContain('Explain this:\n\n> Petrichor');
  await expect(panel.message).toHaveValue('typed');
});

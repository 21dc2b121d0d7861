import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';
import { WorkspaceView, writeTree } from './workspace.ts';

const within = (folder) => readdirSync(folder).map((name) => join(folder, name));

for (const place of ['the browser', 'agentd']) {
  // The screens are the same for both, so CI takes the one whose storage no Go test reaches.
  test(`in ${place}, clashes are named, an undo can be retried, and the trash gives back or deletes${place === 'agentd' ? ' @long' : ''}`, async ({
    launch,
    model,
    agentd,
  }, info) => {
    const [app, daemon] = await Promise.all([launch(), place === 'agentd' ? agentd() : undefined]);
    await app.configure(model);
    const view = await WorkspaceView.over(app, daemon);
    const { page } = view;
    const disk = info.outputPath('disk');
    await writeTree(disk, { '.env': 'KEY=1', 'a.txt': 'a', 'b.txt': 'b', 'c.txt': 'c', 'box/a.txt': 'inner' });
    await view.drop(within(disk));
    await view.shows('box', '.env', 'a.txt', 'b.txt', 'c.txt');
    const tick = async (...names) => {
      for (const name of names) await view.row(name).first().locator('.file-mark').click();
    };
    const outcome = page.locator('.transfers');
    const said = async (text) => {
      await expect(outcome).toContainText(text);
      await outcome.getByRole('button', { name: 'Dismiss' }).click();
    };
    const undo = view.button(/^Undo$/);

    await test.step('Delete takes the place of Cancel', async () => {
      await tick('a.txt', 'b.txt', 'c.txt');
      await view.button(/^Move$/).click();
      await tick('box');
      await view.button('Cancel the move').dblclick({ delay: 30 });
      await expect(view.row('box')).toHaveAttribute('aria-selected', 'true');
      await tick('box');
    });

    await test.step('a held Enter does not go on into the dialog that it opened', async () => {
      await view.button('New folder').focus();
      await page.keyboard.down('Enter');
      await page.getByRole('textbox', { name: 'Name' }).fill('unwanted');
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    });

    await test.step('a move goes on past a clash, and so does its undo', async () => {
      await tick('a.txt', 'b.txt', 'c.txt');
      await view.row('b.txt').dragTo(view.row('box'));
      await view.shows('box', '.env', 'a.txt');
      await said('Not moved: “a.txt”');
      await view.drop([join(disk, 'c.txt')]);
      await view.shows('box', '.env', 'a.txt', 'c.txt');
      await undo.click();
      await expect(view.alert).toContainText('Not undone: “c.txt”');
      await view.shows('box', '.env', 'a.txt', 'b.txt', 'c.txt');
      const address = daemon ? new URL(daemon.url).host : '';
      await app.call('trashFile', { daemon: address, request: { path: 'c.txt' } });
      await undo.click();
      await expect(undo).toBeHidden();
      await view.row('box').click();
      await view.shows('box', ' a.txt', '.env', 'a.txt', 'b.txt', 'c.txt');
    });

    await test.step('a dot file keeps its name', async () => {
      await view.row('.env').click();
      expect(strFromU8(unzipSync(await view.download())['.env'])).toBe('KEY=1');
      await said('inside “env.zip”');
      await view.drop([join(disk, '.env')]);
      await said('“.env” → “.env (2)”');
    });

    await test.step('the trash', async () => {
      await view.row('box').click();
      await view.press('Delete');
      await expect(view.row('box')).toBeHidden();
      await view.row('b.txt').click();
      await view.press('Delete');
      await expect(view.row('b.txt')).toBeHidden();
      await view.button(/^Trash$/).click();
      const trash = page.getByRole('region', { name: 'Trash' });
      const rows = trash.locator('.trash-list li');
      await expect(rows).toHaveText([/^b.txt1 B.*workspace\u200eDeleted \d/, /^box\/5 B/, /^c.txt/]);
      await expect(trash).toContainText('for 7 days');
      await trash.getByRole('checkbox', { name: 'box/' }).check();
      await trash.getByRole('checkbox', { name: 'c.txt' }).check();
      await audit(page, 'trash', '.sheet');
      await view.button('Restore').click();
      await said('“c.txt” → “c (2).txt”');
      await view.button('Empty the trash').click();
      await expect(page.getByRole('dialog')).toContainText('This deletes “b.txt” (1 B), and cannot be undone.');
      await view.button('Delete for good').click();
      await expect(outcome).toBeHidden();
      await view.button('Back to the files').click();
      await view.row('box').click();
      await view.shows('box', ' a.txt', '.env', '.env (2)', 'a.txt', 'c (2).txt', 'c.txt');
      await view.row('a.txt').first().click();
      await expect(view.preview).toContainText('inner');
      const { entries } = await (daemon ? daemon.call('trash/list') : app.call('listTrash', {}));
      expect(entries).toEqual([]);
    });
  });
}

test('a run’s Undo keeps a line saved between its edits, and names the command that it does not cover', async ({
  app,
  model,
  agentd,
}) => {
  const daemon = await agentd();
  await app.configure(model, { confirmSensitive: false });
  await app.call('pairDaemon', { address: new URL(daemon.url).host, code: await daemon.pairCode(), name: '' });
  await writeTree(daemon.workspace, { 'notes.txt': 'one\ntwo\n', 'old/a.txt': 'a' });
  const notes = join(daemon.workspace, 'notes.txt');
  const file = (args) => ({ calls: [['agent_file', args]] });
  const edit = (oldText) => file({ action: 'edit', path: 'notes.txt', oldText, newText: oldText.toUpperCase() });
  model.script(
    edit('two'),
    () => {
      appendFileSync(notes, 'mine\n');
      return edit('one');
    },
    file({ action: 'delete', path: 'old' }),
    { calls: [['agent_exec', { command: 'cp notes.txt copy.txt' }]] },
    'Edited.',
  );
  const panel = await Panel.open(app);
  await panel.send('Edit the file notes.txt');
  await panel.button('Allow for this chat').click();
  await panel.answered('Edited.');
  const changes = panel.log.getByRole('region', { name: 'Changed files' });
  await expect(changes.getByRole('note')).toContainText(/Undo leaves as they are.*cp notes.txt copy.txt/);
  await panel.button('Undo all').click();
  await expect(changes.getByRole('listitem')).toHaveText([/^notes.txtUndone.*were kept/, 'old/Undone']);
  expect(readFileSync(notes, 'utf8')).toBe('one\ntwo\nmine\n');
  expect(readdirSync(join(daemon.workspace, 'old'))).toEqual(['a.txt']);

  await test.step('an editor asks before it closes over unsaved text', async () => {
    await panel.command('Your prompts');
    await panel.button('New prompt').click();
    const text = panel.page.getByRole('dialog').getByRole('textbox', { name: 'Text' });
    await text.fill('A long thought');
    const asked = [];
    panel.page.on('dialog', (question) =>
      asked.push(question.message()) < 3 ? question.dismiss() : question.accept(),
    );
    await text.press('Escape');
    await text.press('Escape');
    await expect(text).toHaveValue('A long thought');
    await panel.button(/^Close$/).click();
    await expect(text).toBeHidden();
    expect(asked).toEqual(Array(3).fill(expect.stringContaining('not saved')));
  });
});

test('leaving a chat or a sheet asks before it drops text in an editor @long', async ({ app }) => {
  const panel = await Panel.open(app);
  await panel.send('First words');
  await panel.answered('OK');
  let [asked, agrees] = [0, false];
  panel.page.on('dialog', (question) => {
    asked++;
    return agrees ? question.accept() : question.dismiss();
  });
  await panel.log.getByText('First words').hover();
  await panel.button(/^Edit/).click();
  const edited = panel.page.getByRole('textbox', { name: 'Edited text' });
  await edited.fill('Better words');
  await panel.button('New chat').click();
  await expect(edited).toHaveValue('Better words');
  await panel.button('Cancel').click();

  await panel.command('Schedules');
  await panel.button('New schedule').click();
  const prompt = panel.page.getByLabel('Prompt', { exact: true });
  await prompt.fill('A long thought');
  await panel.button('New chat').click();
  await prompt.press('ControlOrMeta+Shift+E');
  await expect.poll(() => asked).toBe(3);
  await expect(prompt).toHaveValue('A long thought');
  agrees = true;
  await panel.button('New chat').click();
  await expect(prompt).toBeHidden();
  expect(asked).toBe(4);
});

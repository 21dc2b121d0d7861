import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Agentd } from '../support/agentd.ts';
import { expect, test } from '../support/fixtures.ts';
import type { Handler, ToolCall } from '../support/model.ts';
import { audit } from './audit.ts';
import { button, field } from './options.ts';
import { Panel } from './panel.ts';

const calls = (...made: ToolCall[]) => ({ calls: made });
const file = (action: string, path: string, more = {}): ToolCall => ['agent_file', { action, path, ...more }];
const changes = (panel: Panel) => panel.log.getByRole('region', { name: 'Changed files' }).last();

/** Restores what the step before deleted. */
const restore: Handler = ({ results }) =>
  calls(['agent_trash', { action: 'restore', trashId: /trashId ([\w-]+)/.exec(results.join())?.[1] }]);

async function pair(options: Page, agentd: Agentd, name: string) {
  await field(options, 'Pair code').fill(` ${(await agentd.pairCode()).toLowerCase()} `);
  await field(options, 'agentd address').fill(agentd.url);
  await field(options, 'Call it').fill(name);
  await button(options, 'Pair').click();
  const paired = options.getByRole('region', { name });
  await expect(paired).toContainText('Connected');
  return paired;
}

test('without agentd, files stay in the browser, outlive the worker, and can be undone', async ({ app, model }) => {
  model.script(
    calls(
      file('write', 'plans/trip.md', { content: 'Lisbon\nby train\n' }),
      file('write', 'old/list.txt', { content: 'milk\n' }),
    ),
    calls(file('write', '~/outside.txt', { content: 'x' })),
    'Written.',
    calls(file('edit', 'plans/trip.md', { oldText: 'train', newText: 'boat' }), file('delete', 'old')),
    calls(['agent_search', { searchType: 'content', pattern: 'BOAT' }]),
    'Changed.',
    calls(file('read', 'plans/trip.md'), file('read', 'old/list.txt')),
    'Read.',
  );
  const told = () => model.requests.at(-1)?.results.join('\n');
  const panel = await Panel.open(app);
  await panel.send('Write my notes');
  await panel.answered('Written.');
  expect(told()).toContain('need agentd');
  await expect(changes(panel)).toContainText('2 files changed');

  await app.stopWorker();
  await panel.send('Go by boat');
  await panel.button('Allow once').click();
  await panel.answered('Changed.');
  expect(told()).toContain('/workspace/plans/trip.md\n2:by boat');
  await changes(panel).getByText('trip.md').click();
  await expect(changes(panel).getByRole('deletion')).toHaveText('-by train');
  await expect(changes(panel).getByRole('insertion')).toHaveText('+by boat');
  await expect(changes(panel)).toContainText('in the browser, not on disk');
  await audit(panel.page, 'changed files');

  await panel.button('Undo all').last().click();
  await expect(changes(panel).getByText('Undone')).toHaveCount(2);
  await panel.send('What do they say?');
  await panel.answered('Read.');
  expect(told()).toMatch(/by train.*milk/s);
  expect(model.requests.at(-1)?.raw).toContain('The user undid your changes to 2 file(s)');
});

test('the approval of an edit names the computer, and shows what goes and what comes @long', async ({
  app,
  model,
  agentd,
}) => {
  const desk = await agentd();
  await app.configure(model, { mode: 'ask' });
  await app.call('pairDaemon', { address: desk.url, code: await desk.pairCode(), name: 'Desk' });
  const paired = (await app.openOptions()).getByRole('region', { name: 'Desk' });
  await paired.getByText('Version, restart').click();
  await expect(paired.getByText('5 min', { exact: true })).toBeVisible();
  await paired.getByText('Who has access').click();
  await expect(paired).toContainText('Since ');

  model.script(
    calls(file('write', 'trip.md', { content: 'Lisbon\nby train\nin May\n' })),
    calls(file('edit', 'trip.md', { oldText: 'Lisbon\nby train\nin May', newText: 'Lisbon\nby boat\nin May' })),
    calls(file('edit', 'trip.md', { oldText: 'in May', newText: '', replaceAll: true })),
    calls(file('edit', 'trip.md', { oldText: 'Lisbon', newText: 'Porto '.repeat(400) })),
  );
  await writeFile(join(desk.workspace, 'trip.md'), 'Faro');
  const panel = await Panel.open(app);
  const approval = panel.log.getByRole('group', { name: 'Approval' });
  await panel.send('Write the file and edit it');
  await expect(approval).toContainText('This replaces the file');
  await expect(approval).toContainText('Write the file trip.mdDesk · 127.0.0.1');
  await expect(approval.locator('pre')).toHaveText('Lisbon by train in May');
  await panel.button('Allow for this chat').click();
  await expect(approval.locator('pre > *')).toHaveText(['Lisbon', '-by train', '+by boat', 'in May']);
  await expect(approval).not.toContainText(/wherever|Only the start/);
  await audit(panel.page, 'the approval of an edit');
  await panel.button('Allow once').click();
  await expect(approval.locator('pre > *')).toHaveText(['-in May']);
  await expect(approval).toContainText('wherever it occurs');
  await panel.button('Allow once').click();
  await expect(approval).toContainText('Only the start is shown');
  await panel.button('Deny').click();
});

test('agentd is paired in options, works on real files, and is managed there @long', async ({
  launch,
  model,
  agentd,
}) => {
  const [app, desk, laptop] = await Promise.all([launch(), agentd(), agentd()]);
  await app.configure(model);
  const options = await app.openOptions();
  await expect(options.locator('#files')).toContainText('agentd, a small program on your computer, adds');
  await field(options, 'agentd address').fill(desk.url);
  await field(options, 'Pair code').fill('WRONGCODE');
  await button(options, 'Pair').click();
  await expect(options.getByRole('alert')).toContainText('agentd paircode');
  const paired = await pair(options, desk, 'Desk');

  const notes = join(desk.workspace, 'notes.txt');
  const panel = await Panel.open(app);
  const told = () => model.requests.at(-1)?.results.join('\n');

  await test.step('write, run, delete and restore', async () => {
    let goneMeanwhile = false;
    model.script(
      calls(file('write', 'notes.txt', { content: 'first\n' })),
      calls(['agent_exec', { command: 'cp notes.txt copy.txt' }]),
      calls(file('delete', 'notes.txt')),
      (request, response) => {
        goneMeanwhile = !existsSync(notes);
        return restore(request, response);
      },
      'All done.',
    );
    await panel.send('Keep a note');
    await panel.button('Allow for this chat').click();
    for (const asked of ['cp notes.txt copy.txt', 'Move to the trash']) {
      await button(panel.log.getByRole('group', { name: 'Approval' }).filter({ hasText: asked }), 'Allow once').click();
    }
    await panel.answered('All done.');
    expect(goneMeanwhile).toBe(true);
    expect(await readFile(notes, 'utf8')).toBe('first\n');
    expect(await readFile(join(desk.workspace, 'copy.txt'), 'utf8')).toBe('first\n');
    await expect(changes(panel).getByRole('listitem')).toHaveText(['notes.txtCreated']);
  });

  await test.step('the link outlives both sides, and undo spares later work', async () => {
    await desk.stop('SIGKILL');
    const edit = calls(file('edit', 'notes.txt', { oldText: 'first', newText: 'second' }));
    model.script(edit, 'It is away.', edit, 'Edited.');
    await panel.send('Edit it');
    await panel.answered('It is away.');
    expect(told()).toMatch(/does not answer.*Nothing was done/);
    await expect(paired).toContainText('Not answering');
    await Promise.all([desk.start(), app.stopWorker()]);
    await panel.send('Try again');
    await panel.answered('Edited.');

    await writeFile(notes, 'mine\n');
    await panel.button('Undo notes.txt').last().click();
    await expect(changes(panel).getByRole('alert')).toContainText('changed');
    expect(await readFile(notes, 'utf8')).toBe('mine\n');
    await writeFile(notes, 'second\n');
    await panel.button('Undo notes.txt').last().click();
    await expect(changes(panel)).toContainText('Undone');
    expect(await readFile(notes, 'utf8')).toBe('first\n');
  });

  await test.step('folders, tokens, the log and a restart', async () => {
    await options.bringToFront();
    const projects = join(desk.userHome, 'projects');
    await mkdir(projects);
    await paired.getByText('Allowed folders').click();
    await field(paired, 'Another folder').fill('"~/projects"');
    await button(paired, 'Allow').click();
    await button(paired, `Make ${projects} the working folder`).click();
    await button(paired, `Stop allowing ${desk.workspace}`).click();
    await expect.poll(async () => (await desk.call('status/detail')).allowedPaths).toEqual([projects]);

    await paired.getByText('Who has access').click();
    paired.page().once('dialog', (dialog) => dialog.accept());
    await button(paired.getByRole('listitem').filter({ hasText: /^Test/ }), 'Revoke').click();
    await expect.poll(() => desk.call('heartbeat').catch(() => 'refused')).toBe('refused');

    await paired.getByText('Audit log').click();
    await field(paired, 'Kind').selectOption('Commands');
    const entries = paired.getByRole('list', { name: 'Entries' });
    await expect(entries).not.toContainText(/\bwrite\b/);
    await expect(entries).toContainText('cp notes.txt copy.txt');

    await paired.getByText('Version, restart and update').click();
    await button(paired, 'Update').click();
    await expect(paired.getByRole('alert')).toContainText('agentd config');
    await audit(options, 'a paired agentd', '#files');
    const startedAt = async () => (await (await fetch(`${desk.url}/api/status`)).json()).startedAt;
    const before = await startedAt();
    await button(paired, 'Restart').click();
    await expect(paired).toContainText('Restarted.');
    expect(await startedAt()).toBeGreaterThan(before);
  });

  await test.step('a second daemon', async () => {
    await button(options, 'Pair another').click();
    const second = await pair(options, laptop, 'Laptop');
    await expect(options.getByRole('radio', { name: 'Laptop' })).toBeChecked();
    await options.getByRole('radio', { name: 'This browser' }).check();
    model.script(
      calls(['manage_agent', { action: 'switch', agentName: 'laptop' }]),
      calls(file('write', 'here.txt', { content: 'moved' })),
      'Switched.',
    );
    await panel.send('Use the laptop');
    await panel.button('Allow once').click();
    await panel.answered('Switched.');
    expect(await readFile(join(laptop.workspace, 'here.txt'), 'utf8')).toBe('moved');

    await button(second, 'Unpair Laptop').click();
    await button(second, 'Unpair').click();
    await expect(options.getByRole('radio', { name: 'This browser' })).toBeChecked();
    const { tokens } = await laptop.call<{ tokens: Array<{ name: string }> }>('tokens/list');
    expect(tokens.map(({ name }) => name)).not.toContain('Outrigger extension');
  });
});

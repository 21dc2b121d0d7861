// What replaces something of the user's asks first, or can be taken back.
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectDir } from '../../scripts/lib/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { button, field, saveEditor } from './options.ts';
import { Panel } from './panel.ts';

const file = (name: string, content: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const manifest = (body: string, name = 'greet') => `---\nname: ${name}\ndescription: Greets\n---\n${body}`;

test('with masking on, a rewritten file keeps each spelling, and an exact edit works', async ({
  launch,
  model,
  agentd,
}) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model, { masking: true });
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  const at = (name: string) => join(daemon.home, 'workspace', name);
  const staff = String.raw`{"desk": "138 0013 8000", "mobile": 13800138000, "us": [4155552671, "415-555-2671"], "to": ["Ann@Example.com", "ann\u0040example.com"]}`;
  await writeFile(at('staff.json'), staff);
  const onFile = (args: object) => ({ calls: [['agent_file', args]] as [string, object][] });
  const seen = (pattern: RegExp, results: string[]) => pattern.exec(results.join('\n'))?.[0];
  model.script(
    onFile({ action: 'read', path: 'staff.json' }),
    ({ results }) => onFile({ action: 'write', path: 'copy.json', content: seen(/\{"desk.*\}/, results) }),
    () =>
      onFile({
        action: 'edit',
        path: 'staff.json',
        oldText: seen(/"mobile": \S+ /, model.requests[1]?.results ?? []),
        newText: '',
      }),
    'Done.',
  );
  const panel = await Panel.open(app);
  await panel.send('Copy the file staff.json in my workspace, then edit it');
  await panel.button('Allow for this chat').click();
  await panel.answered('Done.');
  expect(await readFile(at('copy.json'), 'utf8')).toBe(staff);
  expect(await readFile(at('staff.json'), 'utf8')).toBe(staff.replace('"mobile": 13800138000, ', ''));
  expect(model.requests.at(-1)?.raw).not.toMatch(/138 ?0013|555-?2671|example\.com/i);
});

test('a namesake in the knowledge base, and an overwritten workflow, are not lost @long', async ({
  launch,
  model,
  site,
}) => {
  const app = await launch();
  await app.configure(model);
  await app.call('saveCollection', { id: 'c', name: 'Notes' });
  const page = await app.open((await site({ '/': '<title>News</title><p>Soup on Mondays.' })).url());
  const panel = await Panel.open(app);
  await panel.command('Knowledge base');
  const section = panel.page.getByRole('region', { name: 'Notes' });
  const add = (text: string) => section.locator('[type=file][multiple]').setInputFiles(file('README.md', text));
  const finds = async (text: string) =>
    (await app.call('searchKnowledge', { text, limit: 0 })).hits.map(({ name }) => name);
  await add('Apples are red.');
  await add('Apples are red.');
  await expect(section).toContainText('It is here already, as “README.md”');
  await panel.button('Dismiss README.md').click();
  await add('Pears are green.');
  await expect(section).toContainText('has the same name and other text');
  await audit(panel.page, 'a namesake in the knowledge base');
  await button(section, 'Keep both').click();
  await expect.poll(() => finds('pears')).toEqual(['README (2).md']);
  expect(await finds('apples')).toEqual(['README.md']);
  await add('Plums are blue.');
  await button(section, 'Replace').click();
  await expect.poll(() => finds('plums')).toEqual(['README.md']);
  expect(await finds('apples')).toEqual([]);
  await panel.button('Add this page').click();
  await expect.poll(() => finds('soup')).toEqual(['News']);
  await page.evaluate(() => document.querySelector('p')?.replaceChildren('Curry on Fridays.'));
  await panel.button('Add this page').click();
  await button(section, 'Keep both').click();
  await expect.poll(() => finds('curry')).toEqual(['News (2)']);
  await panel.button('Delete Notes').click();
  await expect(section).toContainText('for good, with News (2), News, README.md, README (2).md.');
  await panel.button('Back to the conversation').click();

  const flow = (id: string) => `format: 2\nname: Read\nsteps:\n  - id: ${id}\n    tool: page_content\n`;
  const { ref } = await app.call('saveWorkflow', { text: flow('first') });
  await app.call('saveWorkflow', { ref, text: flow('second') });
  await panel.command('Workflows');
  await panel.button('Edit Read').click();
  await field(panel.page, 'Version').selectOption({ index: 1 });
  await audit(panel.page, 'an earlier version of a workflow');
  await button(panel.page, 'Save').click();
  await expect.poll(async () => (await app.call('readWorkflow', ref)).text).toBe(flow('first'));
});

test('skills keep their resources and versions, and memory shows what it archives @long', async ({
  launch,
  model,
  agentd,
}) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model);
  await cp(join(projectDir, 'testdata/skills'), join(daemon.home, 'skills'), { recursive: true });
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  const options = await app.openOptions();
  const screen = options.locator('#skills');
  const resources = async (skill = 'browser/greet') => {
    const { resources: names = [] } = (await app.call('listSkills', {})).skills.find(({ id }) => id === skill) ?? {};
    return Promise.all(
      names.map(async (name) => `${name}=${(await app.call('readSkillResource', { skill, name })).text}`),
    );
  };
  await button(screen, 'New skill').click();
  await field(screen, 'SKILL.md').fill(manifest('Wave.'));
  await screen.locator('[type=file][multiple]').setInputFiles([file('a.txt', 'A\r\n'), file('b.txt', 'B')]);
  await saveEditor(options);
  for (const [name, says] of [
    ['greet', 'resources (2)'],
    ['expense-report', 'The one on agentd stays'],
  ]) {
    await screen.locator('[type=file]').setInputFiles(file('SKILL.md', manifest('Bow.', name)));
    await expect(screen.getByRole('alert')).toContainText(`${says}`);
    await button(screen, 'Replace').click();
    await expect(screen).toContainText(`Imported: ${name}`);
  }
  expect(await resources('browser/expense-report')).toEqual([
    expect.stringMatching(/^references\/limits.md=.*40 euros/),
  ]);

  await button(screen, 'Edit greet').click();
  await button(screen, 'Edit a.txt').click();
  await field(screen, 'Text of a.txt').fill('A\nmore\n');
  await field(screen, 'Name of a.txt').fill('docs/a.txt');
  await button(screen, 'Remove b.txt').click();
  await button(screen, 'New resource').click();
  await field(screen, 'Name of the new resource').fill('c.txt');
  await field(screen, 'Text of c.txt').fill('C');
  await expect(screen).toContainText('Saving removes b.txt.');
  await audit(options, 'the resources of a skill', '#skills');
  await saveEditor(options);
  expect(await resources()).toEqual(['c.txt=C', 'docs/a.txt=A\r\nmore\r\n']);
  await app.stopWorker();
  await button(screen, 'Edit greet').click();
  await field(screen, 'Version').selectOption({ index: 2 });
  await saveEditor(options);
  expect(await resources()).toEqual(['a.txt=A\r\n', 'b.txt=B']);
  expect((await app.call('readSkill', { id: 'browser/greet' })).text).toBe(manifest('Wave.'));

  const facts = ['Works in Berlin', 'Wife works in Berlin', 'works in Berlin.'];
  for (const [id, content] of facts.entries()) {
    await app.call('saveMemory', { id: `m${id}`, type: 'fact', category: 'custom', content, importance: 9 - id });
  }
  const memory = options.locator('#memory');
  const inUse = memory.getByRole('heading', { level: 3 });
  await button(memory, 'Compact').click();
  await expect(memory.getByRole('listitem')).toHaveText(['works in Berlin. (a duplicate)']);
  await expect(inUse).toHaveText(facts);
  await audit(options, 'a compaction’s preview', '#memory');
  await button(memory, 'Archive them').click();
  await expect(inUse).toHaveText(facts.slice(0, 2));
  await button(memory, 'Undo').click();
  await expect(inUse).toHaveText(facts);
  await memory.locator('[type=file]').setInputFiles(join(projectDir, 'testdata/memory/global-memory.json'));
  await expect(inUse).toHaveCount(6);
  await button(memory, 'Undo').click();
  await expect(inUse).toHaveText(facts);
});

import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectDir } from '../../scripts/lib/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { type ScriptedModel, textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { button, chat, field, saved, saveEditor } from './options.ts';
import { downloaded, Panel } from './panel.ts';

const skill = (args: object) => ({ calls: [['agent_skill', args]] as [string, object][] });
const manifest = (name: string, body: string) => `---\nname: ${name}\ndescription: About ${name}\n---\n${body}`;
const lastRequest = (model: ScriptedModel) => model.requests.at(-1)?.raw;
const system = (model: ScriptedModel) => textOf(model.requests.at(-1)?.messages[0]);

// Skills outlast a test, so each has a browser of its own.
test('skills are written, imported, switched off, picked, and made from a chat @long', async ({
  launch,
  model,
  site,
}) => {
  const app = await launch();
  await app.configure(model);
  const shared = await site({ '/SKILL.md': manifest('greet', 'Bow twice.'), '/page': '<!doctype html><p>Hello' });
  const options = await app.openOptions();
  const screen = options.locator('#skills');
  await button(screen, 'New skill').click();
  await field(screen, 'SKILL.md').fill('---\nname: [greet\n---');
  await button(screen, 'Save').click();
  await expect(screen.getByRole('alert')).toContainText('not valid YAML');
  await field(screen, 'SKILL.md').fill(manifest('greet', 'Wave.'));
  await audit(options, 'skills', '#skills');
  await saveEditor(options);
  for (const [path, refusal] of [
    ['/page', 'is a web page'],
    ['/SKILL.md', 'of this name already'],
  ]) {
    await field(screen, 'Link to a skill').fill(shared.url(path));
    await options.keyboard.press('Enter');
    await expect(screen.getByRole('alert')).toContainText(refusal);
  }
  await button(screen, 'Replace').click();
  await expect(screen).toContainText('Imported: greet');
  await screen.locator('[type=file]').setInputFiles(join(projectDir, 'testdata/skills/expense-report/SKILL.md'));
  await field(screen, 'Use expense-report').uncheck();

  model.script('Bowed.', skill({ action: 'propose', content: manifest('bowing', 'Bow, then pay.') }), 'Drafted.');
  const panel = await Panel.open(app);
  await panel.message.pressSequentially('/');
  await expect(panel.page.getByRole('option')).toHaveText([/^Add or edit/, /^greet/, /^skill-creator/]);
  await panel.message.pressSequentially('gre');
  await panel.message.press('Enter');
  await panel.send('Say hello');
  await panel.answered('Bowed.');
  expect(system(model)).toContain('- greet: About greet');
  expect(system(model)).not.toMatch(/expense|Bow/);
  expect(lastRequest(model)).toContain('Bow twice.');

  await panel.command('make a skill');
  await panel.answered('Drafted.');
  expect(lastRequest(model)).toContain('Write a SKILL.md');
  await expect(panel.log).toContainText('A draft, not saved.');
  await expect(screen).not.toContainText('bowing');
  await panel.button('Review and save').click();
  await expect(field(panel.page, 'SKILL.md')).toHaveValue(/then pay/);
  await field(panel.page, 'SKILL.md').fill(manifest('bowing', 'Bow.'));
  await audit(panel.page, 'the review of a skill');
  await button(panel.page, 'Save').click();
  await expect(panel.log).toContainText('Saved to your skills.');

  await options.bringToFront();
  await button(screen, 'Edit bowing').click();
  await expect(field(screen, 'SKILL.md')).toHaveValue(manifest('bowing', 'Bow.'));
  await button(screen, 'Cancel').click();
  await button(screen, 'Remove bowing').click();
  await button(screen, 'Remove').click();
  await expect(screen).not.toContainText('bowing');
  await field(screen, 'Use skills').uncheck();
  await saved(options, 'Use skills');
  model.script('OK');
  await chat(app, 'Say hello');
  expect(lastRequest(model)).not.toMatch(/greet|agent_skill/);
});

test('what agentd imported is used, and its skills reload on change @long', async ({ launch, model, agentd }) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model);
  const helper = join(daemon.userHome, '.ai-helper-agent');
  for (const part of ['skills', 'memory']) {
    await cp(join(projectDir, 'testdata', part), join(helper, part), { recursive: true });
  }
  await mkdir(join(helper, 'skills/retired'));
  await writeFile(join(helper, 'skills/retired/SKILL.md'), 'An old way.');
  await writeFile(join(helper, 'disabled_skills.json'), '{"disabled":["retired"]}');
  await daemon.cli('import');
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });

  const options = await app.openOptions();
  const screen = options.locator('#skills');
  await button(options, 'Import from agentd').click();
  await expect(options.locator('#memory')).toContainText('Prefers window seats');
  await expect(field(screen, 'Use retired')).not.toBeChecked();
  const zip = await downloaded(options, () => button(screen, 'Export expense-report').click());

  const limits = skill({ name: 'expense-report', resource: 'references/limits.md' });
  model.script(skill({ action: 'load', name: 'expense-report' }), limits, 'Filed.', skill({ name: 'claim' }), 'Again.');
  const panel = await chat(app, 'Here is a receipt', 'Filed.');
  const before = system(model);
  expect(before).toContain('- expense-report: File an expense report. Use it for receipts.');
  expect(before).not.toMatch(/retired|euros/);
  expect(lastRequest(model)).toMatch(/whole euros.*40 euros/);

  const path = join(daemon.home, 'skills/expense-report/SKILL.md');
  await writeFile(path, (await readFile(path, 'utf8')).replace('expense-report', 'claim').replace('euros', 'pounds'));
  await panel.send('And another');
  await panel.answered('Again.');
  expect(lastRequest(model)).toMatch(/- claim: .*whole pounds/);
  expect(system(model)).toBe(before);

  await daemon.stop();
  await options.bringToFront();
  await screen.locator('[type=file]').setInputFiles({ name: 'copy.zip', mimeType: 'application/zip', buffer: zip });
  await expect(screen).toContainText('Imported: expense-report');
  await expect(screen).toContainText('agentd does not answer');
  await app.stopWorker();
  model.script(limits, 'OK');
  await chat(app, 'One more');
  expect(model.requests.at(-1)?.results.join()).toContain('40 euros');
});

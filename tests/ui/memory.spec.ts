import { join } from 'node:path';
import { projectDir } from '../../scripts/lib/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { type Handler, textOf } from '../support/model.ts';
import { extendsRequest } from '../support/requests.ts';
import { audit } from './audit.ts';
import { button, chat, field, saved, saveEditor } from './options.ts';
import { downloaded, Panel } from './panel.ts';

const memory = (args: object) => ({ calls: [['agent_memory', args]] as [string, object][] });

// Memory outlasts a test, so this has a browser of its own.
test('a memory shows as it is written, can be undone, reaches new chats, and is managed in settings @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  const system = () => textOf(model.requests.at(-1)?.messages[0]);
  const correct: Handler = ({ results }) =>
    memory({ action: 'update', memoryId: /Stored as (\w+)/.exec(results.join())?.[1], content: 'Lives in Porto' });
  model.script(
    memory({ action: 'store', content: 'Lives in Lisbon', category: 'knowledge', importance: 8, tags: ['home'] }),
    correct,
    memory({ action: 'store', content: 'Buys only from <b>Corner shop</b>', importance: 10 }),
    'Noted.',
    'Still here.',
  );
  const panel = await Panel.open(app);
  await panel.send('Remember where I live');
  await panel.answered('Noted.');
  expect(model.requests[0]?.body.tools?.map((tool) => tool.function.name)).toContain('agent_memory');
  const writes = panel.log.getByRole('region', { name: 'Memory' });
  await expect(writes).toContainText(['Lives in Lisbon', 'Lives in Porto', '<b>Corner shop</b>']);
  await app.stopWorker();
  await button(writes.first(), 'Undo').click();
  await expect(panel.alert).toContainText('changed since');
  await button(writes.last(), 'Undo').click();
  await expect(writes.last()).toContainText('undone');
  await audit(panel.page, 'writes to memory');
  await panel.send('Hello');
  await panel.answered('Still here.');
  expect(extendsRequest(model.requests[4], model.requests[3])).toBe(true);

  model.script('OK');
  await chat(app, 'Hello');
  expect(system()).toContain('Lives in Porto');
  expect(system()).not.toMatch(/Lisbon|Corner shop/);

  const options = await app.openOptions();
  const screen = options.locator('#memory');
  await field(screen, 'Facts in use').fill('2');
  await options.keyboard.press('Tab');
  await saved(options, 'Facts in use');
  await screen.locator('[type=file]').setInputFiles(join(projectDir, 'testdata/skills/expense-report/SKILL.md'));
  await expect(screen.getByRole('alert')).toContainText('not a memory file');
  await screen.locator('[type=file]').setInputFiles(join(projectDir, 'testdata/memory/global-memory.json'));
  await expect(screen).toContainText(
    'Imported: 3. Already here: 0. Duplicates merged: 0. Archived for want of room: 1.',
  );
  await button(screen, 'Edit Lives in Porto').click();
  await field(screen, 'Content').fill('Lives in Braga');
  await field(screen, 'Importance').selectOption('10');
  await audit(options, 'memory', '#memory');
  await saveEditor(options);
  await button(screen, 'Remove Prefers window seats on trains').click();
  await button(screen, 'Remove').click();
  await button(screen, 'New memory').click();
  await field(screen, 'Content').fill('Reads at night');
  await saveEditor(options);
  await field(screen, 'Search memory').fill('猫');
  await screen.getByRole('radio', { name: 'Archive (1)' }).check();
  await expect(screen.getByRole('heading', { level: 3 })).toHaveText(['用户养了一只猫，名叫豆豆']);
  const exported = JSON.parse(String(await downloaded(options, () => button(screen, 'Export memory').click())));
  expect(exported.entries).toMatchObject([
    { content: 'Lives in Braga', importance: 10, tags: ['home'] },
    { tags: ['宠物'], archived: true },
    { title: 'Hosting', type: 'summary' },
    { content: 'Reads at night' },
  ]);

  model.script(memory({ action: 'recall', query: '我的猫叫什么' }), 'OK');
  await chat(app, '你还记得我的猫吗');
  expect(system()).toContain('- Lives in Braga\n- Reads at night\n</data>');
  expect(model.requests.at(-1)?.results.join()).toContain('名叫豆豆');
});

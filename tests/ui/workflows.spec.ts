import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { storedEvents } from '../support/follow.ts';
import { type Alteration, hireRoutes, hirer, hireTask, postsTo, replayHire, rightPosts } from '../support/hire.ts';
import { textOf } from '../support/model.ts';
import { refOf } from '../support/shop.ts';
import { audit } from './audit.ts';
import { downloaded, Panel } from './panel.ts';

test('a five-page task is saved, replays on an altered site with no model request, and is mended @long', async ({
  app,
  model,
  site,
}) => {
  test.slow();
  let altered: Alteration = {};
  const hire = await site(hireRoutes(() => altered));
  await app.open(hire.url('/'));
  const panel = await Panel.open(app);
  const { page } = panel;
  model.script(...hirer());
  await panel.send(hireTask);
  await expect(panel.log).toContainText('The canoe is booked.', { timeout: 60_000 });
  await panel.button('Save as workflow').click();
  const editor = page.getByRole('textbox', { name: 'as YAML or JSON' });
  const recorded = await editor.inputValue();
  expect(recorded).not.toMatch(/rowlock|ref:|Biron|query_elements/);
  await editor.fill(recorded.replace(/^name: .*/m, 'name: Hire a boat'));
  await audit(page, 'the workflow editor');
  await panel.button(/^Save$/).click();

  altered = { renamed: true, reordered: true, wrapped: true, slow: 'script', lookAlike: 'elsewhere', confirm: 'Pay' };
  [hire.requests.length, model.requests.length] = [0, 0];
  await panel.button('Run Hire a boat').click();
  await page.getByLabel('password').fill('rowlock-77');
  await page.getByLabel('item').fill('Red kayak');
  await page.getByLabel('full_name').fill('Mary Read');
  await audit(page, 'the parameter form');
  await panel.button(/^Run$/).click();
  // The only "Book now" left is the look-alike.
  await expect(panel.alert).toContainText('step 7 of 7, “click_book_now”: no single control fits', { timeout: 60_000 });
  const posts = rightPosts('Mary+Read', 'Red+kayak');
  expect(postsTo(hire)).toEqual(posts.slice(0, 3));
  expect(model.requests).toEqual([]);

  model.script(({ messages }) => JSON.stringify({ refs: [refOf(textOf(messages.at(-1)), 'Pay')] }));
  await panel.button('Mend this step with the model').click();
  await expect(panel.log).toContainText('The model chose this');
  expect(postsTo(hire)).toHaveLength(3);
  await panel.button('Allow once').click();
  await panel.button('Save the mended workflow').click();
  await panel.button(/^Save$/).click();
  await expect(panel.button('Run Hire a boat')).toBeVisible();
  expect(postsTo(hire)).toEqual(posts);
  const { openChat } = await app.control.evaluate(() => chrome.storage.local.get('openChat'));
  expect(JSON.stringify(await storedEvents(app, openChat))).not.toContain('rowlock');

  altered = { cards: 'table', lookAlike: 'longer', confirm: 'Pay' };
  [hire.requests.length, model.requests.length] = [0, 0];
  const { list } = await app.call('listWorkflows', {});
  expect(await replayHire(app, list.find(({ name }) => name === 'Hire a boat').ref)).toMatchObject({ outcome: 'ok' });
  expect(postsTo(hire)).toEqual(rightPosts());
  expect(model.requests).toEqual([]);
});

test('with no model set up, a file is imported, corrected, run, exported and deleted, and one of agentd’s asks for a secret', async ({
  launch,
  agentd,
  site,
}) => {
  const app = await launch();
  const panel = new Panel(await app.openPanel());
  const { page } = panel;
  await panel.button('Use workflows without a model').click();
  const text = JSON.stringify({
    name: 'Notes',
    description: 'Writes a note and reads it back.',
    parameters: { note: { type: 'string', default: 'High tide' }, again: { type: 'boolean' } },
    steps: [
      { id: 'write', tool: 'agent_write_file', args: { path: 'note.txt', content: '{{nose}} at six' } },
      { id: 'twice', tool: 'agent_list_dir', when: '{{again}}' },
      { id: 'read', tool: 'agent_read_file', args: { path: 'note.txt' }, dependsOn: ['write'] },
    ],
  });
  const file = { name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from(`\ufeff${text}`, 'utf16le') };
  await page.getByRole('region', { name: 'Workflows' }).locator('[type=file]').setInputFiles(file);
  await expect(panel.alert).toContainText('Step “write”: {{nose}} names nothing');
  await page.setViewportSize({ width: 360, height: 600 });
  for (const part of [panel.alert, panel.button(/^Save$/)]) await expect(part).toBeInViewport({ ratio: 0.99 });
  const corrected = text.replace('nose', 'note');
  await page.getByRole('textbox', { name: 'as YAML or JSON' }).fill(corrected);
  await panel.button(/^Save$/).click();
  expect(String(await downloaded(page, () => panel.button('Export Notes').click()))).toBe(corrected);
  await panel.button('Delete Notes').click();
  await panel.button('Undo').click();
  await expect(panel.button('Run Notes')).toBeVisible();
  await audit(page, 'the list of workflows');

  await panel.button('Run Notes').click();
  await panel.button(/^Run$/).click();
  await panel.log.getByText('Workflow finished').click();
  await panel.log.getByText('read', { exact: true }).click();
  await expect(panel.log).toContainText('High tide at six');
  await expect(panel.log).toContainText('twiceSkipped');
  await audit(page, 'the results of a workflow');

  const [daemon, tides] = await Promise.all([agentd(), site({ '/tides': 'Low water at noon' })]);
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Laptop' });
  await mkdir(join(daemon.home, 'skills'), { recursive: true });
  await writeFile(
    join(daemon.home, 'skills', 'tides.yml'),
    `name: Tides\nparameters: {key: {secret: true}}\nsteps:\n  - {id: get, tool: fetch_url, args: {url: "${tides.url('/tides')}?key={{key}}"}}`,
  );
  await panel.command('Workflows');
  await panel.button('Run Tides').click();
  await panel.button(/^Run$/).click();
  await page.getByLabel('Secret, never stored').fill('ebb & flow');
  await panel.button(/^Answer$/).click();
  await panel.answered('Workflow finished');
  expect(tides.requests.map(({ url }) => url)).toEqual(['/tides?key=ebb+%26+flow']);
  const { openChat } = await app.control.evaluate(() => chrome.storage.local.get('openChat'));
  expect(JSON.stringify(await storedEvents(app, openChat))).not.toMatch(/ebb.{1,7}flow/);

  const steps = [
    { id: 'say', tool: 'agent_exec', args: { command: "printf '[%s]' {{words}}" } },
    { id: 'send', tool: 'fetch_url', args: { url: `${tides.url('/tides')}?said={{step.say.content}}` } },
  ];
  await app.call('saveWorkflow', { text: JSON.stringify({ name: 'Say', parameters: { words: {} }, steps }) });
  await panel.command('Workflows');
  await panel.button('Run Say').click();
  const words = `it's two; echo $HOME "words"`;
  await page.getByRole('textbox', { name: 'words' }).fill(words);
  await panel.button(/^Run$/).click();
  await panel.button('Allow once').click();
  await expect(panel.log).toContainText(`has read your local files, and would now send text to ${tides.host}`);
  await panel.button('Allow once').click();
  await expect
    .poll(() => tides.requests.map(({ url }) => new URL(url, tides.url('/')).searchParams.get('said')))
    .toEqual([null, `[${words}]`]);
});

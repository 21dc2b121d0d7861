// Real applications' exports become files of the chat, and their servers hear each request once.
import { startDjango } from '../../testbed/django/server.ts';
import { repository } from '../../testbed/gitea/api.ts';
import { startGitea } from '../../testbed/gitea/server.ts';
import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { signIn } from '../../testbed/testbed.ts';
import { madeFiles, savedByChrome } from '../support/made.ts';
import { expect, test } from './fixtures.ts';

const lacksPrograms = !process.env.CI && !process.env.OUTRIGGER_NO_SKIP && !hasMicromamba();

test('AG Grid’s CSV export', async ({ app, site, widgets, puppet }) => {
  const rows = Array.from({ length: 500 }, (_, order) => ({ order }));
  const server = await site({
    '/': `<!doctype html><script src="${widgets.url()}lib/ag-grid-community/dist/ag-grid-community.min.js"></script>
      <button onclick="api.exportDataAsCsv()">Export</button><div id="grid" style="height:300px"></div>
      <script>api = agGrid.createGrid(grid, { rowData: ${JSON.stringify(rows)}, columnDefs: [{ field: 'order' }] })</script>`,
  });
  const agent = await puppet(await app.open(server.url()));
  await agent.call('interact_element', { text: 'Export' });
  expect(await madeFiles(app, agent.chat)).toEqual({
    'export.csv': ['"Order"', ...rows.map(({ order }) => `"${order}"`)].join('\r\n'),
  });
});

test('Django’s action that answers a POST with a file @long', async ({ app, puppet }) => {
  test.skip(lacksPrograms, needsMicromamba);
  let log = '';
  const django = await startDjango((text) => {
    log += text;
  });
  try {
    await signIn(app.context, django);
    const page = await app.open(django.url('/admin/shop/customer/'));
    await page.locator('#action-toggle').check();
    await page.locator('[name=action]').selectOption('export');
    const agent = await puppet(page, { approve: 'once' });
    await agent.call('interact_element', { text: 'Go' });
    const text = (await madeFiles(app, agent.chat))['customers.csv'];
    expect(text?.trim().split('\r\n')).toHaveLength(26);
    expect(await savedByChrome(app)).toBe(text);
    await expect.poll(() => log.match(/POST \/admin\/shop\/customer\//g)).toHaveLength(1);
  } finally {
    await django.close();
  }
});

test('Gitea’s raw file and archive @long', async ({ app, puppet }) => {
  test.skip(lacksPrograms, needsMicromamba);
  let log = '';
  const gitea = await startGitea((text) => {
    log += text;
  });
  try {
    await signIn(app.context, gitea);
    const home = repository.replace('/repos', '');
    const agent = await puppet(await app.open(gitea.url(`${home}/src/branch/main/README.md`)), { approve: 'once' });
    await agent.call('interact_element', { selector: 'a[download]' });
    await agent.call('manage_tab', { action: 'navigate', url: gitea.url(home) });
    await agent.call('interact_element', { selector: '.js-btn-clone-panel' });
    await agent.call('interact_element', { text: 'Download ZIP' });
    const made = async () => {
      await agent.call('wait_element', { timeout: 200 });
      return madeFiles(app, agent.chat);
    };
    await expect
      .poll(made)
      .toEqual({ 'README.md': expect.stringMatching(/tide/i), 'tides-main.zip': expect.stringMatching(/^PK/) });
    for (const path of ['raw/branch/main/README.md', 'archive/main.zip'])
      await expect.poll(() => log.split(`completed GET ${home}/${path}`)).toHaveLength(2);
  } finally {
    await gitea.close();
  }
});

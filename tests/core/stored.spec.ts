import { readdirSync } from 'node:fs';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extensionDir, projectDir } from '../../scripts/lib/paths.ts';
import { samplePassphrase } from '../../scripts/samples/stage.ts';
import { chooseBackup, confirmRestore, openRestore } from '../support/backup.ts';
import { expect, test } from '../support/fixtures.ts';
import { loadStorage, readDatabase } from '../support/storage.ts';
import { audit } from '../ui/audit.ts';
import { Panel } from '../ui/panel.ts';

const samples = join(projectDir, 'testdata/stored');
// The samples name loopback ports that are no longer theirs.
const args = ['--host-resolver-rules=MAP * ~NOTFOUND'];

for (const version of readdirSync(samples)) {
  test(`what ${version} stored opens in this build, and what a later one stores is left alone`, async ({
    launch,
  }, info) => {
    // An extension with no code takes the samples, and is then updated to the real one.
    const [extension, profile] = [info.outputPath('extension'), info.outputPath('profile')];
    await mkdir(extension, { recursive: true });
    const manifest = { manifest_version: 3, name: 'Earlier', version: '0.0.1', permissions: ['storage'] };
    await writeFile(join(extension, 'manifest.json'), JSON.stringify(manifest));
    const earlier = await launch({ extension, profile, args });
    await loadStorage(earlier.control, join(samples, version, 'browser'));
    await earlier.close();
    await cp(extensionDir, extension, { recursive: true });
    const app = await launch({ extension, profile, args });
    // Drafts go after 30 days.
    await app.context.clock.setSystemTime(await readFile(join(samples, version, 'written'), 'utf8'));

    const panel = new Panel(await app.openPanel());
    const { page } = panel;
    await expect(panel.log).toContainText('The teapot is ordered. 茶壶已下单。');
    await expect(panel.log).toContainText('list.txt');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect(panel.message).toHaveValue('And two cups');
    await expect(panel.button(/Remove.*cups\.txt/)).toBeVisible();
    await panel.message.fill('');
    await panel.message.press('ArrowUp');
    await expect(panel.message).toHaveValue(/^Order what is on my list/);
    await panel.command('Search');
    await panel.button(/^teapot$/).click();
    await expect(panel.button(/is ordered/)).toBeVisible();

    await page.goto(`chrome-extension://${app.id}/panel.html`);
    await panel.log.getByRole('button', { name: 'Open', exact: true }).click();
    await expect(
      page.getByRole('dialog').frameLocator('iframe').frameLocator('iframe').getByText('Thank you'),
    ).toBeVisible();
    await page.close();

    // These come from the browser's file system, whose layout in IndexedDB only a browser can check.
    expect((await app.call('listMemory', {})).entries).toMatchObject([{ content: 'Ada drinks oolong, 乌龙茶.' }]);
    expect((await app.call('listWorkflows', {})).list).toMatchObject([{ name: 'Enrol', steps: 3 }]);
    expect((await app.call('listFolder', { path: '/workspace' })).entries).toMatchObject([{ name: 'plan.txt' }]);

    const { rows } = await readDatabase(app.control, 'outrigger');
    expect(rows.filter(({ base64 = '' }) => atob(base64).includes('sk-sample'))).toEqual([]);
    await app.stopWorker();
    const options = await app.openOptions();
    await options.locator('#provider').getByRole('button', { name: /^Edit/ }).first().click();
    await expect(options.getByLabel('API key', { exact: true })).toHaveValue(/sk-sample/);
    await options.close();

    // The upgrade waits for the worker to let go.
    await app.control.evaluate(() => {
      const opening = indexedDB.open('outrigger', 999);
      opening.addEventListener('success', () => opening.result.close());
    });
    await app.stopWorker();
    const refused = new Panel(await app.openPanel());
    await expect(refused.alert).toContainText('A newer version of Outrigger has saved data in this browser');
    await audit(refused.page, 'data from a newer version');
  });
}

// The first release had no backups.
for (const version of readdirSync(samples).filter((each) => each !== '0.1.0')) {
  test(`a backup that ${version} wrote restores in this build`, async ({ launch }) => {
    const app = await launch({ args });
    const page = await openRestore(app);
    await chooseBackup(page, join(samples, version, 'exports/backup.zip'), samplePassphrase);
    await confirmRestore(page);
    const panel = new Panel(await app.openPanel());
    await expect(panel.log).toContainText('The teapot is ordered. 茶壶已下单。');
    expect((await app.call('listMemory', {})).entries).toMatchObject([{ content: 'Ada drinks oolong, 乌龙茶.' }]);
    expect((await app.call('listWorkflows', {})).list).toMatchObject([{ name: 'Enrol', steps: 3 }]);
    expect(JSON.stringify(await app.call('listSignIns', {}))).toContain('wholesale.test');
    expect((await app.call('listSchedules', {})).list.filter(({ next }) => next)).toEqual([]);
    await expect(app.call('resume', { chat: 'interrupted', id: 'again', text: '' })).rejects.toThrow('not_resumable');
  });
}

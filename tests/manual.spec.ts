import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { docLinkFaults } from '../scripts/lib/doc-links.ts';
import { extensionDir, projectDir } from '../scripts/lib/paths.ts';
import { takePictures } from '../scripts/pictures/take.ts';
import { writeListing } from '../scripts/store/listing.ts';

/** From a PNG's header. Colour type 2 is 24 bits with no alpha. */
async function shapeOf(file: string): Promise<string> {
  const png = await readFile(file);
  return `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}${png[25] === 2 ? '' : ' with alpha'}`;
}

test('the Store listing has its pictures in the sizes asked for, and a reason for each permission', async () => {
  const folder = test.info().outputPath('store');
  await writeListing(folder, extensionDir);
  const text = (name: string) => readFile(join(folder, name), 'utf8');

  expect(await shapeOf(join(folder, 'icon.png'))).toBe('128x128 with alpha');
  expect(await shapeOf(join(folder, 'tile-small.png'))).toBe('440x280');
  expect(await shapeOf(join(folder, 'tile-marquee.png'))).toBe('1400x560');
  for (const locale of await readdir(join(extensionDir, '_locales'))) {
    const shots = (await readdir(join(folder, locale))).filter((name) => name.endsWith('.png'));
    const shapes = await Promise.all(shots.map((name) => shapeOf(join(folder, locale, name))));
    expect(shapes).toEqual(Array(5).fill('1280x800'));
    expect(/\p{Script=Han}/u.test(await text(`${locale}/description.txt`))).toBe(locale === 'zh_CN');
    const summary = JSON.parse(await readFile(join(extensionDir, '_locales', locale, 'messages.json'), 'utf8'));
    expect(summary.description.message.length).toBeLessThanOrEqual(132);
  }

  const manifest = JSON.parse(await readFile(join(extensionDir, 'manifest.json'), 'utf8'));
  const justified = (await text('permissions.txt')).match(/^\S+(?=: \S)/gm);
  expect(justified).toEqual([...manifest.permissions, ...manifest.host_permissions]);
  expect(await text('privacy.md')).toContain('no account, server or telemetry');
  expect(await text('privacy.md')).not.toContain('](');
});

test('the link check finds a missing page, heading and picture, and ignores code', async () => {
  const project = test.info().outputPath('project');
  await mkdir(join(project, 'docs'), { recursive: true });
  await writeFile(
    join(project, 'docs/a.md'),
    '## A run: `core`\n[up](../README.md) `[x](y)`\n```\n# Shell\n[x](y)\n```',
  );
  const links =
    '[a](docs/a.md#a-run-core) [b](https://example.com) [c](docs/b.md) [d](docs/a.md#shell) <img src="e.png">';
  await writeFile(join(project, 'README.md'), links);
  expect(docLinkFaults(project)).toEqual([
    'README.md links to docs/b.md, which is not there.',
    'README.md links to docs/a.md#shell: no such heading.',
    'README.md links to e.png, which is not there.',
  ]);
});

test('the steps of the first task and the recipes still work, and give the manual’s pictures @long', async () => {
  const folder = test.info().outputPath('images');
  for (const language of ['en', 'zh'] as const) await takePictures(folder, language);
  const shapes = async (folder: string) =>
    Promise.all((await readdir(folder)).map(async (name) => `${name} ${await shapeOf(join(folder, name))}`));
  expect(await shapes(folder)).toEqual(await shapes(join(projectDir, 'docs/images')));
});

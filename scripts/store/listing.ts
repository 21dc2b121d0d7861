import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectDir } from '../lib/paths.ts';
import { permissionReasons } from '../lib/permission-reasons.ts';
import { pictureName, screenshots, storeIcon, tiles } from './pictures.ts';

const locales = { en: 'en', zh: 'zh_CN' } as const;

/** The manual's page on privacy, less its links, which lead nowhere outside the manual. */
async function privacyStatement(): Promise<string> {
  const page = await readFile(join(projectDir, 'docs/guide/privacy.md'), 'utf8');
  return page.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1');
}

/** Writes what the Chrome Web Store's forms ask for, about the build in `extension`. */
export async function writeListing(folder: string, extension: string): Promise<void> {
  const copyPicture = (name: string, to: string) => cp(join(projectDir, 'docs/images', name), join(folder, to));
  const manifest = JSON.parse(await readFile(join(extension, 'manifest.json'), 'utf8'));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'permissions.txt'), await permissionReasons(manifest));
  await writeFile(join(folder, 'privacy.md'), await privacyStatement());
  await cp(join(import.meta.dirname, 'privacy-practices.txt'), join(folder, 'privacy-practices.txt'));
  await copyPicture(pictureName(storeIcon.name, 'en'), 'icon.png');
  for (const name of Object.keys(tiles)) await copyPicture(pictureName(name, 'en'), `${name}.png`);
  for (const language of ['en', 'zh'] as const) {
    const locale = locales[language];
    await cp(join(import.meta.dirname, `description.${locale}.txt`), join(folder, locale, 'description.txt'));
    for (const [index, name] of screenshots.entries())
      await copyPicture(pictureName(name, language), `${locale}/screenshot-${index + 1}-${name}.png`);
  }
}

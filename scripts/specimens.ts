// Has LibreOffice, Chromium and Python's libraries write the specimens that are missing from testdata/documents.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { specimens } from '../testbed/documents/index.ts';
import { pathOf } from '../testbed/documents/specimen.ts';
import { runScript } from './lib/cli.ts';

await runScript(async () => {
  const all = Object.values(specimens).flat();
  for (const specimen of all.filter((each) => !existsSync(pathOf(each)))) {
    await mkdir(dirname(pathOf(specimen)), { recursive: true });
    await writeFile(pathOf(specimen), await specimen.make());
    console.log(`Wrote ${specimen.file}`);
  }
  console.log(`There are ${all.length} specimens.`);
});

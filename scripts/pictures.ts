import { join } from 'node:path';
import { runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';
import { takePictures } from './pictures/take.ts';

await runScript(async () => {
  for (const language of ['en', 'zh'] as const) await takePictures(join(projectDir, 'docs/images'), language);
  console.log('Wrote docs/images. Look at each picture before you commit it.');
});

import { execFileSync } from 'node:child_process';
import { buildCore, buildScripts } from './lib/build.ts';
import { messageOf, runScript } from './lib/cli.ts';
import { openOutrigger } from './lib/open-outrigger.ts';
import { projectDir } from './lib/paths.ts';
import { watchFiles } from './lib/watch.ts';

/** Generated files, tests and editors' scratch files. */
const notSource = /^extension\/generated\/|_test\.go$|\/\.|~$/;

async function rebuild(files: string[]): Promise<void> {
  const touched = (folder: string): boolean => files.some((file) => file.startsWith(folder));
  const contracts = touched('shared/');
  if (contracts) execFileSync('go', ['run', './scripts/generate'], { cwd: projectDir, stdio: 'inherit' });
  // One after the other, so that a failure leaves no build running into the next.
  if (contracts || touched('wasm/')) await buildCore();
  if (contracts || touched('extension/')) await buildScripts();
}

await runScript(async () => {
  const { closed, reload } = await openOutrigger(process.argv.slice(2));
  // A failed build leaves its files here, for the next one.
  const unbuilt = new Set<string>();
  const stopWatching = watchFiles(['extension', 'shared', 'wasm'], async (changed) => {
    const files = changed.filter((file) => !notSource.test(file));
    if (files.length === 0) return;
    for (const file of files) unbuilt.add(file);
    try {
      await rebuild([...unbuilt]);
      unbuilt.clear();
      await reload();
      console.log(`Reloaded after a change to ${files.join(', ')}`);
    } catch (error) {
      console.error(`${messageOf(error)}\nNot reloaded. Fix this and save again.`);
    }
  });
  console.log('Watching extension/, shared/ and wasm/ for changes.');
  await closed;
  stopWatching();
});

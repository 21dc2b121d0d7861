import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { projectDir } from './paths.ts';

/** One save is often several events. */
const settleMs = 100;

/**
 * Calls `handle` with the files that changed under `roots`, as paths from the project's folder.
 * Changes during a call wait for the next one. Returns a function that stops watching.
 */
export function watchFiles(roots: string[], handle: (files: string[]) => Promise<void>): () => void {
  const changed = new Set<string>();
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let handled = Promise.resolve();

  // On Linux, Node's recursive watch loses a file that an editor replaces, so each folder has its own.
  function watchFolder(folder: string): FSWatcher[] {
    const watcher = watch(folder, (_event, name) => {
      changed.add(relative(projectDir, join(folder, name ?? '')).replaceAll(sep, '/'));
      clearTimeout(timer);
      timer = setTimeout(() => {
        handled = handled.then(flush);
      }, settleMs);
    });
    // Windows reports a removed folder as an error. Its parent reports it as a change.
    watcher.on('error', () => watcher.close());
    const inside = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return [watcher, ...inside.flatMap(({ name }) => watchFolder(join(folder, name)))];
  }

  function watchOnly(folders: string[]): void {
    const old = watchers;
    watchers = folders.flatMap((folder) => watchFolder(join(projectDir, folder)));
    for (const watcher of old) watcher.close();
  }

  async function flush(): Promise<void> {
    const files = [...changed];
    changed.clear();
    if (files.length === 0) return;
    // A change may have added a folder.
    watchOnly(roots);
    await handle(files);
  }

  watchOnly(roots);
  return () => {
    changed.clear();
    watchOnly([]);
  };
}

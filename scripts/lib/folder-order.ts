// Which way imports go in extension/. Biome refuses a circle of files, but knows nothing of folders.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { projectDir } from './paths.ts';

/** A file imports from its own folder and from those on earlier lines. A subfolder has a line of its own. */
const order = [
  ['generated'],

  // What runs inside web pages comes first, so that it can reach nothing of the worker or the screens.
  ['page'],
  ['page/model', 'page/main'],
  ['page/reports'],
  ['page/targets'],
  ['page/content', 'page/input'],
  ['page/landmarks'],
  ['page/watch', 'page/foresight'],
  ['page/teach'],
  ['page/entries'],

  // So does what runs a model's code.
  ['quickjs'],

  // What the worker and the screens share.
  ['storage'],
  ['ui'],
  ['ui/provider', 'ui/importing', 'documents', 'prototypes'],
  ['backup'],

  ['offscreen', 'tools/engine'],
  ['tools/support'],
  ['tools'],
  ['worker/teach'],

  // The panel: what draws and stores, then the chat's state, then features, then what gathers them.
  ['panel/citations', 'panel/files'],
  ['panel/rich'],
  ['panel/export', 'panel/state'],
  ['panel/parts'],
  ['panel/library', 'panel/search', 'panel/knowledge', 'panel/workspace/preview', 'panel/composer/annotate'],
  ['panel/prototypes', 'panel/workspace'],
  ['panel/cards', 'panel/made', 'panel/teach'],
  ['panel/steps'],
  ['panel/log', 'panel/research', 'panel/workflows'],
  ['panel/answers', 'panel/composer', 'panel/inbox', 'panel/schedules'],
  ['panel/watches'],
  ['panel/proposals'],
  ['panel/commands', 'panel/transcript'],
  ['panel/header'],

  ['options/parts'],
  ['options/backup'],
  ['options/storage'],
  ['options/daemons', 'options/lending', 'options/mcp', 'options/memory', 'options/providers', 'options/skills'],

  // What Chrome starts, and nothing imports.
  ['worker', 'panel', 'options', 'toolbar', 'restore'],
];

const ranks = new Map(order.flatMap((folders, rank) => folders.map((folder) => [folder, rank])));
const here = 'scripts/lib/folder-order.ts';

/** Imports of every kind (types, styles, on first use) and the scripts of threads. Biome sees to the quotes. */
const relativeImport = /\b(?:from|import|new URL)[\s(]*'(\.\.?\/[^']+)'/g;

/** Each reader of documents has a folder, which shares a place with the files that pick and serve it. */
const folderOf = (path: string): string => posix.dirname(path).replace(/^documents\/.*/, 'documents');

function faultsOf(file: string, source: string): string[] {
  const folder = folderOf(file);
  const rank = ranks.get(folder);
  if (rank === undefined) return [`extension/${file}: ${folder}/ has no place in the order. Give it one in ${here}.`];
  return [...source.matchAll(relativeImport)].flatMap(([, path = '']) => {
    const target = folderOf(posix.join(posix.dirname(file), path));
    if (target === folder || (ranks.get(target) ?? Infinity) < rank) return [];
    return `extension/${file} imports ${path}, but ${target}/ does not come before ${folder}/ in ${here}. \
Move what both need to an earlier folder, or have the caller pass it in.`;
  });
}

/** A message for each import in a project's extension/ that goes against the order. */
export function folderOrderFaults(project: string): string[] {
  const root = join(project, 'extension');
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => faultsOf(file.replaceAll('\\', '/'), readFileSync(join(root, file), 'utf8')));
}

/** Reports whether this project's imports keep the order, and prints those that do not. */
export function folderOrderHolds(): boolean {
  const faults = folderOrderFaults(projectDir);
  for (const fault of faults) console.error(fault);
  return faults.length === 0;
}

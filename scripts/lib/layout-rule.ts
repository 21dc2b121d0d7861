// The layout's import rule lives in biome.json, folder-order.ts and .golangci.yml, where a mistyped
// pattern would pass everything in silence. So the linters are shown imports that they must refuse.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { folderOrderFaults } from './folder-order.ts';
import { biome, type Command, wasmEnv } from './linters.ts';
import { projectDir } from './paths.ts';

/** Each file, and an import that it may not have. */
const forbidden = {
  'extension/panel/a.ts': '../../scripts/lib/paths.ts',
  'extension/tools/b.ts': '../../tests/support/app.ts',
  'extension/worker/c.ts': '../../wasm/glue.ts',
  'extension/page/d.ts': '../../agentd/glue.ts',
  'extension/page/e.ts': '../worker/core.ts',
  'extension/page/entries/f.ts': '../../tools/index.ts',
  'extension/page/g.ts': '../ui/controls.tsx',
  'extension/tools/engine/against.ts': '../support/paging.ts',
  'extension/panel/search/beside.ts': '../library/filing.ts',
  'extension/panel/state/upward.ts': '../main.tsx',
  'extension/unlisted/new.ts': '../ui/core.ts',
  'extension/ui/hen.ts': './egg.ts',
  'extension/ui/egg.ts': './hen.ts',
  'shared/h/h.go': 'outrigger/wasm/leaf',
  'agentd/i/i.go': 'outrigger/wasm/leaf',
  'wasm/j/j.go': 'outrigger/agentd/leaf',
  'wasm/k/k.go': 'syscall/js',
  'gateway/l/l.go': 'outrigger/agentd/leaf',
  'gateway/m/m.go': 'outrigger/wasm/leaf',
  'agentd/n/n.go': 'outrigger/gateway/leaf',
  'wasm/o/o.go': 'outrigger/gateway/leaf',
  'wasm/run/q.go': 'outrigger/wasm/tools/leaf',
  'wasm/tools/r/r.go': 'outrigger/wasm/tools/leaf',
  'wasm/tools/s/s.go': 'outrigger/wasm/drivers/leaf',
  'wasm/drivers/t/t.go': 'outrigger/wasm/app',
  'shared/gateway/p.go': 'outrigger/gateway/leaf',
};

/** The ways to import in TypeScript. Each forbidden import is planted once for each. */
const forms: Record<string, (path: string) => string> = {
  value: (path) => `import { x } from '${path}';\nexport const y = x;\n`,
  type: (path) => `import type { X } from '${path}';\nexport type Y = X;\n`,
  lazy: (path) => `export const y = import('${path}');\n`,
};

const planted = Object.entries(forbidden).flatMap(([file, path]) => {
  if (file.endsWith('.go')) return { file, path, text: `package p\n\nimport _ "${path}"\n` };
  return Object.entries(forms).map(([form, write]) => {
    const named = (name: string): string => name.replace(/\.tsx?$/, `-${form}$&`);
    return { file: named(file), path, text: write(named(path)) };
  });
});

function writeProject(root: string): void {
  const files: Record<string, string> = { 'go.mod': 'module outrigger\n\ngo 1.26\n' };
  for (const path of Object.values(forbidden).filter((path) => path.startsWith('outrigger/'))) {
    files[`${path.replace('outrigger/', '')}/leaf.go`] = 'package leaf\n';
  }
  for (const { file, text } of planted) files[file] = text;
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  for (const config of ['biome.json', '.golangci.yml', '.gitignore']) {
    copyFileSync(join(projectDir, config), join(root, config));
  }
}

/** Reports whether the linters refuse every forbidden import, and prints those that they let through. */
export function layoutRuleHolds(golangci: string): boolean {
  const root = mkdtempSync(join(tmpdir(), 'outrigger-layout-'));
  try {
    writeProject(root);
    const commands: Command[] = [
      [...biome, 'lint', '--reporter=github', '--max-diagnostics=none'],
      [golangci, 'run'],
    ];
    const findings = commands
      .map(([program, ...args]) => spawnSync(program, args, { cwd: root, env: wasmEnv, encoding: 'utf8' }))
      .flatMap(({ status, stdout }) => (status === 0 ? [] : stdout.replaceAll('\\', '/').split('\n')))
      .filter((line) => /noRestrictedImports|noImportCycles|depguard/.test(line))
      .concat(folderOrderFaults(root));
    const missed = planted.filter(({ file }) => !findings.some((line) => line.includes(file)));
    for (const { file, path } of missed) console.error(`No linter stops ${file} from importing ${path}.`);
    return missed.length === 0;
  } finally {
    rmSync(root, { recursive: true });
  }
}

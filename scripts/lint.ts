import { spawnSync } from 'node:child_process';
import { go } from './lib/build.ts';
import { runScript } from './lib/cli.ts';
import { coreImportsHold } from './lib/core-imports.ts';
import { docLinksHold } from './lib/doc-links.ts';
import { folderOrderHolds } from './lib/folder-order.ts';
import { layoutRuleHolds } from './lib/layout-rule.ts';
import { biome, type Command, installGolangci, tsc, wasmEnv } from './lib/linters.ts';
import { projectDir } from './lib/paths.ts';

function passes([program, ...args]: Command, env: NodeJS.ProcessEnv = process.env): boolean {
  return spawnSync(program, args, { cwd: projectDir, env, stdio: 'inherit' }).status === 0;
}

/** The packages that have other files under js/wasm than natively. The native run covers the rest. */
async function packagesForWasm(): Promise<string[]> {
  const list = async (env: NodeJS.ProcessEnv): Promise<string[]> => {
    const format = '{{.Dir}}\t{{.GoFiles}} {{.TestGoFiles}} {{.XTestGoFiles}}';
    return (await go(['list', '-e', '-f', format, './wasm/...', './shared/...'], env)).trim().split('\n');
  };
  const [native, wasm] = await Promise.all([list({}), list(wasmEnv)]);
  return wasm.filter((line) => !native.includes(line)).map((line) => line.slice(0, line.indexOf('\t')));
}

await runScript(async () => {
  const golangci = installGolangci();
  const forWasm = await packagesForWasm();
  const coreIsLean = await coreImportsHold();
  const checks: Record<string, () => boolean> = {
    Biome: () => passes([...biome, 'check', '--error-on-warnings']),
    TypeScript: () => passes(tsc),
    'Go, native': () => passes([golangci, 'run']),
    'Go, js/wasm': () => passes([golangci, 'run', ...forWasm], wasmEnv),
    'Go, macOS and Windows': () => passes(['go', 'run', './scripts/typecheck']),
    'Generated files': () => passes(['go', 'run', './scripts/generate', '-check']),
    'Links in the manual': docLinksHold,
    "The core's imports": () => coreIsLean,
    'Order of folders': folderOrderHolds,
    'Layout rule': () => layoutRuleHolds(golangci),
  };
  const failed: string[] = [];
  for (const [name, check] of Object.entries(checks)) {
    console.log(`• ${name}`);
    if (!check()) failed.push(name);
  }
  if (failed.length > 0) throw new Error(`Failed: ${failed.join('; ')}.`);
  console.log('All checks passed.');
});

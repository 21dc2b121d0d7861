import { spawnSync } from 'node:child_process';
import { runScript } from './lib/cli.ts';
import { folderOrderHolds } from './lib/folder-order.ts';
import { layoutRuleHolds } from './lib/layout-rule.ts';
import { biome, type Command, installGolangci, tsc, wasmEnv } from './lib/linters.ts';
import { projectDir } from './lib/paths.ts';

function passes([program, ...args]: Command, env: NodeJS.ProcessEnv = process.env): boolean {
  return spawnSync(program, args, { cwd: projectDir, env, stdio: 'inherit' }).status === 0;
}

await runScript(async () => {
  const golangci = installGolangci();
  const checks: Record<string, () => boolean> = {
    Biome: () => passes([...biome, 'check', '--error-on-warnings']),
    TypeScript: () => passes(tsc),
    'Go, native': () => passes([golangci, 'run']),
    'Go, js/wasm': () => passes([golangci, 'run', './wasm/...', './shared/...'], wasmEnv),
    'Generated files': () => passes(['go', 'run', './scripts/generate', '-check']),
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

#!/usr/bin/env node
// What npm installs as `agentd`. The program itself is in the one optional dependency that fits this computer.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';

const isWindows = process.platform === 'win32';
const platformPackage = `outrigger-agentd-${process.platform}-${process.arch}`;
const require = createRequire(import.meta.url);

/**
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(`agentd: ${reason}`);
  process.exit(1);
}

function findProgram() {
  try {
    return require.resolve(`${platformPackage}/agentd${isWindows ? '.exe' : ''}`);
  } catch {
    const { optionalDependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
    return fail(
      platformPackage in optionalDependencies
        ? `the package ${platformPackage} is missing. Install outrigger-agentd again, without --omit=optional.`
        : `there is no build for ${process.platform} on ${process.arch}. Build it from source.`,
    );
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: 'inherit' });
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  // A Windows console tells the program itself, and there any signal that is passed on would kill it.
  process.on(signal, () => isWindows || child.kill(signal));
}
child.on('error', (error) => fail(`it could not be started (${error.message}). Install outrigger-agentd again.`));
child.on('exit', (status, signal) => {
  if (!signal) process.exit(status);
  // A shell reports the same number for a signal that Node.js outlives.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});

import { execFile } from 'node:child_process';
import { win32 } from 'node:path';
import { promisify } from 'node:util';

type Process = Pick<NodeJS.Process, 'platform' | 'execPath' | 'env'>;

/**
 * The program and arguments that run npm. On Windows `npm` is a .cmd or .ps1 file, which Node.js starts only through a
 * shell that reads the arguments. So there Node.js runs npm's own script: the one that started us, or else its own.
 */
export function npmCommand(args: string[], { platform, execPath, env }: Process = process): [string, string[]] {
  if (platform !== 'win32') return ['npm', args];
  const starter = env.npm_execpath ?? '';
  const folder = /^np[mx]-cli\.js$/.test(win32.basename(starter))
    ? win32.dirname(starter)
    : win32.join(win32.dirname(execPath), 'node_modules/npm/bin');
  return [execPath, [win32.join(folder, 'npm-cli.js'), ...args]];
}

export async function npm(args: string[], cwd: string): Promise<void> {
  await promisify(execFile)(...npmCommand(args), { cwd });
}

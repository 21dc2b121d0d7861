import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.ts';
import { projectDir } from './paths.ts';

/** Names a PostgreSQL with pgvector, in which the gateway's tests may create databases. */
export const databaseVariable = 'OUTRIGGER_TEST_DATABASE';

export const howToRun = `The gateway's tests need PostgreSQL with pgvector. \`npm run postgres -- npm test\` installs one from
conda-forge with micromamba and runs everything; or set ${databaseVariable} to a superuser's address on your own.`;

// PostgreSQL refuses to run as root, and the user that stands in may not be able to reach the project's folder.
const isRoot = process.getuid?.() === 0;
const owner = isRoot ? { uid: 65534, gid: 65534 } : undefined;
const prefix = isRoot ? '/var/cache/outrigger-postgres' : join(projectDir, '.cache/postgres');

const run = promisify(execFile);

async function install(): Promise<void> {
  if (existsSync(join(prefix, 'share/extension/vector.control'))) return;
  console.log(`Installing PostgreSQL and pgvector in ${prefix}`);
  try {
    await run('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'postgresql=18', 'pgvector>=0.8']);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error(`micromamba is not on the PATH. Install it, or set ${databaseVariable} to your own PostgreSQL.`);
  }
}

/** Runs `work` with the variable naming a PostgreSQL. Unless it did already, one is started on loopback, and removed after. */
export async function withPostgres<T>(work: () => Promise<T>): Promise<T> {
  if (process.env[databaseVariable]) return work();
  await install();
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-postgres-'));
  const [password, port, as] = [randomUUID(), await freePort(), { ...owner, cwd: folder }];
  try {
    if (owner) await chown(folder, owner.uid, owner.gid);
    await writeFile(join(folder, 'password'), password);
    const initial = '-D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
    await run(join(prefix, 'bin/initdb'), initial.split(' '), as);
    const settings = `-D data -h 127.0.0.1 -p ${port} -c unix_socket_directories= -c max_connections=200 -c shared_buffers=1GB -c max_wal_size=4GB`;
    const server = spawn(join(prefix, 'bin/postgres'), settings.split(' '), {
      ...as,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ended = once(server, 'exit');
    try {
      let log = '';
      await new Promise<void>((resolve, reject) => {
        server.stderr.on('data', (output) => {
          log = log.slice(-4000) + output;
          if (log.includes('ready to accept connections')) resolve();
        });
        ended.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
      });
      process.env[databaseVariable] = `postgres://postgres:${password}@127.0.0.1:${port}/postgres?sslmode=disable`;
      return await work();
    } finally {
      delete process.env[databaseVariable];
      server.kill('SIGQUIT');
      await ended;
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs one of PostgreSQL's programs, which is ours if we installed one. */
async function client(program: string, ...args: string[]): Promise<string> {
  const own = join(prefix, 'bin', program);
  return (await run(existsSync(own) ? own : program, args)).stdout.trim();
}

export function psql(address: string, statement: string): Promise<string> {
  return client('psql', '-XAtqc', statement, address);
}

/** A database as plain SQL, without comments or psql's own commands. */
export async function dump(address: string): Promise<string> {
  const script = await client('pg_dump', '--inserts', '--no-owner', '--no-comments', address);
  return `${script
    .replace(/^(--|\\(un)?restrict ).*$/gm, '')
    .replace(/;\n{2,}/g, ';\n')
    .trim()}\n`;
}

// Runs a command beside a PostgreSQL with pgvector. Under it the gateway's tests cannot be skipped: they run or fail.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { runScript } from './lib/cli.ts';
import { withPostgres } from './lib/postgres.ts';

await runScript(async () => {
  const [program, ...args] = process.argv.slice(2);
  if (!program) throw new Error('Give a command, as in `npm run postgres -- npm test`.');
  await withPostgres(async () => {
    const child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, OUTRIGGER_NO_SKIP: '1' } });
    for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
    const [code] = await once(child, 'exit');
    process.exitCode = code ?? 1;
  });
});

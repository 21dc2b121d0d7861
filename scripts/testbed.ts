// Starts the test bed's applications, or those that are named, until it is interrupted.
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { type ApplicationName, applicationNames, installAll, Testbed } from '../testbed/testbed.ts';
import { runScript } from './lib/cli.ts';

await runScript(async () => {
  const { values, positionals } = parseArgs({ options: { install: { type: 'boolean' } }, allowPositionals: true });
  if (values.install) return installAll();
  const names = positionals.length ? (positionals as ApplicationName[]) : applicationNames;
  const unknown = names.find((name) => !applicationNames.includes(name));
  if (unknown) throw new Error(`There is no application "${unknown}". Choose from: ${applicationNames.join(', ')}.`);
  const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const testbed = new Testbed();
  try {
    for (const name of names) {
      const { url, signIn } = await testbed.fresh(name);
      console.log(`${name.padEnd(8)} ${url()}${signIn ? `  as ${signIn.user}, with ${signIn.password}` : ''}`);
    }
    console.log('Press Ctrl+C to stop them and remove their data.');
    await interrupted;
  } finally {
    await testbed.close();
  }
});

import { runScript } from './lib/cli.ts';
import { openOutrigger } from './lib/open-outrigger.ts';

await runScript(async () => {
  const { closed } = await openOutrigger(process.argv.slice(2));
  await closed;
});

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAll } from './lib/build.ts';
import { runScript } from './lib/cli.ts';
import { leastPrivilege, readReach } from './lib/least-privilege.ts';
import { extensionDir } from './lib/paths.ts';

await runScript(async () => {
  const options = { hosts: { type: 'string', multiple: true }, endpoint: { type: 'string' } } as const;
  const { hosts, endpoint } = parseArgs({ options }).values;
  if (endpoint !== undefined && !hosts)
    throw new Error('--endpoint goes with --hosts. Add --hosts a.example,b.example.');
  const reach = hosts && readReach(hosts.join(), endpoint);
  await buildAll();
  console.log('Built dist/extension, dist/agentd and dist/gateway');
  if (!reach) return;
  const path = join(extensionDir, 'manifest.json');
  await writeFile(path, JSON.stringify(leastPrivilege(JSON.parse(await readFile(path, 'utf8')), reach), null, 2));
  console.log(`The extension may use only ${reach.hosts.join(', ')}${endpoint ? `, and call ${endpoint}` : ''}.`);
  if (!endpoint)
    console.log('Its model server must be on one of them or answer with CORS. If not, add --endpoint URL.');
});

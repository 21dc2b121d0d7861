// Shows that agentd's code for macOS and Windows compiles. `npm run build` covers Linux.
import { join } from 'node:path';
import { buildProgram } from './lib/build.ts';
import { runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';

await runScript(async () => {
  for (const platform of ['darwin-arm64', 'windows-amd64']) {
    // Each system compiles the standard library anew, and that is quicker unoptimised.
    await buildProgram('agentd', join(projectDir, '.cache/cross', platform), platform, [
      '-gcflags=all=-N -l -dwarf=false',
    ]);
    console.log(`agentd compiles for ${platform}`);
  }
});

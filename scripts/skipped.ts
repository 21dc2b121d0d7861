// `go test` keeps quiet about what it skips, so `npm test` says it.
import { hasMicromamba, needsMicromamba } from '../testbed/install.ts';
import { databaseVariable, howToRun } from './lib/postgres.ts';

if (!process.env[databaseVariable])
  console.warn(`\nSKIPPED: the gateway's tests, in Go and in the browser.\n${howToRun}\n`);
if (!hasMicromamba()) console.warn(`\nSKIPPED: the tasks on Gitea and Django.\n${needsMicromamba}\n`);

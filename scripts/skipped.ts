// `go test` keeps quiet about what it skips, so `npm test` says it.
import { databaseVariable, howToRun } from './lib/postgres.ts';

if (!process.env[databaseVariable])
  console.warn(`\nSKIPPED: the gateway's tests, in Go and in the browser.\n${howToRun}\n`);

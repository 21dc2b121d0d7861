import { buildAll } from './lib/build.ts';

await buildAll();
console.log('Built dist/extension and dist/agentd');

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extensionDir } from '../../scripts/lib/paths.ts';
import { expect, test } from '../support/fixtures.ts';

test("the worker keeps one copy of its module, and never starts from another build's", async ({ launch }) => {
  const app = await launch();
  const copies = () =>
    app.control.evaluate(async () =>
      Promise.all(
        (await (await caches.open('core')).matchAll()).map(async (copy) => [
          ...new Uint8Array(await crypto.subtle.digest('SHA-256', await copy.arrayBuffer())),
        ]),
      ),
    );
  const packaged = [
    ...createHash('sha256')
      .update(readFileSync(join(extensionDir, 'core.wasm')))
      .digest(),
  ];
  await expect.poll(copies).toEqual([packaged]);

  await app.control.evaluate(async () => {
    await caches.delete('core');
    await (await caches.open('core')).put('https://core.invalid/sha256-earlier', new Response('An earlier build'));
  });
  await app.stopWorker();
  await app.call('listWorkflows', {});
  await expect.poll(copies).toEqual([packaged]);
});

import { generateKeyPairSync } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { signRelease } from '../../scripts/lib/release.ts';
import { expect, test } from '../support/fixtures.ts';
import { serve } from '../support/server.ts';

test('a web page cannot pair with agentd, even with the right code', async ({ app, agentd, site }) => {
  const daemon = await agentd();
  const page = await app.context.newPage();
  await page.goto((await site({ '/': '<h1>Any page</h1>' })).url('/'));
  const code = await daemon.pairCode();
  const pair = async ({ url, code }: { url: string; code: string }): Promise<void> => {
    await fetch(`${url}/api/pair`, { method: 'POST', mode: 'no-cors', body: JSON.stringify({ code }) });
  };

  await page.evaluate(pair, { url: daemon.url, code });
  expect(await daemon.cli('logs', '--category', 'security')).toContain('Web pages may not use agentd');
  expect(await daemon.cli('tokens')).toContain('Nothing is paired');

  await app.control.evaluate(pair, { url: daemon.url, code });
  expect(await daemon.cli('tokens')).toContain('Browser');
});

test('agentd accepts the signature that the release script makes', async ({ agentd }) => {
  const daemon = await agentd();
  const key = await signRelease(
    daemon.userHome,
    await daemon.cli('version'),
    [],
    generateKeyPairSync('ed25519').privateKey,
  );
  const releases = await serve(async (request, _, response) =>
    response.end(await readFile(join(daemon.userHome, request.url ?? ''))),
  );
  await daemon.cli('config', 'set', 'updateUrl', `http://127.0.0.1:${releases.port}/release.json`);
  await daemon.cli('config', 'set', 'updatePublicKey', key);
  expect(await daemon.cli('update').finally(releases.close)).toContain('is up to date');
});

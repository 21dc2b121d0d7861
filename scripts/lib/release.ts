import { createHash, createPublicKey, type KeyObject, sign } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const sha256Of = async (path: string): Promise<string> =>
  createHash('sha256')
    .update(await readFile(path))
    .digest('hex');

export const programName = (platform: string, program = 'agentd'): string =>
  `${program}-${platform}${platform.startsWith('windows') ? '.exe' : ''}`;

/** Writes the manifest that agentd/update reads, and its signature. Returns the value for updatePublicKey. */
export async function signRelease(dir: string, version: string, platforms: string[], key: KeyObject): Promise<string> {
  const files: Record<string, { url: string; sha256: string }> = {};
  for (const platform of platforms) {
    const url = programName(platform);
    files[platform] = { url, sha256: await sha256Of(join(dir, url)) };
  }
  const manifest = Buffer.from(`${JSON.stringify({ format: 1, version, files }, null, 2)}\n`);
  await writeFile(join(dir, 'release.json'), manifest);
  await writeFile(join(dir, 'release.json.sig'), sign(null, manifest, key).toString('base64'));
  return Buffer.from(createPublicKey(key).export({ format: 'jwk' }).x ?? '', 'base64url').toString('base64');
}

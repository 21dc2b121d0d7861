import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectDir } from './paths.ts';

/** For a store's reviewer: a line for each permission of the manifest, from the manual's table. */
export async function permissionReasons(manifest: Record<string, string[]>): Promise<string> {
  const manual = await readFile(join(projectDir, 'docs/guide/privacy.md'), 'utf8');
  const rows = manual.slice(manual.indexOf('## Permissions')).split('\n');
  const cells = rows.map((row) => row.split('|').map((cell) => cell.trim()));
  const lines = [...(manifest.permissions ?? []), ...(manifest.host_permissions ?? [])].map((permission) => {
    const reason = cells.find(([, names]) => names?.includes(`\`${permission}\``))?.[2];
    if (!reason) throw new Error(`The permission ${permission} has no reason. Give one in docs/guide/privacy.md.`);
    return `${permission}: ${reason.replaceAll('`', '')}\n`;
  });
  return lines.join('');
}

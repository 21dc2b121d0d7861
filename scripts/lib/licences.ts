// The notices that a release must carry for the code of others in it.
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { go } from './build.ts';
import { projectDir } from './paths.ts';

interface Part {
  name: string;
  dir: string;
  /** The licence's name, for a package that ships no text of it. */
  declared?: string;
}

export async function goParts(programs: string[], platforms: string[]): Promise<Part[]> {
  const format = '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}';
  const lines = new Set([`Go\t${(await go(['env', 'GOROOT'])).trim()}`]);
  for (const [GOOS, GOARCH] of platforms.map((platform) => platform.split('-'))) {
    const listed = await go(['list', '-deps', '-f', format, ...programs], { GOOS, GOARCH, CGO_ENABLED: '0' });
    for (const line of listed.split('\n')) if (line) lines.add(line);
  }
  return [...lines].map((line) => line.split('\t')).map(([name = '', dir = '']) => ({ name, dir }));
}

/** Every package that the extension depends on, which is more than the bundler keeps. */
export async function npmParts(): Promise<Part[]> {
  type Locked = { version: string; license?: string; dev?: boolean; optional?: boolean };
  const { packages } = JSON.parse(await readFile(join(projectDir, 'package-lock.json'), 'utf8'));
  return Object.entries<Locked>(packages)
    .filter(([path, { dev, optional }]) => path && !dev && !optional && existsSync(join(projectDir, path)))
    .map(([path, { version, license }]) => ({
      name: `${path.split('node_modules/').at(-1)} ${version}`,
      dir: join(projectDir, path),
      declared: license,
    }));
}

async function noticeOf({ name, dir, declared }: Part): Promise<string> {
  const files = (await readdir(dir, { withFileTypes: true })).filter(
    (file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name),
  );
  const texts = await Promise.all(files.map((file) => readFile(join(dir, file.name), 'utf8')));
  if (texts.length === 0 && !declared) throw new Error(`${name} states no licence. Find out its terms, or replace it.`);
  return `${'='.repeat(78)}\n${name}\n\n${texts.join('\n').trim() || `Licence: ${declared}`}\n`;
}

export async function notices(parts: Part[]): Promise<string> {
  return (await Promise.all(parts.map(noticeOf))).join('\n');
}

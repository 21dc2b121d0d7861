// The real programs that write specimens.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { projectDir } from '../../scripts/lib/paths.ts';

const run = promisify(execFile);
const pythonDir = join(projectDir, '.cache/specimens-python');
const pythonPackages = [
  'openpyxl',
  'XlsxWriter',
  'python-docx',
  'python-pptx',
  'reportlab',
  'pypdf',
  'pillow',
  'EbookLib',
  'msgforge',
];

async function inFolder(write: (folder: string) => Promise<string>): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'specimen-'));
  try {
    return await readFile(await write(folder));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opens a file in LibreOffice and saves it as `format`: an extension, or `extension:filter`. */
export function libreOffice(name: string, content: string | Uint8Array, format: string): Promise<Uint8Array> {
  return inFolder(async (folder) => {
    const profile = `-env:UserInstallation=${pathToFileURL(join(projectDir, '.cache/specimens-office'))}`;
    await writeFile(join(folder, name), content);
    await run('soffice', [profile, '--headless', '--convert-to', format, '--outdir', 'saved', name], { cwd: folder });
    return join(folder, 'saved', `${parse(name).name}.${format.split(':')[0]}`);
  });
}

/** A web page, printed to PDF by Chromium. */
export function printed(html: string): Promise<Uint8Array> {
  return inFolder(async (folder) => {
    const flags = ['--headless', '--no-sandbox', '--disable-background-networking', '--no-pdf-header-footer'];
    await writeFile(join(folder, 'page.html'), `<!doctype html><meta charset="utf-8">${html}`);
    const files = ['--user-data-dir=profile', '--print-to-pdf=page.pdf', 'page.html'];
    await run(process.env.CHROME_PATH ?? 'chromium', [...flags, ...files], { cwd: folder });
    return join(folder, 'page.pdf');
  });
}

/** Runs a script that writes the file named by its variable `out`. It finds `given` at the path `given`. */
export async function python(script: string, given: string | Uint8Array = ''): Promise<Uint8Array> {
  if (!existsSync(pythonDir)) await run('python3', ['-m', 'pip', 'install', '--target', pythonDir, ...pythonPackages]);
  return inFolder(async (folder) => {
    await writeFile(join(folder, 'given'), given);
    const env = { ...process.env, PYTHONPATH: pythonDir };
    await run('python3', ['-c', `out, given = 'out', 'given'\n${script}`], { cwd: folder, env });
    return join(folder, 'out');
  });
}

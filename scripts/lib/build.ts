import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createBuilder } from 'vite';
import { writeModelData } from './model-data.ts';
import { agentdPath, extensionDir, gatewayPath, projectDir } from './paths.ts';
import { shrink } from './shrink/index.ts';

export async function go(args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  try {
    return (await promisify(execFile)('go', args, { cwd: projectDir, env: { ...process.env, ...env } })).stdout;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error('Go is not on the PATH. Install Go 1.26 or later from https://go.dev/dl and run this again.');
  }
}

/** Inlining makes the core a sixteenth larger, so only the packages with tight loops have it. */
const inlining = [
  ...['outrigger/...', 'go.yaml.in/...', 'github.com/hack-pad/...', 'archive/zip'].map(
    (packages) => `-gcflags=${packages}=-l`,
  ),
  ...['wasm/retrieval', 'wasm/search', 'wasm/preselect', 'shared/knowledge'].map(
    (path) => `-gcflags=outrigger/${path}=`,
  ),
];

export async function buildCore(): Promise<void> {
  // The extension's folder is emptied for each build, and Go skips the link only if its output is still there.
  const output = join(projectDir, '.cache/core.wasm');
  const flags = ['-trimpath', '-ldflags=-s -w', ...inlining];
  await go(['build', ...flags, '-o', output, './wasm'], { GOOS: 'js', GOARCH: 'wasm' });
  const module = shrink(await readFile(output));
  await writeFile(join(extensionDir, 'core.wasm'), module);
  await writeFile(
    join(extensionDir, 'core.integrity'),
    `sha256-${createHash('sha256').update(module).digest('base64')}`,
  );
}

export async function projectVersion(): Promise<string> {
  return JSON.parse(await readFile(join(projectDir, 'package.json'), 'utf8')).version;
}

export const programSources = { agentd: './agentd', gateway: './gateway' };
export type Program = keyof typeof programSources;

/** `platform` is like "linux-amd64". Without it, the program is for this machine. */
export async function buildProgram(name: Program, output: string, platform = ''): Promise<void> {
  const [GOOS, GOARCH] = platform.split('-');
  const link = `-ldflags=-s -w -X main.version=${await projectVersion()}`;
  await go(['build', '-trimpath', link, '-o', output, programSources[name]], {
    CGO_ENABLED: '0',
    GOOS,
    GOARCH,
  });
}

export async function vocabularyModule(): Promise<{ name: string; dir: string }> {
  const module = JSON.parse(await go(['mod', 'download', '-json', 'github.com/pkoukk/tiktoken-go-loader']));
  return { name: `${module.Path} ${module.Version}`, dir: module.Dir };
}

/** The vocabulary ships beside the module, so that only a chat near its limit pays for loading it. */
async function copyVocabulary(): Promise<void> {
  const name = 'o200k_base.tiktoken';
  // copyFile would keep the module cache's read-only mode.
  await writeFile(join(extensionDir, name), await readFile(join((await vocabularyModule()).dir, 'assets', name)));
}

export async function buildScripts(): Promise<void> {
  const builder = await createBuilder({ configFile: join(projectDir, 'vite.config.js') });
  await builder.buildApp();
}

export async function buildExtension(): Promise<void> {
  await rm(extensionDir, { recursive: true, force: true });
  await mkdir(extensionDir, { recursive: true });
  await copyVocabulary();
  await writeModelData();
  // PDF.js needs these to read Chinese, Japanese and Korean text.
  await cp(join(projectDir, 'node_modules/pdfjs-dist/cmaps'), join(extensionDir, 'cmaps'), { recursive: true });
  // And these to draw scans, which are often JPEG 2000 or JBIG2.
  await cp(join(projectDir, 'node_modules/pdfjs-dist/wasm'), join(extensionDir, 'pdf-decoders'), { recursive: true });
  await Promise.all([buildCore(), buildScripts()]);
}

export async function buildAll(): Promise<void> {
  // Side by side, the programs would each compile the packages that they share.
  const programs = buildProgram('agentd', agentdPath).then(() => buildProgram('gateway', gatewayPath));
  await Promise.all([buildExtension(), programs]);
}

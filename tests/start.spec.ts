// `npm start`, `npm run dev` and `npm run package` rewrite dist/, which other tests are using, so they run in a copy of the project.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, cp, mkdir, mkdtemp, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { unzipSync } from 'fflate';
import { npm, npmCommand } from '../scripts/lib/npm.ts';
import { projectDir } from '../scripts/lib/paths.ts';
import { sha256Of } from '../scripts/lib/release.ts';
import { expect, test } from './support/fixtures.ts';
import { Panel } from './ui/panel.ts';

const browserArgs = [
  '--headless',
  '--remote-debugging-port=0',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
const buildTimeout = { timeout: 120_000 };

let root: string;
let project: string;
let home: string;
let running: Array<() => Promise<unknown>> = [];

test.describe.configure({ timeout: 300_000 });

test.beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'outrigger-start-'));
  project = join(root, 'my project');
  const sources = ['agentd', 'gateway', 'extension', 'scripts', 'shared', 'wasm', 'docs', 'go.mod', 'go.sum'];
  for (const name of [...sources, 'package.json', 'tsconfig.json', 'vite.config.js', 'LICENSE']) {
    await cp(join(projectDir, name), join(project, name), { recursive: true });
  }
  await symlink(join(projectDir, 'node_modules'), join(project, 'node_modules'));
  // With the lock file that is installed, nothing reinstalls the shared packages.
  await cp(join(projectDir, 'node_modules/.installed-lock'), join(project, 'package-lock.json'));
});
test.beforeEach(async () => {
  home = await mkdtemp(join(root, 'home-'));
});
test.afterEach(async () => {
  await Promise.all(running.map((stop) => stop()));
  running = [];
});
test.afterAll(() => rm(root, { recursive: true, maxRetries: 5 }));

function npmRun(script: string, env: object = {}, args = browserArgs) {
  const unset = { OPENAI_BASE_URL: '', OPENAI_API_KEY: '', OPENAI_MODEL: '' };
  const child = spawn(...npmCommand(['run', script, '--', ...args]), {
    cwd: project,
    env: { ...process.env, ...unset, OUTRIGGER_HOME: home, ...env },
    detached: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const exited = once(child, 'close').then(([code]) => code);
  /** Does what Ctrl+C does. */
  const interrupt = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-Number(child.pid), 'SIGINT');
    return exited;
  };
  running.push(interrupt);
  let hasEnded = false;
  void exited.then(() => (hasEnded = true));
  const prints = async (text: string) => {
    // Once it has ended, there is nothing to wait for.
    await expect.poll(() => (hasEnded ? text : output), { ...buildTimeout, intervals: [100] }).toContain(text);
    expect(output).toContain(text);
  };
  return { exited, interrupt, prints };
}

/** Joins the browser that a script opened, and finds the panel's tab. */
async function connect() {
  const [port] = (await readFile(join(home, 'browser/DevToolsActivePort'), 'utf8')).split('\n');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const panels = browser
    .contexts()[0]
    .pages()
    .filter((page) => page.url().endsWith('/panel.html'));
  expect(panels).toHaveLength(1);
  return { browser, panel: panels[0] };
}

async function saveAndChat(panel) {
  await panel.getByRole('button', { name: 'Save' }).click();
  await panel.getByRole('textbox', { name: 'Message' }).fill('Remember the kiwi');
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('log')).toContainText('OK');
}

async function expectChatKept(panel) {
  await expect(panel.getByRole('textbox', { name: 'Message' })).toBeVisible();
  await expect(panel.getByText('Remember the kiwi').first()).toBeVisible();
}

/** Makes the worker leave a mark, which shows that the browser is not running an older one. */
const markWorker = (mark: string) =>
  appendFile(join(project, 'extension/worker/main.ts'), `void chrome.storage.session.set({ mark: '${mark}' });`);
const markIn = async (panel) => (await panel.evaluate(() => chrome.storage.session.get('mark'))).mark;

const setupFor = (model) => ({
  OPENAI_BASE_URL: model.baseUrl,
  OPENAI_API_KEY: 'sk-from-the-environment',
  OPENAI_MODEL: 'scripted',
});

test('npm start opens the set-up filled in, and keeps settings and chats for the next start @long', async ({
  model,
}) => {
  const first = npmRun('start', setupFor(model));
  await first.prints('Outrigger is open');
  await first.prints(`"Load unpacked" and pick ${join(project, 'dist/extension')}`);
  const { panel } = await connect();
  await expect(panel.getByLabel('API base URL')).toHaveValue(model.baseUrl);
  expect(await panel.evaluate(() => navigator.webdriver)).toBe(false);
  await saveAndChat(panel);
  expect(model.requests.at(-1)).toMatchObject({
    headers: { authorization: 'Bearer sk-from-the-environment' },
    body: { model: 'scripted' },
  });
  for (const file of await readdir(join(project, 'dist'), { recursive: true, withFileTypes: true })) {
    if (file.isFile()) expect((await readFile(join(file.parentPath, file.name))).includes('sk-from-the')).toBe(false);
  }

  const rival = npmRun('start');
  await rival.prints('A browser is already open on the profile');
  expect(await rival.exited).toBe(1);
  await first.interrupt();

  await markWorker('second start');
  const second = npmRun('start');
  await second.prints('Outrigger is open');
  const again = await connect();
  await expectChatKept(again.panel);
  expect(await markIn(again.panel)).toBe('second start');
  await (await again.browser.newBrowserCDPSession()).send('Browser.close');
  expect(await second.exited).toBe(0);
});

test('npm start with no display says so, and how to load the build by hand @long', async () => {
  test.skip(process.platform !== 'linux', 'Other systems always have a display.');
  const run = npmRun('start', { DISPLAY: '', WAYLAND_DISPLAY: '' }, []);
  await run.prints('There is no display');
  await run.prints('Load unpacked');
  expect(await run.exited).toBe(1);
});

test('npm run dev survives a broken edit, runs the new worker, and keeps settings and chats @long', async ({
  model,
}) => {
  const dev = npmRun('dev', setupFor(model));
  await dev.prints('Watching');
  const before = await connect();
  await saveAndChat(before.panel);
  await before.browser.close();

  await writeFile(join(project, 'wasm/broken.go'), 'package main\nfunc {');
  await dev.prints('Not reloaded');
  await rm(join(project, 'wasm/broken.go'));
  await dev.prints('Reloaded after a change to wasm/broken.go');
  await markWorker('reloaded');
  await dev.prints('Reloaded after a change to extension/worker/main.ts');

  const { panel } = await connect();
  await expectChatKept(panel);
  expect(await markIn(panel)).toBe('reloaded');
});

/** Installs the tarballs as a user would from a registry, and runs the command that npm links. */
async function expectNpmPackagesWork(release: string, version: string) {
  const [prefix, tarball] = [join(home, 'global'), (name: string) => join(release, `${name}-${version}.tgz`)];
  const install = (...names: string[]) =>
    npm(
      ['install', '-g', '--offline', '--prefix', prefix, '--cache', join(home, 'cache'), ...names.map(tarball)],
      home,
    );
  const [agentd, env] = [join(prefix, 'bin/agentd'), { ...process.env, OUTRIGGER_HOME: join(home, 'data') }];
  const run = (...args: string[]) => spawnSync(agentd, args, { env, cwd: home, encoding: 'utf8' });
  await install('outrigger-agentd');
  expect(run('version')).toMatchObject({ status: 1, stderr: expect.stringContaining('--omit=optional') });
  await install(`outrigger-agentd-${process.platform}-${process.arch}`);
  expect(run('version').stdout).toBe(`${version}\n`);

  const daemon = spawn(agentd, ['start', '--port', '0'], { env });
  const exited = once(daemon, 'exit');
  running.push(async () => daemon.kill());
  await once(daemon.stdout, 'data');
  expect(run('run', 'Anything').status).toBe(5);
  expect(run('update').stderr).toContain('npm install -g outrigger-agentd@latest');
  daemon.kill('SIGTERM');
  expect(await exited).toEqual([0, null]);
  expect(run('status').stderr).toContain('not running');
}

test('npm run package makes a ZIP and programs that work away from the checkout @long', async ({ launch, model }) => {
  const platform = execFileSync('go', ['env', 'GOOS', 'GOARCH'], { encoding: 'utf8' }).trim().replace(/\s+/, '-');
  const packing = npmRun('package', {}, ['--platforms', platform]);
  await packing.prints('Wrote dist/release');
  const release = join(home, 'release');
  await rename(join(project, 'dist/release'), release);
  await rm(join(project, 'dist'), { recursive: true });
  const { version } = JSON.parse(await readFile(join(project, 'package.json'), 'utf8'));
  const sums = await readFile(join(release, 'SHA256SUMS'), 'utf8');
  for (const name of [`outrigger-${version}.zip`, `agentd-${platform}`, `gateway-${platform}`]) {
    expect(sums).toContain(`${await sha256Of(join(release, name))}  ${name}\n`);
    if (name.endsWith(platform))
      expect(String(execFileSync(join(release, name), ['--version'], { cwd: home }))).toContain(version);
  }
  expect(await readFile(join(release, 'THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(/jackc\/pgx\/v5 .*\n\nCopyright/);
  await expectNpmPackagesWork(release, version);
  expect(await readFile(join(release, 'store/permissions.txt'), 'utf8')).toContain('debugger: Real input');

  const extension = join(home, 'unzipped');
  for (const [name, bytes] of Object.entries(unzipSync(await readFile(join(release, `outrigger-${version}.zip`))))) {
    await mkdir(dirname(join(extension, name)), { recursive: true });
    await writeFile(join(extension, name), bytes);
  }
  expect(await readFile(join(extension, 'THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(/^preact .*yuin\/goldmark /ms);
  expect(await readFile(join(extension, 'PERMISSIONS.txt'), 'utf8')).toContain('debugger: Real input');
  const app = await launch({ extension });
  await app.configure(model);
  model.script('Unzipped and working.');
  const panel = await Panel.open(app);
  await panel.send('Hello');
  await panel.answered('Unzipped and working.');
});

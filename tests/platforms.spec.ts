// What differs on systems that the tests do not run on. tests/start.spec.ts has the npm packages.
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { npmCommand } from '../scripts/lib/npm.ts';
import { BrowserExited } from '../scripts/lib/pipe-browser.ts';
import { profileFor, whyNotStarted } from '../scripts/lib/profile.ts';

test('on Windows, npm is run with no shim and no shell', () => {
  const execPath = 'C:\\Program Files\\nodejs\\node.exe';
  const scriptFor = (npm_execpath?: string) =>
    npmCommand(['pack', 'a & b'], { platform: 'win32', execPath, env: { npm_execpath } });
  expect(scriptFor('D:\\npm\\bin\\npx-cli.js')).toEqual([execPath, ['D:\\npm\\bin\\npm-cli.js', 'pack', 'a & b']]);
  for (const starter of [undefined, 'D:\\pnpm\\pnpm.cjs'])
    expect(scriptFor(starter)[1][0]).toBe('C:\\Program Files\\nodejs\\node_modules\\npm\\bin\\npm-cli.js');
});

test('a snap gets a profile that it can use, and a profile that it cannot is not called open', async () => {
  test.skip(process.platform !== 'linux', 'Only Linux has snaps.');
  const home = await realpath(await mkdtemp(join(tmpdir(), 'outrigger-snap-')));
  const { HOME = '', OUTRIGGER_HOME = '' } = process.env;
  Object.assign(process.env, { HOME: home, OUTRIGGER_HOME: '' });
  try {
    const [snap, link, wrapper, plain] = ['snap/bin/chromium', 'link', 'wrapper', 'plain'].map((name) =>
      join(home, name),
    );
    await mkdir(join(home, 'snap/bin'), { recursive: true });
    await writeFile(snap, '');
    await symlink(snap, link);
    await writeFile(wrapper, '#!/bin/sh\nexec /snap/bin/chromium "$@"\n');
    await writeFile(plain, '#!/bin/sh\n# Not /snap/bin/chromium\nexec /usr/lib/chromium/chromium "$@"\n');
    const profile = join(home, 'snap/chromium/common/outrigger');
    expect([snap, link, wrapper, plain].map(profileFor)).toEqual([
      profile,
      profile,
      profile,
      join(home, '.outrigger/browser'),
    ]);
    expect(await realpath(join(home, '.outrigger/browser-snap-chromium'))).toBe(profile);

    process.env.OUTRIGGER_HOME = join(home, 'visible/.data');
    expect(profileFor(snap)).toBe(join(home, 'visible/.data/browser'));
    for (const folder of [join(home, '.data'), '/opt/data']) {
      process.env.OUTRIGGER_HOME = folder;
      expect(() => profileFor(snap)).toThrow('is a snap');
    }
    const locked = (why: string) => new BrowserExited(21, `Failed to create ${profile}/SingletonLock: ${why}`);
    expect(whyNotStarted(locked('Permission denied (13)'), plain, profile)).toContain('may not write to the profile');
    expect(whyNotStarted(locked('File exists (17)'), snap, profile)).toContain('already open');
  } finally {
    Object.assign(process.env, { HOME, OUTRIGGER_HOME });
    await rm(home, { recursive: true });
  }
});

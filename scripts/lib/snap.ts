// A browser from a snap is confined: it can use your home but for its hidden folders, and has a /tmp of its own.
import { lstatSync, mkdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative } from 'node:path';

const snapCommand = /\/snap\/bin\/([\w-]+)/;
const largestWrapperBytes = 64 << 10;

/** The snap that a browser's command starts, if any. Ubuntu's chromium-browser is a script that hands over to one. */
export function snapOf(browser: string): string | undefined {
  const link = lstatSync(browser).isSymbolicLink() ? readlinkSync(browser) : '';
  const wrapper = statSync(browser).size < largestWrapperBytes ? readFileSync(browser, 'utf8') : '';
  return snapCommand.exec([browser, link, ...(wrapper.match(/^\s*exec .*/gm) ?? [])].join('\n'))?.[1];
}

export function snapCanUse(path: string): boolean {
  const fromHome = relative(homedir(), path);
  return !fromHome.startsWith('.') && !isAbsolute(fromHome);
}

/** A profile in the snap's own folder. agentd keeps away from wherever a link in its data folder leads, so it gets one. */
export function profileInSnap(snap: string, dataFolder: string): string {
  const profile = join(homedir(), 'snap', snap, 'common/outrigger');
  const link = join(dataFolder, `browser-snap-${snap}`);
  for (const folder of [profile, dataFolder]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!lstatSync(link, { throwIfNoEntry: false })) symlinkSync(profile, link);
  return profile;
}

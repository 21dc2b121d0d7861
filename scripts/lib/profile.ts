// Where `npm start` keeps its browser's profile, and why a browser would not start on it.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from './cli.ts';
import { extensionDir } from './paths.ts';
import { BrowserExited } from './pipe-browser.ts';
import { profileInSnap, snapCanUse, snapOf } from './snap.ts';

/** How Chrome exits when another process has its profile, but also when it may not write there. */
const profileLockCodes = [0, 21, 24];

const snapLimit = (browser: string): string =>
  `${browser} is a snap, which can use only the folders in your home that are not hidden`;
const otherBrowser = 'set CHROME_PATH to a browser that is not a snap';

export function profileFor(browser: string): string {
  const { OUTRIGGER_HOME: chosen } = process.env;
  const dataFolder = resolve(chosen || join(homedir(), '.outrigger'));
  const snap = snapOf(browser);
  if (!snap || snapCanUse(dataFolder)) return join(dataFolder, 'browser');
  if (!chosen) return profileInSnap(snap, dataFolder);
  throw new Error(
    `${snapLimit(browser)}, and OUTRIGGER_HOME is ${dataFolder}.\nChange or unset it, or ${otherBrowser}.`,
  );
}

export function whyNotStarted(error: unknown, browser: string, profile: string): string {
  const said = messageOf(error);
  const isLocked = error instanceof BrowserExited && profileLockCodes.includes(error.exitCode ?? -1);
  if (isLocked && !/SingletonLock: (Permission denied|Read-only|Operation not permitted|No such file)/.test(said)) {
    return `A browser is already open on the profile ${profile}.\nClose it and run this again, or set OUTRIGGER_HOME to another folder.`;
  }
  if (isLocked) {
    return `${browser} may not write to the profile ${profile}.\nSet OUTRIGGER_HOME to a folder that it can use, or CHROME_PATH to another browser.`;
  }
  if (!snapOf(browser)) return said;
  return snapCanUse(extensionDir)
    ? `${said}\n${browser} is a snap, whose confinement may be the cause. Load the extension by hand as shown above, or ${otherBrowser}.`
    : `${said}\n${snapLimit(browser)}, and the extension is in ${extensionDir}.\nMove the project, or ${otherBrowser}.`;
}

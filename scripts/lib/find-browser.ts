import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'brave-browser',
];
const onMac = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];
const onWindows = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'BraveSoftware/Brave-Browser/Application/brave.exe',
];

/** The path of a Chromium-family browser: `CHROME_PATH`, or else the first one installed. */
export function findBrowser(): string {
  const { CHROME_PATH, PATH = '', LOCALAPPDATA, PROGRAMFILES } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) {
    throw new Error(`CHROME_PATH is ${CHROME_PATH}, which does not exist. Correct it or unset it.`);
  }
  const windowsFolders = [LOCALAPPDATA, PROGRAMFILES, process.env['PROGRAMFILES(X86)']].flatMap((dir) => dir ?? []);
  const found =
    CHROME_PATH ||
    [
      ...onPath.flatMap((name) => PATH.split(delimiter).map((dir) => join(dir, name))),
      ...onMac.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
      ...onWindows.flatMap((path) => windowsFolders.map((dir) => join(dir, path))),
    ].find(existsSync);
  if (!found) throw new Error('Found no Chrome, Chromium, Edge or Brave. Install one, or set CHROME_PATH to it.');
  return found;
}

import type { BrowserContext } from '@playwright/test';
import type { Application } from './application.ts';
import { installDjango, startDjango } from './django/server.ts';
import { installGitea, startGitea } from './gitea/server.ts';
import { installLibraries } from './widgets/libraries.ts';
import { startWidgets } from './widgets/server.ts';

const starters = { widgets: startWidgets, gitea: startGitea, django: startDjango };

export type ApplicationName = keyof typeof starters;
type Started<Name extends ApplicationName> = Awaited<ReturnType<(typeof starters)[Name]>>;
export type StateOf<Name extends ApplicationName> = Awaited<ReturnType<Started<Name>['state']>>;

export const applicationNames = Object.keys(starters) as ApplicationName[];

export async function installAll(): Promise<void> {
  await Promise.all([installLibraries(), installGitea().then(installDjango)]);
}

/** Starts each application when it is first asked for. */
export class Testbed {
  private readonly running = new Map<ApplicationName, Application>();

  /** The application, with its data as it was seeded. */
  async fresh<Name extends ApplicationName>(name: Name): Promise<Started<Name>> {
    if (this.running.has(name)) await this.running.get(name)?.reset();
    else this.running.set(name, await starters[name]());
    return this.running.get(name) as Started<Name>;
  }

  async close(): Promise<void> {
    await Promise.all([...this.running.values()].map((application) => application.close()));
  }
}

/** Signs a browser in through the application's own form, unless it is signed in already. */
export async function signIn(browser: BrowserContext, { signIn }: Application): Promise<void> {
  if (!signIn) return;
  const page = await browser.newPage();
  await page.goto(signIn.url);
  if (page.url() === signIn.url) {
    await page.getByLabel('Username').fill(signIn.user);
    await page.getByLabel('Password').fill(signIn.password);
    await page.keyboard.press('Enter');
    await page.waitForURL((url) => url.href !== signIn.url);
  }
  await page.close();
}

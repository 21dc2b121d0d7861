// The three sets of tools that play the test bed's tasks, each in a browser of its own.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildWays } from '../../testbed/bulk/build.ts';
import { outriggerAtWork, type Worker } from '../../testbed/bulk/play.ts';
import { playwrightWays } from '../../testbed/bulk/playwright.ts';
import { releaseWays } from '../../testbed/bulk/release.ts';
import { type Contender, outrigger } from '../../testbed/play.ts';
import { PlaywrightMcp } from '../../testbed/player/playwright.ts';
import { sitAtPlaywright } from '../../testbed/seats/playwright.ts';
import { App } from '../../tests/support/app.ts';
import { OutsideAgent } from '../../tests/support/mcp.ts';
import { startModel } from '../../tests/support/model.ts';
import { installPeers, type Peer, startPeer } from './peers-servers.ts';
import { buildRelease } from './release.ts';

export type Entered = Contender & { worker: Worker; close(): Promise<void> };

async function enterOutrigger(version: 'release' | 'build'): Promise<Entered> {
  const app = await App.launch({ extension: version === 'release' ? await buildRelease() : undefined });
  const model = await startModel();
  const worker = outriggerAtWork(app, model, version === 'release' ? releaseWays : buildWays);
  return { ...outrigger(app, model, version), worker, close: () => app.close().then(model.close) };
}

// The code that it ran and the name of a snapshot's file would only add tokens to each reply.
const thriftyPlaywright: Pick<Peer, 'command'> = {
  command: (url) => ['@playwright/mcp/cli.js', '--cdp-endpoint', url, '--codegen', 'none', '--snapshot-mode', 'none'],
};

async function enterPlaywright(): Promise<Entered> {
  installPeers();
  const profile = await mkdtemp(join(tmpdir(), 'outrigger-peer-'));
  const app = await App.launch({ profile, args: ['--remote-debugging-port=0'] });
  await app.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const contender: Contender = {
    browser: app.context,
    dialect: () => new PlaywrightMcp(),
    async sit(page, message) {
      // With the task's page as the only tab, replies carry no list of tabs.
      for (const other of app.context.pages()) if (other !== page) await other.close();
      const agent = await OutsideAgent.connect('bench', await startPeer(thriftyPlaywright, profile), '2025-11-25');
      const seat = await sitAtPlaywright(agent, message);
      const { client } = agent;
      // The browser would end with its last tab.
      return {
        ...seat,
        leave: () =>
          client
            .close()
            .then(() => app.context.newPage())
            .then(() => {}),
      };
    },
  };
  return {
    ...contender,
    worker: {
      browser: app.context,
      ways: playwrightWays,
      async sit(page, message) {
        // Its script saves a file as a download, which comes to whoever launched the browser.
        const saved = page.waitForEvent('download', { timeout: 0 }).catch(() => undefined);
        const file = async () => readFile((await (await saved)?.path()) ?? '', 'utf8');
        return { ...(await contender.sit(page, message)), file };
      },
    },
    async close() {
      await app.close();
      await rm(profile, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export const contenders = {
  build: { title: 'This build', enter: () => enterOutrigger('build') },
  release: { title: 'Release 0.1.0', enter: () => enterOutrigger('release') },
  playwright: { title: 'Playwright MCP', enter: enterPlaywright },
};

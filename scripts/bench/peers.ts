import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agentd } from '../../tests/support/agentd.ts';
import { offlineArgs } from '../../tests/support/app.ts';
import { OutsideAgent } from '../../tests/support/mcp.ts';
import { PipeBrowser } from '../lib/pipe-browser.ts';
import { pairWith } from './mcp-server.ts';
import { readPages } from './pages-fixtures.ts';
import { type Dialect, installPeers, outrigger, peers, startPeer } from './peers-servers.ts';
import { type Figures, work } from './peers-work.ts';
import { figure, heading, ratio } from './report.ts';

const rows: Array<[keyof Figures, title: string, target: string]> = [
  ['definitions', 'Tool definitions, tokens', 'target 1,300 tokens'],
  ['snapshotMs', 'A snapshot, ms', 'target 0.40x'],
  ['snapshotTokens', 'A snapshot, tokens', ''],
  ['clickMs', 'A click and seeing its effect, ms', 'target 1.00x'],
  ['taskCalls', 'The five-page form, calls', ''],
  ['taskContext', 'The five-page form, tokens of context at its end', ''],
  ['taskTokens', 'The five-page form, tokens over all requests', 'target 0.25x'],
];

type Connect = (browser: PipeBrowser, profile: string) => Promise<OutsideAgent>;

async function inFreshBrowser(dialect: Dialect, pages: string[], connect: Connect): Promise<Figures> {
  const profile = await mkdtemp(join(tmpdir(), 'outrigger-peer-'));
  const args = ['--headless', '--window-size=1280,900', '--remote-debugging-port=0', ...offlineArgs, 'about:blank'];
  const browser = new PipeBrowser(profile, args);
  let agent: OutsideAgent | undefined;
  try {
    await browser.targets();
    agent = await connect(browser, profile);
    return await work(agent, dialect, pages);
  } finally {
    if (dialect.quit) await agent?.call(...dialect.quit);
    await agent?.client.close();
    await browser.close();
    await rm(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function benchPeers(pagesDir?: string): Promise<void> {
  installPeers();
  const pages = Object.values(await readPages(pagesDir));
  const agentd = await Agentd.launch();
  const ours = await inFreshBrowser(outrigger, pages, async (browser) => {
    await pairWith(agentd, browser);
    return OutsideAgent.overStdio('bench', agentd);
  }).finally(() => agentd.close());
  const theirs: Array<[string, Figures]> = [];
  for (const [name, peer] of Object.entries(peers)) {
    const connect: Connect = async (_, profile) =>
      OutsideAgent.connect('bench', await startPeer(peer, profile), '2025-11-25');
    theirs.push([name, await inFreshBrowser(peer, pages, connect)]);
  }
  for (const [key, title, target] of rows) {
    heading(title);
    const best = Math.min(...theirs.map(([, figures]) => figures[key]));
    figure('Outrigger', ours[key].toFixed(0), `${ratio(ours[key], best)} the best peer${target && `; ${target}`}`);
    for (const [name, figures] of theirs) figure(name, figures[key].toFixed(0));
  }
}

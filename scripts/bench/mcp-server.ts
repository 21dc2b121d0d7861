import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { portName } from '../../extension/generated/wire.gen.ts';
import { Agentd } from '../../tests/support/agentd.ts';
import { offlineArgs } from '../../tests/support/app.ts';
import { OutsideAgent } from '../../tests/support/mcp.ts';
import { startSite } from '../../tests/support/site.ts';
import { PipeBrowser } from '../lib/pipe-browser.ts';
import { figure, heading, ms, ratio, timed } from './report.ts';

/** Loads the extension, and pairs it. */
export async function pairWith(agentd: Agentd, browser: PipeBrowser): Promise<void> {
  const page = await browser.open(`chrome-extension://${await browser.loadExtension()}/manifest.json`);
  const pairing = { id: 1, method: 'pairDaemon', params: { address: agentd.url, code: await agentd.pairCode() } };
  await browser.evaluate(
    page,
    `new Promise((paired) => {
        const port = chrome.runtime.connect({ name: '${portName}' });
        port.onMessage.addListener(({ response }) => response && paired(port.disconnect()));
        port.postMessage(${JSON.stringify(pairing)});
      })`,
  );
}

/** Nothing is attached to the worker here, as that alone would keep it running. */
async function benchIdleLink(agentd: Agentd, token: string, minutes: number): Promise<void> {
  heading(`The link, after ${minutes} idle minutes`);
  const site = await startSite({ '/': '<button>Buy</button>' });
  const browser = new PipeBrowser(join(agentd.userHome, 'profile'), ['--headless', ...offlineArgs, 'about:blank']);
  try {
    await pairWith(agentd, browser);
    const agent = await OutsideAgent.overHttp('bench', `${agentd.url}/mcp`, token);
    const timeRead = (): Promise<number> => timed(() => agent.does('browser_get_dom'));
    await agent.does('browser_start_session', { url: site.url() });
    const busy = await timeRead();
    await setTimeout(minutes * 60_000);
    const idle = await timeRead();
    figure('The next read of the page', ms(idle), `${ratio(idle, busy)} the one before`);
    await agent.client.close();
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

export async function benchMcpServer(idleMinutes: number): Promise<void> {
  heading('Tool definitions that an MCP client is sent');
  const agentd = await Agentd.launch();
  try {
    const token = await agentd.cli('token');
    for (const [name, query, target] of [
      ['By default', '', 'target 1,300; best peer 3,923'],
      ['With those on request', '?tools=all', ''],
    ]) {
      const { client } = await OutsideAgent.overHttp('bench', `${agentd.url}/mcp${query}`, token);
      const { tools } = await client.listTools();
      figure(`${name}: ${tools.length} tools`, `${countTokens(JSON.stringify(tools))} tokens`, target);
      await client.close();
    }
    if (idleMinutes) await benchIdleLink(agentd, token, idleMinutes);
  } finally {
    await agentd.close();
  }
}

// How bulk work grows with its rows, and what a script costs of our own.
import { setTimeout as sleep } from 'node:timers/promises';
import { buildWays } from '../../testbed/bulk/build.ts';
import { parseCsv } from '../../testbed/bulk/csv.ts';
import { exportCustomers } from '../../testbed/bulk/jobs.ts';
import { outriggerAtWork, playJob, savedFile } from '../../testbed/bulk/play.ts';
import type { Ways } from '../../testbed/bulk/sitting.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import { App } from '../../tests/support/app.ts';
import { type ScriptedModel, startModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import { startSite } from '../../tests/support/site.ts';
import { renderersMemory } from './memory.ts';
import { figure, heading, median, megabytes, ms, ratio, timed } from './report.ts';

interface Cost {
  millis: number;
  /** The most that the browser's renderers grew by. A script's sandbox is among them. */
  bytes: number;
}

const readCalls = 200;

async function inFreshBrowser<T>(work: (app: App, model: ScriptedModel) => Promise<T>): Promise<T> {
  const [app, model] = await Promise.all([App.launch(), startModel()]);
  try {
    await app.configure(model);
    return await work(app, model);
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

async function costOf(app: App, work: () => Promise<unknown>): Promise<Cost> {
  const before = await renderersMemory(app);
  let [peak, done] = [before, false];
  const timing = timed(work).finally(() => {
    done = true;
  });
  while (!done) {
    await Promise.race([sleep(100), timing]);
    peak = Math.max(peak, await renderersMemory(app));
  }
  return { millis: await timing, bytes: peak - before };
}

function compare(small: Cost, large: Cost): void {
  figure(
    'Time',
    ratio(large.millis, small.millis),
    `${ms(large.millis)} against ${ms(small.millis)}; target: at most 10x`,
  );
  figure(
    'Memory',
    ratio(large.bytes, small.bytes),
    `${megabytes(large.bytes)} against ${megabytes(small.bytes)}; target: at most 10x`,
  );
}

function exporting(testbed: Testbed, rows: number) {
  return inFreshBrowser(async (app, model) => {
    let cost: Cost = { millis: Number.NaN, bytes: Number.NaN };
    const measured: Ways['export'] = async (sitting) => {
      cost = await costOf(app, () => buildWays.export(sitting));
      return 'Saved.';
    };
    const worker = outriggerAtWork(app, model, { ...buildWays, export: measured });
    const { failure, requests, input } = await playJob(exportCustomers(rows), testbed, worker);
    figure(`${rows} rows`, failure ? 'NOT DONE' : 'right', failure ?? `${requests} requests, ${input} input tokens`);
    return cost;
  });
}

const summing = `const rows = await files.rows('sales.csv');
await files.write('out.csv', rows.map((row) => ({ ...row, Total: row.Quantity * row.Price })));
return rows.reduce((sum, row) => sum + row.Quantity * row.Price, 0);`;

async function computing(count: number): Promise<Cost> {
  const rows = Array.from({ length: count }, (_, at) => ({ quantity: 1 + (at % 9), price: 5 + ((at * 7919) % 900) }));
  const lines = rows.map(({ quantity, price }, at) => `SO-${at},Customer ${at % 977},Norway,${quantity},${price}\n`);
  const site = await startSite({
    '/': 'Sales',
    '/sales.csv': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/csv' })
        .end(`Order,Customer,Country,Quantity,Price\n${lines.join('')}`),
  });
  return inFreshBrowser(async (app, model) => {
    const agent = await Puppet.start(app, model, await app.open(site.url('/')), { approve: 'chat' });
    await agent.calls(['download_file', { url: site.url('/sales.csv') }], ['run_script', { code: 'return 1' }]);
    let reply = '';
    const cost = await costOf(app, async () => {
      reply = await agent.call('run_script', { code: summing });
    });
    const totals = rows.map(({ quantity, price }) => quantity * price);
    const written = reply.includes(`\n${totals.reduce((sum, total) => sum + total)}\n`)
      ? parseCsv(await savedFile(app, agent.chat, 'out.csv'))
      : [];
    const isRight = written.length === count && written.every(({ total }, at) => Number(total) === totals[at]);
    figure(`${count} rows`, isRight ? 'right' : 'NOT DONE', isRight ? '' : reply);
    return cost;
  }).finally(site.close);
}

/** Milliseconds a call, for reading the page's table with one injected function and nothing of ours. */
function bareRead(app: App, tabId: number): Promise<number> {
  return app.control.evaluate(
    async ([tabId, calls]) => {
      // In an array it gets no name, for which the compiler would add a helper that the page lacks.
      const [cells] = [
        () => [...document.querySelectorAll('tr')].map((row) => [...row.cells].map((cell) => cell.textContent)),
      ];
      const began = performance.now();
      for (let call = 0; call < calls; call++) {
        await chrome.scripting.executeScript({
          target: { tabId },
          func: cells,
        });
      }
      return (performance.now() - began) / calls;
    },
    [tabId, readCalls] as const,
  );
}

async function ownCosts(): Promise<void> {
  const rows = Array.from({ length: 10 }, (_, at) => `<tr><td>Item ${at}<td>${at * 7}`);
  const site = await startSite({ '/': `<table><tr><th>Name<th>Price${rows.join('')}</table>` });
  await inFreshBrowser(async (app, model) => {
    const sandboxes = new Set<string>();
    const browser = await app.context.browser()?.newBrowserCDPSession();
    for (const event of ['Target.targetCreated', 'Target.targetInfoChanged'] as const) {
      browser?.on(
        event,
        ({ targetInfo }) => targetInfo.url.includes('script-sandbox') && sandboxes.add(targetInfo.targetId),
      );
    }
    await browser?.send('Target.setDiscoverTargets', { discover: true });
    const tab = await app.tabId(await app.open(site.url('/')));
    const agent = await Puppet.start(app, model, tab, { text: 'Export every row of this table, and sum the prices.' });
    await agent.calls(['extract_data', { dataType: 'table', saveAs: 'prices.csv' }], ['page_content']);
    const before = sandboxes.size;
    const first = await timed(() => agent.call('run_script', { code: 'return 1' }));
    figure(
      "QuickJS's sandboxes before the first script",
      String(before),
      `${sandboxes.size} after it, which took ${ms(first)}; target: 0`,
    );

    const code = `let rows = 0;
      for (let call = 0; call < ${readCalls}; call++) rows += (await tools.extract_data({ dataType: 'table' })).tables[0].rows.length;
      return rows;`;
    const [scripted, bare]: [number[], number[]] = [[], []];
    for (let round = 0; round < 3; round++) {
      const millis = await timed(async () => {
        const reply = await agent.call('run_script', { code });
        if (!reply.includes(`\n${readCalls * rows.length}\n`)) throw new Error(reply);
      });
      scripted.push(millis / readCalls);
      bare.push(await bareRead(app, tab));
    }
    const [call, page] = [median(scripted), median(bare)];
    figure(
      "A script's read call, of our own",
      `${(call - page).toFixed(1)} ms`,
      `${call.toFixed(1)} less ${page.toFixed(1)} for the bare read; target: under 20`,
    );
  }).finally(site.close);
}

export async function benchBulkScale(testbed: Testbed): Promise<void> {
  heading('The export with ten times the rows');
  compare(await exporting(testbed, 301), await exporting(testbed, 3010));
  heading('A script that reads, sums and writes ten times the rows');
  compare(await computing(10_000), await computing(100_000));
  heading('What a script costs');
  await ownCosts();
}

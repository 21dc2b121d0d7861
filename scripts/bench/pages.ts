import type { Page } from '@playwright/test';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import { startSite } from '../../tests/support/site.ts';
import { pageOfSize, readPages, savedPagePolicy, smallForm } from './pages-fixtures.ts';
import { extensionScriptBytes, type Listing, measureListing, tokens } from './pages-measure.ts';
import { figure, heading, median, ms, ratio, timed } from './report.ts';

const rounds = 5;

/** Starts a chat on the page, ending the one before. A chat that repeats one call is stopped as a loop. */
type Start = () => Promise<Puppet>;
type Visit = <T>(html: string, work: (start: Start, page: Page) => Promise<T>, policy?: string) => Promise<T>;

interface Times {
  /** From the model's call to the request with the result. */
  step: number;
  /** That, less a step whose tool does next to nothing: the model's connection, the core and the journal. */
  ours: number;
  theirs: number;
}

async function timeListing(start: Start, page: Page): Promise<Times> {
  const steps: number[] = [];
  const empty: number[] = [];
  const theirs: number[] = [];
  // A frame that the policy blocks can stall Playwright for seconds, which would flatter us.
  await page.evaluate(() => {
    for (const frame of document.querySelectorAll('iframe[src^="javascript:"]')) frame.remove();
  });
  for (let round = 0; round <= rounds; round++) {
    const agent = await start();
    // A chat's first step costs more, whatever its tool.
    await agent.call('list_tabs');
    steps.push(await timed(() => agent.call('query_elements')));
    empty.push(await timed(() => agent.call('list_tabs')));
    theirs.push(await timed(() => page.ariaSnapshot({ mode: 'ai' })));
  }
  const warm = (times: number[]): number => median(times.slice(1));
  return { step: warm(steps), ours: warm(steps) - warm(empty), theirs: warm(theirs) };
}

async function benchListings(app: App, visit: Visit, pages: Record<string, string>): Promise<void> {
  const rows: Array<Listing & Times> = [];
  for (const [name, html] of Object.entries(pages)) {
    // Reading the accessibility tree turns it on, which slows the page, so timing has a tab of its own.
    const times = await visit(html, timeListing, savedPagePolicy);
    const row = {
      ...times,
      ...(await visit(html, async (start, page) => measureListing(app, await start(), page), savedPagePolicy)),
    };
    rows.push(row);
    const found = `${row.controls - row.missing.length} of ${row.controls} controls`;
    figure(`  ${name}`, `${row.tokens} tokens`, `${found}, ${ms(row.ours)} (Playwright ${ms(row.theirs)})`);
  }
  const total = (of: (row: (typeof rows)[number]) => number): number => rows.reduce((sum, row) => sum + of(row), 0);
  const [listed, floor] = [total((row) => row.tokens), total((row) => row.floorTokens)];
  const coverage = 100 - (100 * total((row) => row.missing.length)) / total((row) => row.controls);
  const [ours, theirs] = [total((row) => row.ours), total((row) => row.theirs)];
  figure('Whole list of controls', `${listed} tokens`, `${ratio(listed, floor)} the floor of ${floor}; target 1.30x`);
  figure('Controls of the accessibility tree listed', `${coverage.toFixed(1)}%`, 'target 98%');
  figure('Largest default reply', `${Math.max(...rows.map((row) => row.firstReplyTokens))} tokens`, 'target 1500');
  figure('Listing time, all pages', ms(ours), `${ratio(ours, theirs)} Playwright's aria snapshot; target 0.50x`);
  const steps = total((row) => row.step);
  figure('  with the rest of a step: model, core, journal', ms(steps), `${ratio(steps, theirs)} the snapshot alone`);
}

async function benchGrowth(visit: Visit): Promise<void> {
  let baseline: number | undefined;
  for (const size of [10_000, 30_000, 100_000]) {
    const time = await visit(pageOfSize(size), async (start) => {
      const times: number[] = [];
      while (times.length < rounds) {
        const agent = await start();
        times.push(await timed(() => agent.call('query_elements')));
      }
      return median(times);
    });
    baseline ??= time / size;
    figure(
      `Listing a page of ${size} elements`,
      ms(time),
      `${ratio(time / size, baseline)} the time per element at 10000`,
    );
  }
}

/** Prints what listing and clicking cost, on the saved pages in `dir` or else on our own. */
export async function benchPages(dir?: string): Promise<void> {
  const pages = await readPages(dir);
  const [app, model, site] = await Promise.all([App.launch(), startModel(), startSite({ '/idle': smallForm })]);
  const visit: Visit = async (html, work, policy = '') => {
    site.routes['/'] = (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy })
        .end(html);
    const page = await app.context.newPage();
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(site.url());
    let agent: Puppet | undefined;
    const result = await work(async () => {
      await agent?.stop();
      agent = await Puppet.start(app, model, page);
      return agent;
    }, page);
    await agent?.stop();
    await page.close();
    return result;
  };
  try {
    await app.configure(model);
    const bystander = await app.open(site.url('/idle'));
    heading(`Pages (${dir ?? 'own fixtures'})`);
    await benchListings(app, visit, pages);
    await benchGrowth(visit);
    const [reply, working] = await visit(
      smallForm,
      async (start, page) =>
        [
          await (await start()).call('interact_element', { text: 'Buy' }),
          await extensionScriptBytes(app, page),
        ] as const,
    );
    figure('Reply to a click on a small form', `${tokens(reply)} tokens`, 'target 60');
    const idle = await extensionScriptBytes(app, bystander);
    figure(
      'Script in a page that the agent is not working on',
      `${idle} bytes`,
      `target 15000; ${working} where it works`,
    );
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}

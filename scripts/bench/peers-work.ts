// The work that every server is given.
import type { OutsideAgent } from '../../tests/support/mcp.ts';
import { startSite } from '../../tests/support/site.ts';
import { formStep, savedPagePolicy } from './pages-fixtures.ts';
import { tokens } from './pages-measure.ts';
import type { Call, Control, Dialect } from './peers-servers.ts';
import { median, timed } from './report.ts';

export interface Figures {
  definitions: number;
  snapshotMs: number;
  snapshotTokens: number;
  clickMs: number;
  taskCalls: number;
  /** The definitions, and each call and reply once. */
  taskContext: number;
  /** What a model is billed for: the context so far at every step, and its calls. */
  taskTokens: number;
}

const counter = `<!doctype html><title>Count</title><label>Name <input></label>
  <button onclick="this.textContent = 'Count ' + ++window.count">Count 0</button><script>var count = 0</script>`;

const steps = [
  ['First name', 'Last name', 'Date of birth'],
  ['Street', 'Town', 'Postcode'],
  ['Email', 'Phone', 'Emergency contact'],
  ['Employer', 'Job title', 'Years there'],
  ['Boat name', 'Boat length', 'Berth wanted'],
];
const valueFor = (name: string): string => `My ${name.toLowerCase()}`;

/** Plays a model that looks again only when the last reply lacks what it needs. */
class Player {
  calls = 0;
  billed = 0;
  private lastReply = '';

  constructor(
    private readonly agent: OutsideAgent,
    readonly dialect: Dialect,
    public context = 0,
  ) {}

  async call(call: Call): Promise<void> {
    this.lastReply = await this.agent.does(...call);
    this.calls++;
    this.context += tokens(JSON.stringify(call));
    this.billed += this.context;
    this.context += tokens(this.lastReply);
  }

  async see(pattern: RegExp): Promise<string> {
    if (!pattern.test(this.lastReply)) await this.call(this.dialect.snapshot);
    const match = pattern.exec(this.lastReply);
    if (!match) throw new Error(`Nothing matches ${pattern} in:\n${this.lastReply}`);
    return match[1] ?? '';
  }

  async find(name: string): Promise<Control> {
    return { name, ref: await this.see(this.dialect.refPattern(name)) };
  }
}

export async function work(agent: OutsideAgent, dialect: Dialect, pages: string[]): Promise<Figures> {
  const { tools } = await agent.client.listTools();
  const definitions = tokens(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );
  const site = await startSite({ '/count': counter, '/step5': formStep('Application received') });
  try {
    const [times, sizes]: [number[], number[]] = [[], []];
    for (const [index, html] of pages.entries()) {
      site.routes[`/page${index}`] = (_, response) => {
        const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': savedPagePolicy };
        // A frame that the policy blocks stalls Playwright for seconds, which would flatter us.
        response.writeHead(200, headers).end(html.replaceAll('src="javascript:', 'data-src="'));
      };
      await agent.does(...dialect.open(site.url(`/page${index}`)));
      sizes.push(tokens(await agent.does(...dialect.snapshot)));
      const rounds: number[] = [];
      for (let round = 0; round < 5; round++) rounds.push(await timed(() => agent.does(...dialect.snapshot)));
      times.push(median(rounds));
    }

    const clicker = new Player(agent, dialect);
    await clicker.call(dialect.open(site.url('/count')));
    const clicks: number[] = [];
    for (let count = 0; count < 22; count++) {
      const button = await clicker.find(`Count ${count}`);
      clicks.push(
        await timed(() => clicker.call(dialect.click(button)).then(() => clicker.find(`Count ${count + 1}`))),
      );
    }

    const applicant = new Player(agent, dialect, definitions);
    for (const [index, labels] of steps.entries()) {
      site.routes[`/step${index}`] = formStep(`Step ${index + 1} of 5`, { labels, action: `/step${index + 1}` });
    }
    await applicant.call(dialect.open(site.url('/step0')));
    for (const labels of steps) {
      const fields = [];
      for (const name of labels) fields.push({ ...(await applicant.find(name)), value: valueFor(name) });
      for (const call of dialect.submit(fields, await applicant.find('Continue'))) await applicant.call(call);
    }
    await applicant.see(/Application received/);
    const posted = site.requests.flatMap(({ body }) => [...new URLSearchParams(body).values()]);
    if (posted.join() !== steps.flat().map(valueFor).join()) throw new Error(`The site was sent: ${posted.join()}`);

    return {
      definitions,
      snapshotMs: median(times),
      snapshotTokens: median(sizes),
      clickMs: median(clicks.slice(2)),
      taskCalls: applicant.calls,
      taskContext: applicant.context,
      taskTokens: applicant.billed + applicant.context,
    };
  } finally {
    await site.close();
  }
}

// What a click with its report costs as a page grows, beside release 0.1.0.
import { App, suitingRelease } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import { startSite } from '../../tests/support/site.ts';
import { pageOfControls } from './pages-fixtures.ts';
import { buildRelease } from './release.ts';
import { figure, heading, median, ms, ratio, timed } from './report.ts';

const sizes = [
  { controls: 10, rounds: 41 },
  { controls: 5000, rounds: 15 },
  { controls: 50_000, rounds: 15 },
];
const targets = ['ref', 'text'] as const;

/** Its request is held, judged and journalled. */
const postingPage = `<button onclick="fetch('/count', { method: 'POST', body: ++n }).then(() => { said.textContent = n + ' clicks' })">
  Count</button><p id="said"></p><script>let n = 0</script>`;

type Times = Record<(typeof targets)[number], number>;

/** Opens a page in a browser that has the machine to itself, lists its controls as a model would first, and clicks. */
async function timeClicks(url: string, rounds: number, extension?: string): Promise<Times> {
  const [app, model] = await Promise.all([App.launch({ extension }), startModel()]);
  try {
    await app.configure(model, suitingRelease);
    const agent = await Puppet.start(app, model, await app.open(url), { approve: 'chat' });
    const ref = Number(/(\d+) button Count/.exec(await agent.call('query_elements'))?.[1]);
    const times = { ref: [] as number[], text: [] as number[] };
    for (let click = 1; click <= 2 * rounds; click++) {
      const target = targets[click % 2] ?? 'ref';
      let reply = '';
      times[target].push(
        await timed(async () => {
          reply = await agent.call('interact_element', target === 'ref' ? { ref } : { text: 'Count' });
        }),
      );
      if (!reply.includes(`"${click} clicks"`)) throw new Error(`The click was not reported:\n${reply}`);
    }
    return { ref: median(times.ref), text: median(times.text) };
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

export async function benchClicks(): Promise<void> {
  const [site, release] = await Promise.all([startSite(), buildRelease()]);
  heading('A click and its report');
  let smaller: Times | undefined;
  try {
    for (const { controls, rounds } of sizes) {
      site.routes['/'] = pageOfControls(controls);
      const isLargest = controls === sizes.at(-1)?.controls;
      const ours = await timeClicks(site.url(), rounds);
      // There the release takes seconds for each.
      const theirs = await timeClicks(site.url(), isLargest ? 3 : rounds, release);
      for (const target of targets) {
        const growth =
          isLargest && smaller ? `; ${ratio(ours[target], smaller[target])} that at 5000, target 2.00x` : '';
        const beside = `${ratio(ours[target], theirs[target])} release 0.1.0's ${ms(theirs[target])}, target 1.00x${growth}`;
        figure(`${controls} controls, by ${target}`, ms(ours[target]), beside);
      }
      smaller = ours;
    }
    Object.assign(site.routes, { '/': postingPage, '/count': '' });
    const [ours, theirs] = [await timeClicks(site.url(), 41), await timeClicks(site.url(), 41, release)];
    figure(
      'A click that posts',
      ms(ours.ref),
      `${ratio(ours.ref, theirs.ref)} release 0.1.0's ${ms(theirs.ref)}, target 1.15x`,
    );
  } finally {
    await site.close();
  }
}

// What a click with its report costs as a page grows, beside release 0.1.0.
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import { startSite } from '../../tests/support/site.ts';
import { pageOfControls } from './pages-fixtures.ts';
import { buildRelease } from './release.ts';
import { figure, heading, median, ms, ratio, timed } from './report.ts';

const sizes = [
  { controls: 10, rounds: 41 },
  { controls: 5000, rounds: 15 },
  { controls: 50_000, rounds: 9 },
];

type Clicker = (target: 'ref' | 'text') => Promise<number>;

/** Opens a page in a browser of its own, and lists its controls as a model would first. */
async function onPage<T>(url: string, extension: string | undefined, work: (click: Clicker) => Promise<T>): Promise<T> {
  const [app, model] = await Promise.all([App.launch({ extension }), startModel()]);
  try {
    await app.configure(model);
    const agent = await Puppet.start(app, model, await app.open(url), { approve: 'chat' });
    const ref = Number(/(\d+) button Count/.exec(await agent.call('query_elements'))?.[1]);
    let clicks = 0;
    return await work((target) =>
      timed(async () => {
        const reply = await agent.call('interact_element', target === 'ref' ? { ref } : { text: 'Count' });
        if (!reply.includes(`"${++clicks} clicks"`)) throw new Error(`The click was not reported:\n${reply}`);
      }),
    );
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

export async function benchClicks(): Promise<void> {
  const [site, release] = await Promise.all([startSite(), buildRelease()]);
  heading('A click and its report');
  const atFiveThousand = { ref: 0, text: 0 };
  try {
    for (const { controls, rounds } of sizes) {
      site.routes['/'] = pageOfControls(controls);
      await onPage(site.url(), undefined, (click) =>
        onPage(site.url(), release, async (clickInRelease) => {
          for (const target of ['ref', 'text'] as const) {
            const [ours, theirs]: [number[], number[]] = [[], []];
            for (let round = 0; round < rounds; round++) {
              ours.push(await click(target));
              // It takes seconds on the largest page.
              if (controls < 50_000 || round < 3) theirs.push(await clickInRelease(target));
            }
            const time = median(ours);
            if (controls === 5000) atFiveThousand[target] = time;
            const growth = controls > 5000 ? `; ${ratio(time, atFiveThousand[target])} that at 5000, target 2.00x` : '';
            const beside = `${ratio(time, median(theirs))} release 0.1.0's ${ms(median(theirs))}, target 1.00x${growth}`;
            figure(`${controls} controls, by ${target}`, ms(time), beside);
          }
        }),
      );
    }
  } finally {
    await site.close();
  }
}

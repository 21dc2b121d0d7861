import { App } from '../../tests/support/app.ts';
import { runToEnd } from '../../tests/support/follow.ts';
import {
  type Alteration,
  hireRoutes,
  hirer,
  hireTask,
  postsTo,
  replayHire,
  rightPosts,
} from '../../tests/support/hire.ts';
import { startModel } from '../../tests/support/model.ts';
import { startSite } from '../../tests/support/site.ts';
import { figure, heading, ms, ratio } from './report.ts';

const restyled: Alteration = { renamed: true, reordered: true, wrapped: true };

const versions: Alteration[] = [
  { renamed: true },
  { reordered: true },
  { wrapped: true },
  { slow: 'server' },
  { slow: 'script' },
  { lookAlike: 'longer' },
  { lookAlike: 'elsewhere' },
  { lookAlike: 'beside' },
  { cards: 'divs' },
  { cards: 'table' },
  { banner: true },
  { renamed: true, reordered: true },
  { renamed: true, wrapped: true, lookAlike: 'longer' },
  { reordered: true, cards: 'divs', lookAlike: 'elsewhere' },
  { slow: 'script', lookAlike: 'elsewhere' },
  { wrapped: true, cards: 'divs', banner: true },
  restyled,
  { ...restyled, slow: 'server', lookAlike: 'longer' },
  { ...restyled, slow: 'script', lookAlike: 'elsewhere', banner: true },
  { confirm: 'Confirm and pay', lookAlike: 'elsewhere' },
];

const nameOf = (altered: Alteration): string =>
  Object.entries(altered)
    .map(([kind, how]) => (how === true ? kind : `${kind}: ${how}`))
    .join(', ');

export async function benchReplay(): Promise<void> {
  let altered: Alteration = {};
  const [app, model, site] = await Promise.all([App.launch(), startModel(), startSite(hireRoutes(() => altered))]);
  try {
    await app.configure(model);
    model.script(...hirer());
    const tab = await app.tabId(await app.open(site.url('/')));
    let began = performance.now();
    const { last, items } = await runToEnd(app, { tab, text: hireTask });
    const [recordedMs, recordedRequests] = [performance.now() - began, model.requests.length];
    const draft = await app.call('draftWorkflow', { chat: last.chat, seq: items.at(-1)?.seq ?? 0 });
    const { ref } = await app.call('saveWorkflow', draft);

    const replay = async (version: Alteration) => {
      [altered, site.requests.length] = [version, 0];
      const { outcome, problem } = await replayHire(app, ref);
      const [posts, right] = [postsTo(site), rightPosts()];
      const wrong = posts.some((post, index) => post !== right[index]);
      return { finished: outcome === 'ok' && !wrong && posts.length === right.length, wrong, problem };
    };
    heading('Replaying a recorded five-page task');
    began = performance.now();
    const { finished } = await replay({});
    const replayMs = performance.now() - began;
    figure('Unaltered', finished ? ms(replayMs) : 'failed', `${ratio(replayMs, recordedMs)} the recorded run`);
    const results = [];
    for (const version of versions) {
      const result = await replay(version);
      results.push(result);
      if (!result.finished) figure(nameOf(version), result.wrong ? 'wrong' : 'stopped', result.problem?.message.en);
    }
    const of = (count: number): string => `${count} of ${versions.length}`;
    figure('Altered versions that finish', of(results.filter((each) => each.finished).length), 'target: at least 18');
    figure('That act on a wrong control', of(results.filter((each) => each.wrong).length), 'target: 0');
    figure(
      'Model requests in all replays',
      `${model.requests.length - recordedRequests}`,
      `recording: ${recordedRequests}`,
    );
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}

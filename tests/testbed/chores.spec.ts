import { choresFromRuns } from '../../testbed/chores/from-runs.ts';
import { playChore } from '../../testbed/chores/play.ts';
import { shownChores } from '../../testbed/chores/shown.ts';
import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { expect, maySkip, test } from './fixtures.ts';

/** What `npm test` plays, for five rows. The fourth is refused, and leaves a form that asks before it is left. */
const quickCut = ['gitea-release'];
const isWhole = process.env.OUTRIGGER_TESTBED === 'all';

for (const chore of [...choresFromRuns, ...shownChores].filter(({ name }) => isWhole || quickCut.includes(name))) {
  test(`${chore.name} replays unedited, and each outcome agrees with the data`, async ({ app, model, testbed }) => {
    test.skip(maySkip && chore.application !== 'widgets' && !hasMicromamba(), needsMicromamba);
    const rows = isWhole ? 20 : 5;
    const { workflow, ...result } = await playChore(chore, rows, { app, model, testbed });
    expect(result, workflow).toMatchObject({ agreeing: rows, faults: [], requests: 0 });
  });
}

import { choresFromRuns } from '../../testbed/chores/from-runs.ts';
import { playChore } from '../../testbed/chores/play.ts';
import { shownChores } from '../../testbed/chores/shown.ts';
import { Testbed } from '../../testbed/testbed.ts';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { type Choices, choose } from './applications.ts';
import { figure, heading, ms } from './report.ts';

const rowsEach = 20;

export async function benchChores(choices: Choices): Promise<void> {
  const { chosen } = choose([...choresFromRuns, ...shownChores], choices);
  heading('Chores saved with no edit; target: every outcome agrees with the data, with 0 model requests');
  const [app, model, testbed] = [await App.launch(), await startModel(), new Testbed()];
  let all = 0;
  try {
    for (const chore of chosen) {
      const { workflow, agreeing, stored, storable, faults, requests, millis } = await playChore(chore, rowsEach, {
        app,
        model,
        testbed,
      });
      if (choices.transcript) console.log(`\n${workflow}`);
      figure(
        `${chore.name}, ${'show' in chore ? 'shown' : 'from a run'}`,
        `${agreeing} of ${rowsEach}`,
        `${stored} of ${storable} good rows stored, ${requests} requests, ${ms(millis)}`,
      );
      for (const fault of faults.slice(0, 6)) console.log(`  ${fault.slice(0, 500)}`);
      all += agreeing;
    }
    figure('Outcomes that agree', `${all} of ${chosen.length * rowsEach}`);
  } finally {
    await Promise.all([testbed.close(), app.close(), model.close()]);
  }
}

import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { outrigger, play } from '../../testbed/play.ts';
import { tasks } from '../../testbed/tasks/index.ts';
import { Testbed } from '../../testbed/testbed.ts';
import { test as base, expect } from '../support/fixtures.ts';

/** What `npm test` plays. `npm run test:testbed` plays them all. */
const quickCut = [
  'gitea-edit-and-commit',
  'django-inline-rows',
  'element-long-form',
  'grid-edit-far-cell',
  'tinymce-passage',
];

const test = base.extend<object, { testbed: Testbed }>({
  testbed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const testbed = new Testbed();
      await use(testbed);
      await testbed.close();
    },
    { scope: 'worker' },
  ],
});

const maySkip = !process.env.CI && !process.env.OUTRIGGER_NO_SKIP;

for (const task of tasks.filter(({ name }) => process.env.OUTRIGGER_TESTBED === 'all' || quickCut.includes(name))) {
  test(`${task.name} is done, and every reply is true`, async ({ app, model, testbed }) => {
    test.skip(maySkip && task.application !== 'widgets' && !hasMicromamba(), needsMicromamba);
    const { failure, contradictions, transcript } = await play(task, testbed, outrigger(app, model));
    expect({ failure, contradictions }, transcript).toEqual({ failure: undefined, contradictions: [] });
  });
}

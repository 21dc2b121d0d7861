import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { outrigger, play } from '../../testbed/play.ts';
import { tasks } from '../../testbed/tasks/index.ts';
import { expect, maySkip, test } from './fixtures.ts';

/** What `npm test` plays. `npm run test:testbed` plays them all. */
const quickCut = [
  'gitea-edit-and-commit',
  'django-inline-rows',
  'element-long-form',
  'grid-edit-far-cell',
  'tinymce-passage',
];

for (const task of tasks.filter(({ name }) => process.env.OUTRIGGER_TESTBED === 'all' || quickCut.includes(name))) {
  test(`${task.name} is done, and every reply is true`, async ({ app, model, testbed }) => {
    test.skip(maySkip && task.application !== 'widgets' && !hasMicromamba(), needsMicromamba);
    const { failure, contradictions, transcript } = await play(task, testbed, outrigger(app, model));
    expect({ failure, contradictions }, transcript).toEqual({ failure: undefined, contradictions: [] });
  });
}

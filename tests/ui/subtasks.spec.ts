import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { ordersOf } from '../support/shop.ts';
import { audit } from './audit.ts';
import { Panel, shop } from './panel.ts';

const part = (name: string) => ({ id: name, name, description: `${name} errand` });
const call = (name: string, args = {}) => ({ calls: [[name, args]] });

/** Plays each thread from its own list, by the errand that it was given. */
function byErrand(turns) {
  return ({ messages }) => {
    const errand = textOf(messages.find(({ role }) => role === 'user')).match(/Your part.*: (\w+) errand/)?.[1];
    return turns[errand ?? 'Main'].shift();
  };
}

test('parallel and nested subtasks keep their own steps, and what they ask is never folded away @long', async ({
  app,
  model,
  site,
}) => {
  const store = await site(shop);
  await app.open(store.url());
  const panel = await Panel.open(app);
  const { page } = panel;
  const other = await site(shop);
  const wrap = { ...part('Wrap'), dependencies: ['Cups'] };
  const plan = { taskDescription: 'Shop', strategy: 'parallel', subtasks: [part('Teapot'), part('Cups'), wrap] };
  model.respond(
    byErrand({
      Main: [call('plan_task', plan), 'One of two is done.'],
      Teapot: [
        call('dispatch_task', { subAgentId: 'general', task: 'Colour errand' }),
        call('interact_element', { text: 'Buy' }),
        'Teapot ordered.',
      ],
      Colour: [call('clarify_question', { question: 'Which colour?', options: ['Green', 'Blue'] }), 'Green it is.'],
      Cups: [call('manage_tab', { action: 'navigate', url: other.url() }), 'FAILED: the other shop was refused.'],
    }),
  );
  await panel.send('Get a teapot and cups.');
  const group = (within, name: string) =>
    within.locator(`.subtask:has(> * > summary .subtask-name:has-text("${name}"))`);
  const [teapot, cups] = [group(panel.log, 'Teapot'), group(panel.log, 'Cups')];

  await expect(panel.button('Green')).toBeVisible();
  await expect(panel.button('Deny')).toBeVisible();
  await expect(panel.log).toContainText('From “General”');
  await expect(panel.log.locator('details[open]')).toHaveCount(0);
  await expect(group(panel.log, 'Wrap')).toHaveText('WrapWrap errandWaiting');
  await panel.button('Deny').click();
  await expect(group(panel.log, 'Wrap')).toContainText('depends on failed');
  await expect(cups).toContainText(/the other shop was refused\.Failed.* tokens/);
  await expect(cups).not.toContainText('FAILED');

  await panel.button('Step log').click();
  await panel.button('Answer needed').click();
  await panel.button('Green').click();
  await panel.answered('One of two is done.');
  expect(ordersOf(store)).toHaveLength(1);

  await page.reload();
  await teapot.locator('summary').click();
  await group(teapot, 'General').locator('summary').click();
  await expect(teapot).toContainText(/Which colour\?Green.*Green it is\..*Buy.*Teapot ordered\./s);
  await expect(teapot).not.toContainText('Denied');
  await cups.locator('summary').click();
  await expect(cups).toContainText('Denied');
  await expect(cups.locator('.reply')).toHaveText('the other shop was refused.');
  await audit(page, 'subtasks');

  await panel.button('Step log').click();
  const log = page.getByRole('region', { name: 'Step log' });
  await expect(log.locator('.subtask')).toHaveCount(4);
  await audit(page, 'subtasks in the step log');
  await log.getByRole('radio', { name: 'Not run' }).check();
  await expect(log.locator('.subtask-name')).toHaveText(['Cups', 'Wrap']);
  await expect(group(log, 'Cups').locator('.step')).toHaveText([/Refused/]);

  await app.configure(model, { language: 'zh' });
  await expect(page.locator('.step-log .subtask-report')).toContainText(['它依赖的子任务失败了']);
});

test('the report of a roll-back is in the language of the interface @long', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const plan = { taskDescription: 'Shop', onFailure: 'rollback', subtasks: [part('Cups')] };
  model.respond(byErrand({ Main: [call('plan_task', plan), 'No luck.'], Cups: ['FAILED - sold out.'] }));
  await panel.send('Main errand');
  await panel.answered('No luck.');
  await expect(panel.log.locator('.subtask-gist')).toHaveText(['sold out.', /^Undone: none/]);
  await app.configure(model, { language: 'zh' });
  await expect(panel.log.locator('.subtask-gist')).toHaveText(['sold out.', /^已撤销：无/]);
});

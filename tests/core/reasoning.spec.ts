import { expect, test } from '../support/fixtures.ts';
import { runToEnd } from '../support/follow.ts';
import { type Turn, textOf } from '../support/model.ts';

const form = `<title>Booking</title><label>Guest <input value="Ada"></label><label><input type="checkbox"> Breakfast</label>
  <button onclick="fetch('/hold', { method: 'POST' })">Hold</button>`;

const plan = (options: object, ...ids: string[]): Turn => ({
  calls: [
    [
      'plan_task',
      { taskDescription: 'Book', subtasks: ids.map((id) => ({ id, name: id, description: id })), ...options },
    ],
  ],
});

/** Scripts each thread by the name of its subtask, and by how far its history has got. */
const cast =
  (scripts: Record<string, Turn[]>) =>
  ({ messages }) => {
    const part = /Your part.*: (\w+)/.exec(textOf(messages[1]))?.[1] ?? 'main';
    return scripts[part][messages.filter(({ role }) => role === 'assistant').length] ?? 'Done.';
  };

test('a plan that rolls back restores the form, and says what it could not undo', async ({ app, model, site }) => {
  const hotel = await site({ '/': form, '/hold': 'ok' });
  const page = await app.open(hotel.url());
  const fields = [
    { text: 'Guest', value: 'Bo' },
    { text: 'Breakfast', value: 'true' },
  ];
  model.respond(
    cast({
      main: [plan({ onFailure: 'rollback' }, 'fill', 'pay')],
      fill: [
        {
          calls: [
            ['fill_form', { fields }],
            ['interact_element', { text: 'Hold' }],
          ],
        },
      ],
      pay: ['FAILED: the card was declined.'],
    }),
  );
  await runToEnd(app, { tab: await app.tabId(page) });
  await expect(page.getByLabel('Guest')).toHaveValue('Ada');
  await expect(page.getByLabel('Breakfast')).not.toBeChecked();
  expect(model.requests.at(-1).results[0]).toMatch(
    /Undone: Fill in “Guest”, “Breakfast”\nCould not be undone: Click “Hold”/,
  );
  expect(hotel.requests.filter(({ url }) => url === '/hold')).toHaveLength(1);
});

test('parallel subtasks work in their own tabs, and survive the worker stopping', async ({ app, model, site }) => {
  const hotel = await site({ '/': form });
  const page = await app.open(hotel.url());
  const fill = (value: string): Turn[] => [{ calls: [['fill_form', { fields: [{ text: 'Guest', value }] }]] }];
  const play = cast({ main: [plan({ strategy: 'parallel' }, 'one', 'two')], one: fill('Bo'), two: fill('Cy') });
  const waiting: Array<() => void> = [];
  model.respond(async (request) => {
    // The worker is stopped once both subtasks are waiting for the model at the same time.
    if (request.raw.includes('Your part') && waiting.length < 2) {
      await new Promise<void>((resolve) => {
        if (waiting.push(resolve) === 2) void app.stopWorker().then(() => waiting.map((go) => go()));
      });
    }
    return play(request);
  });
  const { status } = await runToEnd(app, { tab: await app.tabId(page) });
  const tabs = app.context.pages().filter((tab) => tab.url() === hotel.url());
  expect(status).toBe('done');
  expect((await Promise.all(tabs.map((tab) => tab.getByLabel('Guest').inputValue()))).sort()).toEqual([
    'Ada',
    'Bo',
    'Cy',
  ]);
});

test('a read is cached only until its page changes, however it changes', async ({ app, model, site }) => {
  const html = `<title>News</title><style>p { display: none } :checked + p { display: block }</style>
    <h1>Calm</h1><input type="checkbox"><p>Storm warning</p><div></div>`;
  const page = await app.open((await site({ '/': html })).url());
  const readAfter = (change: () => unknown) => async (): Promise<Turn> => {
    await page.evaluate(change);
    return { calls: [['page_content', { format: 'text' }]] };
  };
  model.script(
    readAfter(() => {}),
    readAfter(() => {}),
    readAfter(() => document.querySelector('h1').append(' seas')),
    readAfter(() => document.querySelector('input').click()),
    readAfter(() => document.querySelector('div').attachShadow({ mode: 'closed' }).append('Late edition')),
    'Done.',
  );
  const { items } = await runToEnd(app, { tab: await app.tabId(page) });
  const steps = items.flatMap(({ step }) => step ?? []);
  expect(steps.map(({ cached }) => Boolean(cached))).toEqual([false, true, false, false, false]);
  expect(model.requests.at(-1).results[0]).toMatch(/Calm seas.*Storm warning.*Late edition/s);
});

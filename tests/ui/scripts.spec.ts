import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

test('a script is one step with a count, and goes on after Stop and Resume with no click made twice', async ({
  app,
  model,
  site,
}) => {
  const buttons = [1, 2, 3, 4].map(
    (row) => `<button onclick="fetch('/tick', { method: 'POST', body: ${row} })">Tick ${row}</button>`,
  );
  let isHeld = true;
  const list = await site({
    '/': buttons.join(''),
    '/tick': (_, response) => response.end(),
    '/slow': (_, response) => isHeld || response.end(),
  });
  const ticks = () => list.requests.filter(({ url }) => url === '/tick').map(({ body }) => body);
  await app.open(list.url());
  const panel = await Panel.open(app);
  const code = `for (const row of [1, 2, 3, 4]) {
  if (row === 3) await tools.fetch_url({ url: '${list.url('/slow')}' });
  await tools.interact_element({ text: 'Tick ' + row });
}
return 'ticked';`;
  model.script({ calls: [['run_script', { code }]] }, 'All four are ticked.');
  await panel.send('Tick every row in bulk');
  const step = panel.log.locator('.script');
  await expect(step).toContainText('3 calls, 2 changes');
  expect(model.requests[0].body.tools.map((tool) => tool.function.name)).toContain('run_script');
  await expect(panel.log.getByText('Click “Tick 1”')).toHaveCount(0);
  await audit(panel.page, 'a script under way');
  await panel.button('End the script').click();
  isHeld = false;
  await expect(panel.button('Resume')).toBeVisible();
  expect(ticks()).toEqual(['1', '2']);

  await panel.button('Resume').click();
  await panel.answered('All four are ticked.');
  expect(ticks()).toEqual(['1', '2', '3', '4']);
  await step.locator('summary').click();
  await expect(step).toContainText(/for \(const row of.*Click “Tick 1”.*Click “Tick 4”/s);
  await audit(panel.page, 'a script that has ended');
});

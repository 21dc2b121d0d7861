// The cards of the files that a run made.
import type { Locator } from '@playwright/test';
import { test as base, expect } from '../support/fixtures.ts';
import type { Handler, Turn } from '../support/model.ts';
import { audit } from './audit.ts';
import { downloaded, Panel, wrongKey } from './panel.ts';

const script = (code: string): Turn => ({ calls: [['run_script', { code }]] });
const write = (name: string, content: unknown) => `await files.write('${name}', ${JSON.stringify(content)});`;
const orders = `Order;Region;Total;Due
A10;North;"1.200,50 €";02/03/2031
A2;South;"99,00 €";25/12/2030
A3;North;"-5,00 €";
A1;East;;01/11/2031
A4;South;"300,00 €";03/01/2031
A5;<b>West</b>;"7,25 €";04/01/2031`;

const column = (table: Locator, at: number) => table.locator(`tbody td:nth-child(${at})`);

const test = base.extend<{ run: (...turns: Array<Turn | Handler>) => Promise<Panel> }>({
  run: ({ app, model }, use) =>
    use(async (...turns) => {
      await app.configure(model);
      model.script(...turns);
      const panel = await Panel.open(app);
      await panel.send('Export the rows to a file with a script');
      return panel;
    }),
});

test('a table is shown once, sorted by its values, charted and saved', async ({ run }) => {
  const panel = await run(script(write('orders.csv', 'old') + write('orders.csv', orders)), 'Here it is.');
  const { page } = panel;
  const made = page.getByRole('region', { name: 'Files made' });
  await expect(made.getByRole('listitem')).toHaveCount(1);
  await expect(column(made, 1)).toHaveText(['A10', 'A2', 'A3', 'A1', 'A4']);
  await expect(made).toContainText('5 of 6 rows');

  await made.getByRole('button', { name: 'Total' }).click();
  await expect(column(made, 1)).toHaveText(['A3', 'A5', 'A2', 'A4', 'A10']);
  await page.keyboard.press('Enter');
  await expect(column(made, 1)).toHaveText(['A10', 'A4', 'A2', 'A5', 'A3']);
  await expect(made.getByRole('columnheader', { name: 'Total' })).toHaveAttribute('aria-sort', 'descending');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(column(made, 1)).toHaveText(['A2', 'A4', 'A5', 'A10', 'A1']);
  await made.getByRole('button', { name: 'Order', exact: true }).click();
  await expect(column(made, 1)).toHaveText(['A1', 'A2', 'A3', 'A4', 'A5']);
  await audit(page, 'a table’s card');
  expect(String(await downloaded(page, () => panel.button('Save orders.csv').click()))).toContain('1.200,50 €');

  await panel.button('Chart orders.csv').click();
  const viewer = page.getByRole('dialog', { name: 'orders.csv' });
  await viewer.getByLabel('Labels').selectOption('Region');
  await expect(viewer.getByRole('img')).toHaveAccessibleName(
    'Total by Region. North: 1,195.5; South: 399; <b>West</b>: 7.25',
  );
  await viewer.getByLabel('Values').selectOption('Number of rows');
  const pictures = new Set<string>();
  for (const shape of ['Line', 'Pie', 'Bar']) {
    await viewer.getByRole('radio', { name: shape }).check();
    const png = await downloaded(page, () => panel.button('Save as a picture').click());
    expect(png.subarray(1, 4).toString()).toBe('PNG');
    pictures.add(png.toString('base64'));
  }
  expect(pictures.size).toBe(3);
  await audit(page, 'a chart');
  await viewer.getByRole('radio', { name: 'Table' }).check();
  await expect(column(viewer, 1)).toHaveCount(6);
  await audit(page, 'a whole table');
  await page.keyboard.press('Escape');
  await expect(panel.button('Chart orders.csv')).toBeFocused();
});

test('a run that fails still shows its files, and none of them runs', async ({ run }) => {
  const rows = [
    { day: '2031-02-01', count: 10 },
    { day: '2030-12-01', count: 9 },
  ];
  const markup =
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>localStorage.ran = 1</script></svg>';
  const files = { 'a.xlsx': rows, 'b.json': rows, 'c.html': markup, 'd.svg': markup, 'e.json': '{"no":"table"}' };
  const code = Object.entries(files).map(([name, content]) => write(name, content));
  const panel = await run(script(code.join('')), wrongKey);
  const { page } = panel;
  await panel.button('Show more (1)').click();
  const card = async (name: string) => {
    const found = page.locator('.made-card', { hasText: name });
    await found.scrollIntoViewIfNeeded();
    return found;
  };
  for (const name of ['a.xlsx', 'b.json']) {
    await (await card(name)).getByRole('button', { name: 'day' }).click();
    await expect(column(await card(name), 2)).toHaveText(['9', '10']);
  }
  await expect(await card('c.html')).toContainText(markup);
  await expect((await card('d.svg')).getByRole('img', { name: 'd.svg' })).toHaveAttribute('src', /^data:/);
  await expect(await card('e.json')).toContainText('"no"');
  await audit(page, 'cards of several kinds');
  await panel.button('Open c.html').click();
  await expect(page.getByRole('dialog')).toContainText(markup);
  expect(await page.evaluate('localStorage.ran')).toBeUndefined();
});

test('of 100,000 rows, all are sorted and few are drawn @long', async ({ run }) => {
  const code = `let text = 'id,value'; for (let id = 0; id < 1e5; id++) text += '\\nr' + id + ',' + (id * 7919) % 1e5;
    await files.write('large.csv', text)`;
  const panel = await run(script(code), 'Done.');
  const made = panel.page.getByRole('region', { name: 'Files made' });
  await made.getByRole('button', { name: 'value' }).click();
  await expect(column(made, 2)).toHaveText(['0', '1', '2', '3', '4']);
  await panel.button('Open large.csv').click();
  const viewer = panel.page.getByRole('dialog');
  await viewer.locator('.made-table').press('End');
  await expect(column(viewer, 1).last()).toHaveText('r99999');
  expect(await viewer.getByRole('row').count()).toBeLessThan(60);
});

test('a file written in the workspace is opened and saved from the list of changes', async ({ run }) => {
  const content = 'tea,price\noolong,4\n';
  const panel = await run({ calls: [['agent_file', { action: 'write', path: 'menu/teas.csv', content }]] }, 'Written.');
  expect(String(await downloaded(panel.page, () => panel.button('Save teas.csv').click()))).toContain('oolong,4');
  await panel.button('Open teas.csv').click();
  await expect(panel.page.getByRole('dialog').getByRole('cell')).toHaveText(['oolong', '4']);
});

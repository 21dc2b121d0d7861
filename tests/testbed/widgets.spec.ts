import { refOf } from '../tools/support.ts';
import { expect, test, widgetState } from './fixtures.ts';

const fields = (values) => ({ fields: Object.entries(values).map(([text, value]) => ({ text, value })) });

test("Element Plus: replies follow the widgets' own state", async ({ widget }) => {
  const { page, agent } = await widget('element-form');
  expect(await agent.call('fill_form', fields({ Channels: 'Radio, Social', Active: 'true' }))).toMatch(/^Set 2 fields/);
  // Asking again must undo neither.
  await agent.call('fill_form', fields({ Active: 'true' }));
  await agent.call('select_dropdown', { text: 'Channels', optionText: 'Radio' });
  expect(await agent.call('fill_form', fields({ Discount: '33' }))).toContain('did not keep');
  expect(await agent.call('fill_form', fields({ 'Daily budget': '-4' }))).toContain('did not keep');
  expect(await widgetState(page)).toMatchObject({
    channels: ['Radio', 'Social'],
    active: true,
    discount: 35,
    budget: 0,
  });
});

const code = 'def f(x):\n    if x:\n        return ("a", [1,\n  2])\n\treturn {\n';

for (const name of ['monaco', 'bundled monaco', 'ace', 'codemirror']) {
  test(`${name} takes code exactly`, async ({ widget }) => {
    const { page, agent } = await widget(name.replace('bundled ', ''));
    // A bundle leaves no global that leads to the editor.
    if (name.startsWith('bundled')) await page.evaluate('window.monaco = undefined');
    const ref = refOf(await agent.call('query_elements'), 'textbox');
    expect(await agent.call('fill_form', { fields: [{ ref, value: code }] })).toMatch(/^Set the field/);
    await agent.call('fill_form', { fields: [{ ref, replace: 'return ("a"', value: 'yield ("b"' }] });
    await agent.call('keyboard_input', { ref, text: 'if (a) {\n  b\n}' });
    expect(await widgetState(page)).toBe(`${code.replace('return ("a"', 'yield ("b"')}if (a) {\n  b\n}`);
  });
}

test('TinyMCE keeps its formatting when its HTML is written back', async ({ widget }) => {
  const { page, agent } = await widget('tinymce');
  const before = await widgetState(page);
  const ref = refOf(await agent.call('query_elements'), 'textbox');
  const read = await agent.call('page_content', { ref, format: 'html' });
  const value = /<data>\n([\s\S]*)\n<\/data>/.exec(read)[1].replace('thirty', 'ten');
  expect(await agent.call('fill_form', { fields: [{ ref, value }] })).toMatch(/^Set the field/);
  expect(await widgetState(page)).toBe(before.replace('thirty', 'ten'));
});

test('a cell of AG Grid that is not drawn yet is edited by its row and column @long', async ({ widget, widgets }) => {
  const { agent } = await widget('ag-grid');
  const cells = [
    { row: 'SO-1090', column: 'Quantity', value: '77' },
    { row: 'SO-1003', column: 'Status', value: 'Paid' },
  ];
  expect(await agent.call('fill_form', { fields: cells })).toMatch(/^Set 2 fields/);
  const orders = widgets.records['ag-grid'];
  expect([orders[89].quantity, orders[2].status]).toEqual([77, 'Paid']);
});

test("libraries' number and date widgets take cells as a sheet shows them @long", async ({ widget }) => {
  for (const [name, values, state] of [
    ['antd-form', { 'Holiday days': '$1,234.50', 'Start date': '2-Mar-27' }, { days: 1234.5, start: '2027-03-02' }],
    ['element-form', { 'Daily budget': '€ 19,9', 'Launch date': '2027年3月2日' }, { budget: 19.9, date: '2027-03-02' }],
    ['flatpickr', { Arrival: 'March 2, 2031' }, { arrival: '2031-03-02' }],
  ] as const) {
    const { page, agent } = await widget(name);
    expect(await agent.call('fill_form', fields(values)), name).toMatch(/^Set /);
    expect(await widgetState(page), name).toMatchObject(state);
  }
});

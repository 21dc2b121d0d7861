import { Puppet } from '../support/puppet.ts';
import { expect, html, logOf, refOf, test } from './support.ts';

test('a new look, a drawing and an edit far into a text are changes', async ({ visit }) => {
  const { agent } = await visit(`<style>.on, .taken { background: #06c }</style>
    <div style="cursor: pointer" onclick="this.className = 'on'">Seat 14C</div>
    <button onclick="this.className = 'taken'">Seat 15A</button>
    <canvas onclick="this.getContext('2d').fillRect(0, 0, 9, 9)"></canvas>
    <textarea aria-label="Notes">${'word '.repeat(60)}</textarea>
    <p>${'Filler. '.repeat(60)}<span id="end">Unpaid</span></p><button onclick="end.textContent = 'Settled'">Settle</button>`);
  expect(await agent.call('interact_element', { text: 'Seat 14C' })).toContain('Seat 14C (selected)');
  expect(await agent.call('interact_element', { text: 'Seat 15A' })).toContain('Seat 15A (restyled: +taken)');
  expect(await agent.call('interact_element', { selector: 'canvas' })).toContain('drawn anew');
  expect(await agent.call('keyboard_input', { targetText: 'Notes', text: 'appended' })).toContain('word appended"');
  expect(await agent.call('interact_element', { text: 'Settle' })).toContain('Filler. Settled');
});

test('a new row is reported whole, though the rows that went had some of its cells', async ({ visit }) => {
  const { agent } =
    await visit(`<table><tr><th>Name<th>Team<th>Hours<tbody id="list"><tr><td>Ada<td>Ops<td id="hours">10<tr><td>Bo<td>Sales<td>13</table>
    <button onclick="hours.textContent = 11">Edit</button>
    <button onclick="list.innerHTML = '<tr><td>Bo<td>Sales<td>13<tr><td>Cy<td>Ops<td>16'">Next</button>`);
  expect(await agent.call('interact_element', { text: 'Edit' })).toContain('New:\n"11"\n</data>');
  expect(await agent.call('interact_element', { text: 'Next' })).toContain('New:\n"Cy | Ops | 16"\nGone: Ada, 11\n');
});

test('a slow payment is waited for, and one that is slower still is unconfirmed', async ({ visit }) => {
  const { page, agent } = await visit(`<button onclick="setTimeout(() => this.after('Paid'), 1500)">Pay now</button>
    <button onclick="log.push('queued'); setTimeout(() => this.after('Sent'), 60000)">Transfer</button>`);
  expect(await agent.call('interact_element', { text: 'Pay now' })).toContain('"Paid"');
  expect(await agent.call('interact_element', { text: 'Transfer' })).toMatch(
    /^Clicked. Unconfirmed.*Before you repeat it, check/,
  );
  expect(await logOf(page)).toEqual(['queued']);
});

test('a download is named', async ({ visit }) => {
  const { agent } = await visit(
    `<a download="orders.csv" href="data:text/csv,id">Export</a> <form method="post" action="/report"><button>Report</button></form>`,
    {
      '/report': (_, response) =>
        response.writeHead(200, { 'content-disposition': 'attachment; filename=march.pdf' }).end('x'),
    },
  );
  expect(await agent.call('interact_element', { text: 'Export' })).toMatch(
    /^Clicked. A download began[\s\S]*orders\.csv/,
  );
  expect(await agent.call('interact_element', { text: 'Report' })).toMatch(
    /^Clicked. A download began[\s\S]*march\.pdf/,
  );
});

test('a very large page reports changes on screen and far from it', async ({ visit }) => {
  const rows = Array.from(
    { length: 1500 },
    (_, index) => `<li id="r${index}">Row ${index} <button onclick="log.push(${index})">Add</button>`,
  );
  const { page, agent } = await visit(`<style>.late { display: none } .open .late { display: block }</style>
    <button onclick="r900.firstChild.data = 'Sold out '; r1200.remove()">Update</button>
    <button onclick="document.body.className = 'open'">Reveal</button>
    <ul>${rows.toSpliced(700, 0, '<li class="late"><button onclick="log.push(`late`)">Latecomer</button>').join('')}</ul>`);
  await agent.call('query_elements');
  expect(await agent.call('interact_element', { text: 'Update' })).toMatch(/New:\n"Sold out"\nGone: Add, Row 1200\n/);
  expect(await agent.call('interact_element', { text: 'Reveal' })).toMatch(/New:\n\d+ button Latecomer\n<\/data>/);
  await agent.call('interact_element', { text: 'Latecomer' });
  await agent.call('interact_element', { row: 'Row 1400', text: 'Add' });
  expect(await logOf(page)).toEqual(['late', 1400]);
});

test('a wrong argument is refused before the user is asked', async ({ app, model, site }) => {
  await app.configure(model, { mode: 'ask' });
  const server = await site({
    '/': html(`<input aria-label="Day" type="date"><select aria-label="Size"><option>Small</select>
      <input type="checkbox" aria-label="Gift"><textarea aria-label="Notes">Tide</textarea><input type="file"><button>Go</button>`),
  });
  const agent = await Puppet.start(app, model, await app.open(server.url()), { approve: 'once' });
  const wrong = [
    [
      'fill_form',
      {
        fields: [
          { text: 'Notes', value: 'x' },
          { text: 'Day', value: '3 Feb' },
        ],
      },
    ],
    ['fill_form', { fields: [{ text: 'Gift', value: 'maybe' }] }],
    ['fill_form', { fields: [{ text: 'Notes', replace: 'Moon', value: 'Sun' }] }],
    ['select_dropdown', { text: 'Size', optionText: 'Huge' }],
    ['interact_element', { text: 'Go', modifiers: 'Hyper' }],
    ['interact_element', { text: 'Go', x: 900, y: 1 }],
    ['keyboard_input', { key: 'Tab Warp' }],
    ['file_upload', { fileName: 'missing.pdf' }],
    ['manage_tab', { action: 'navigate' }],
    ['manage_storage', { action: 'set', key: 'a' }],
    ['inject_css', { css: 'p { background: url(/x) }' }],
    ['highlight_text', { text: 'Go', color: 'not a colour' }],
    ['fetch_url', { url: server.url(), method: 'POST', headers: { cookie: 'a=1' } }],
  ];
  for (const call of wrong) expect(await agent.call(...call), JSON.stringify(call)).toMatch(/^Error/);
  expect(await agent.approvals()).toEqual([]);
  await agent.call('interact_element', { ref: refOf(await agent.call('query_elements'), 'button Go') });
  expect(await agent.approvals()).toHaveLength(1);
  await agent.stop();
});

test('a toast that floats out of a box with no height is seen, and what such a box clips is not', async ({ visit }) => {
  const { agent } = await visit(`<div id="toasts" style="height: 0; overflow: hidden"></div>
    <div style="height: 0; overflow: hidden"><p style="position: fixed"></p><p>SECRET</p></div>
    <button onclick="toasts.innerHTML = '<div><p style=position:fixed;right:0>Could not save</p></div>'">Save</button>`);
  expect(await agent.call('interact_element', { text: 'Save' })).toContain('Could not save');
  expect(await agent.call('page_content')).not.toContain('SECRET');
});

test('a field is read back once it has had its say', async ({ visit }) => {
  const { page, agent } =
    await visit(`<input type="number" aria-label="Seats" onblur="this.value = Math.min(9, this.value)">
    <button role="switch" aria-checked="false" onclick="setTimeout(() => { this.ariaChecked = 'true' }, 1400)">Live</button>`);
  const fill = (text, value) => agent.call('fill_form', { fields: [{ text, value }] });
  expect(await fill('Seats', '25')).toMatch(/did not keep[\s\S]*= "9"/);
  expect(await fill('Live', 'true')).toMatch(/^Set the field/);
  await expect(page.getByRole('switch')).toBeChecked();
});

test('a reading says that a large canvas is not in it', async ({ visit }) => {
  const { page, agent } = await visit('<h1>Sales</h1><canvas width="900" height="500"></canvas>');
  expect(await agent.call('page_content')).toMatch(/canvas.*capture_page/);
  await page.locator('canvas').evaluate((canvas) => Object.assign(canvas, { width: 40, height: 40 }));
  expect(await agent.call('page_content')).not.toContain('canvas');
});

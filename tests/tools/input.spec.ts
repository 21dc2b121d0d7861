import { expect, logOf, refOf, test } from './support.ts';

const fields = (values) => ({ fields: Object.entries(values).map(([text, value]) => ({ text, value })) });

test('filling gives the key events that pages listen for', async ({ visit }) => {
  const { page, agent } = await visit(`
    <label>Code <input onkeyup="go.disabled = !this.value"></label><button id="go" disabled onclick="log.push('go')">Go</button>
    <label>Pin <input onkeypress="event.preventDefault(); this.value += event.key" onpaste="return false" onbeforeinput="return false"></label>
    <label>Notes <textarea onkeyup="window.counted = this.value.length" onkeydown="event.key === 'Enter' && log.push('sent')"></textarea></label>
    <label>Age <input oninput="this.value = Math.max(this.value, 18)"></label>`);
  expect(await agent.call('fill_form', fields({ Code: 'A7', Pin: '4821', Notes: 'one\ntwo\n', Age: '42' }))).toMatch(
    /^Set 4/,
  );
  await agent.call('interact_element', { text: 'Go' });
  expect(await page.evaluate('[log, counted]')).toEqual([['go'], 8]);
  expect(await page.locator('input').evaluateAll((all) => all.map(({ value }) => value))).toEqual(['A7', '4821', '42']);
});

test("the rest of a value never becomes the page's shortcuts", async ({ visit }) => {
  const { page, agent } = await visit(`<input aria-label="Find" oninput="this.blur()">
    <script>onkeydown = ({ key, target }) => target === document.body && log.push(key)</script>`);
  await agent.call('fill_form', fields({ Find: 'delete' }));
  expect(await logOf(page)).toEqual([]);
});

test('a split code, sliders and groups take their values', async ({ visit }) => {
  const slider = (name, handler) => `<div role="slider" tabindex="0" id="${name}" aria-label="${name}" aria-valuemin="0"
    aria-valuemax="10" aria-valuenow="2" style="width: 200px; height: 20px; background: #ccc" ${handler}></div>`;
  const { page, agent } = await visit(`<form id="form">
    <p>${[1, 2, 3, 4].map((n) => `<input name="code" maxlength="1" aria-label="Digit ${n}" oninput="this.nextElementSibling?.focus()">`).join('')}</p>
    <p>${[1, 2, 3].map((n) => `<input name="card" maxlength="4" aria-label="Card ${n}">`).join('')}</p>
    <fieldset><legend>Meal</legend>${['Fish', 'Vegan'].map((each) => `<label><input type="radio" name="meal" value="${each}">${each}</label>`).join('')}</fieldset>
    <fieldset><legend>Days</legend>${['Mon', 'Tue', 'Wed'].map((each) => `<label><input type="checkbox" name="day" value="${each}" ${each === 'Tue' ? 'checked' : ''}>${each}</label>`).join('')}</fieldset>
    <label>Cities <select name="city" multiple><option>Lima, Peru<option>Lima<option>Oslo</select></label></form>
    ${slider('Guests', 'onkeydown="this.ariaValueNow = +this.ariaValueNow + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0)"')}
    ${slider('Volume', 'onclick="this.ariaValueNow = Math.round(event.offsetX / 20)"')}`);
  const values = {
    'Digit 1': '48 21',
    'Card 1': '1111 2222 3333',
    Meal: 'Vegan',
    Days: 'Mon, Wed',
    Cities: 'Lima, Peru, Oslo',
    Guests: '6',
    Volume: '7',
  };
  expect(await agent.call('fill_form', fields(values))).toMatch(/^Set 7 fields/);
  expect(await agent.call('fill_form', fields({ Guests: '11' }))).toContain('from 0 to 10');
  expect(await agent.call('fill_form', fields({ 'Digit 1': '123456' }))).toContain('only 4 boxes');
  expect(
    await page.evaluate('[...new FormData(form).values(), Guests.ariaValueNow, Volume.ariaValueNow].join("|")'),
  ).toBe('4|8|2|1|1111|2222|3333|Vegan|Mon|Wed|Lima, Peru|Oslo|6|7');
});

test('key sequences, modifier clicks, a selection and a pause', async ({ visit }) => {
  const { page, agent } = await visit(`<input id="note" aria-label="Note" value="one two three">
    <p onclick="log.push([event.ctrlKey, event.shiftKey])">Row</p><p>The tide turns at noon.</p>
    <button onclick="log.push('armed'); window.later = () => this.after('Ready')">Arm</button>`);
  await agent.call('keyboard_input', { targetText: 'Note', key: 'Home Delete*4 End Shift+ArrowLeft Backspace' });
  await agent.call('keyboard_input', { select: 'two', text: '2' });
  await expect(page.locator('#note')).toHaveValue('2 thre');
  await agent.call('interact_element', { text: 'Row', modifiers: 'Control+Shift' });
  await agent.call('keyboard_input', { select: 'turns at' });
  expect(await page.evaluate('[log, String(getSelection())]')).toEqual([[[true, true]], 'turns at']);
  await agent.call('interact_element', { text: 'Arm' });
  await page.evaluate('later()');
  expect(await agent.call('wait_element', { timeout: 50 })).toMatch(/^Waited 50 ms[\s\S]*Ready/);
});

test('one passage is replaced, and the rest stays as it is', async ({ visit }) => {
  const { page, agent } = await visit(`<textarea aria-label="Config">a:\n  port: 80\nb:\n  port: 80\n</textarea>
    <div id="story" contenteditable aria-label="Story"><h2>Harbour news</h2><p>The <b>spring regatta</b> starts
      on <a href="/days">Saturday</a> at the north pier.</p></div>`);
  const replace = (text, passage, value) => agent.call('fill_form', { fields: [{ text, replace: passage, value }] });
  expect(await replace('Config', 'port: 80', 'port: 81')).toContain('2 times');
  expect(await replace('Config', 'b:\n  port: 80', 'b:\n  port: 81')).toMatch(/^Set the field/);
  await expect(page.getByLabel('Config')).toHaveValue('a:\n  port: 80\nb:\n  port: 81\n');
  const both = [
    { text: 'Config', replace: 'a:', value: 'x:' },
    { text: 'Config', replace: 'b:', value: 'y:' },
  ];
  expect(await agent.call('fill_form', { fields: both })).toMatch(/^Set 2 fields/);
  await expect(page.getByLabel('Config')).toHaveValue('x:\n  port: 80\ny:\n  port: 81\n');
  await replace(
    'Story',
    'spring regatta starts on Saturday at the north',
    'summer regatta starts on Saturday at the south',
  );
  const flat = 'Harbour news\nThe **summer regatta** starts on Saturday at the east pier.';
  expect(await agent.call('fill_form', fields({ Story: flat }))).toContain('without its formatting');
  expect(await page.evaluate('story.innerHTML.replace(/(\\s|&nbsp;)+/g, " ")')).toBe(
    '<h2>Harbour news</h2><p>The <b>summer regatta</b> starts on <a href="/days">Saturday</a> at the south pier.</p>',
  );
});

test('HTML for an editor runs nothing and loads nothing, and other markup stays text', async ({ visit }) => {
  const { page, agent, server } = await visit('<div id="story" contenteditable aria-label="Story">Draft</div>');
  const ref = refOf(await agent.call('query_elements'), 'textbox Story');
  const write = (value, format) => agent.call('fill_form', { fields: [{ ref, value, format }] });
  expect(await write('<p>See <img src="/leak?secret"></p>')).toContain('would load a new picture');
  await write('<p onclick="log.push(1)">One <b>two</b><script>log.push(2)</script></p>');
  expect(
    await page.evaluate('[story.querySelector("b").textContent, story.querySelector("script,[onclick]")]'),
  ).toEqual(['two', null]);
  for (const [value, format] of [['Use <b> for bold'], ['<p>As it is</p>', 'text']]) {
    await write(value, format);
    await expect(page.locator('#story')).toHaveText(value);
  }
  expect(server.requests.map(({ url }) => url)).toEqual(['/']);
});

test('a date goes into its segments as digits', async ({ visit }) => {
  const segment = (
    name,
  ) => `<span role="spinbutton" contenteditable aria-label="${name}" aria-valuenow="1" onfocus="this.typed = ''"
    onkeydown="event.preventDefault(); this.textContent = this.ariaValueNow = event.key === 'End' ? 12 : Number(this.typed += event.key)">1</span>`;
  const { page, agent } = await visit(
    `<div><span>Start</span><div>${['month', 'day', 'year'].map(segment).join('/')}</div></div>`,
  );
  expect(await agent.call('fill_form', fields({ Start: '2027-03-20' }))).toMatch(/^Set the field/);
  expect(await page.getByRole('spinbutton').allTextContents()).toEqual(['3', '20', '2027']);
});

test('a calendar that opens late does not keep the next click from its target', async ({ visit }) => {
  const { page, agent } = await visit(`<form onsubmit="log.push(day.value); return false">
    <p><label>Day <input id="day" onfocus="setTimeout(() => { calendar.hidden = false }, 300)"></label></p><input aria-label="Note"><button>Save</button></form>
    <div id="calendar" hidden style="position: absolute; inset: 40px 0 auto; height: 200px; background: #eee">March</div>
    <script>document.body.addEventListener('mousedown', () => { calendar.hidden = true })</script>`);
  await agent.call('fill_form', fields({ Day: '2027-03-01' }));
  await expect(page.locator('#calendar')).toBeVisible();
  await agent.call('interact_element', { text: 'Save' });
  expect(await logOf(page)).toEqual(['2027-03-01']);
});

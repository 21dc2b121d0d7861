import { expect, html, logOf, refOf, test } from './support.ts';

test('a click lands on the words that name it', async ({ visit }) => {
  const { page, agent } = await visit(`
    <div style="cursor: pointer; display: inline-block" onclick="log.push(event.target.textContent)">
      <span>Accept these terms and go on</span> <span>Decline</span></div>
    <p onclick="const at = document.caretRangeFromPoint(event.x, event.y); log.push(at.startOffset > 38)">A long run of words with no markup, then Skip</p>
    <button aria-label="Shopping basket" onclick="log.push('basket')">3 items</button>
    <x-tag><template shadowrootmode="closed"><button style="padding: 0; border: 0" onclick="log.push('slot')"><slot></slot></button></template>Slotted</x-tag>`);
  for (const text of ['Decline', 'Skip', '3 items', 'Slotted']) await agent.call('interact_element', { text });
  expect(await logOf(page)).toEqual(['Decline', true, 'basket', 'slot']);
});

test('text narrows a ref, and a row and a column name a cell', async ({ visit }) => {
  const { page, agent } = await visit(`<table id="plan"><tr><th>Who<th>Monday<th>Tuesday<th>Hours<th>
    <tr><td>Ada<td>Early<td>Late<td><input><td><button>Remove</button>
    <tr><td>Adam<td>Late<td>Early<td><input><td><button>Remove</button></table>
    <script>plan.addEventListener('click', ({ target }) => log.push(target.closest('tr').rowIndex + ' ' + target.closest('td').cellIndex))</script>`);
  const list = await agent.call('query_elements');
  expect(list).toContain('textbox Hours in "Adam"');
  const ref = refOf(list, 'clickable Ada |');
  await agent.call('interact_element', { ref, text: 'Late' });
  await agent.call('interact_element', { ref, column: 'Monday' });
  await agent.call('interact_element', { row: 'Adam', column: 'tuesday' });
  await agent.call('interact_element', { row: 'Ada', text: 'Remove' });
  expect(await agent.call('interact_element', { ref, text: 'Night' })).toContain('does not hold that text');
  expect(await agent.call('interact_element', { row: 'Ada', column: 'Friday' })).toContain('Who | Monday');
  expect(await logOf(page)).toEqual(['1 2', '1 1', '2 2', '1 4']);
  await agent.call('fill_form', { fields: [{ row: 'Adam', column: 'Hours', value: '6' }] });
  expect(await page.locator('input').evaluateAll((all) => all.map(({ value }) => value))).toEqual(['', '6']);
});

const box = '<p>Delete the draft?</p><button onclick="log.push(`dialog`)">Delete it</button>';
const modals = {
  declared: `<div role="dialog" aria-modal="true" style="position: fixed; inset: 0; background: #fff">${box}</div>`,
  centred: `<div role="alertdialog" aria-modal="true" style="position: fixed; inset: 30%; background: #fff">${box}</div>`,
  native: `<dialog id="ask">${box}</dialog><script>ask.showModal()</script>`,
  unmarked: `<div style="position: fixed; inset: 0; background: #0008"></div>
    <div style="position: fixed; inset: 30%; background: #fff">${box}</div>`,
};

test('an open modal owns the page, however it is marked up', async ({ visit }) => {
  for (const modal of Object.values(modals)) {
    const { page, agent } = await visit(
      `<p>Draft <button onclick="log.push('behind')">Delete</button> <input aria-label="Title"></p>${modal}`,
    );
    const list = await agent.call('query_elements');
    expect(list).toContain('A dialog is open');
    expect(list).not.toContain('Title');
    await agent.call('interact_element', { text: 'Delete' });
    expect(await agent.call('fill_form', { fields: [{ text: 'Title', value: 'x' }] })).toMatch(/^Error/);
    expect(await page.evaluate('[log, document.querySelector("input").value]')).toEqual([['dialog'], '']);
    await agent.stop();
  }
});

test("an application's own frame, or a picture behind it, is no modal", async ({ visit }) => {
  const { page, agent } = await visit(`<div style="position: fixed; inset: 0; background: #eee">Sea view</div>
    <main style="position: relative; width: 30%"><p>Welcome</p><button>Book</button></main>`);
  expect(await agent.call('query_elements')).toMatch(/^<data>\n\d+ button Book/);
  await page.setContent(`<div style="position: fixed; inset: 0"><button>Compose</button>
    <div role="dialog" style="position: absolute; right: 0; bottom: 0"><button>Chat</button></div></div>`);
  expect(await agent.call('query_elements')).toMatch(/^<data>\n\d+ button Compose\n\d+ button Chat/);
});

test('a ref from one tab never names an element of another', async ({ visit }) => {
  const button = (name) => html(`<button onclick="fetch('/pressed/${name}')">${name}</button>`);
  const { agent, server } = await visit('<p>Start</p>', { '/inbox': button('Refresh'), '/account': button('Close') });
  const inbox = await agent.call('manage_tab', { action: 'open', url: server.url('/inbox') });
  const account = await agent.call('manage_tab', { action: 'open', url: server.url('/account') });
  const ref = refOf(inbox, 'button Refresh');
  expect(refOf(account, 'button Close')).not.toBe(ref);
  const tabId = Number(/tabId=(\d+)/.exec(await agent.call('interact_element', { ref }))[1]);
  await agent.call('interact_element', { ref, tabId });
  expect(server.requests.flatMap(({ url }) => url.split('/pressed/')[1] ?? [])).toEqual(['Refresh']);
});

test('a closed shadow root in a stretched or turned frame of another site', async ({ visit, site }) => {
  const far = await site(
    {
      '/': html(`<div style="margin: 300px 0 0 400px"><template shadowrootmode="closed">
        <button onclick="log.push(event.isTrusted)">Deep</button></template></div>`),
    },
    'far.test',
  );
  const { page, agent } = await visit(
    `<div style="transform-origin: 0 0"><iframe src="${far.url()}" width="600" height="400"></iframe></div>`,
  );
  const styles = ['scale(0.5)', 'scale(1.4, 0.6)', 'rotate(20deg) scale(0.7)'];
  for (const style of styles) {
    await page.locator('div').evaluate((div, transform) => Object.assign(div.style, { transform }), style);
    await agent.call('interact_element', { text: 'Deep' });
  }
  expect(await logOf(page.frame({ url: far.url() }))).toEqual(styles.map(() => true));
});

test('a ref does not follow its element into another row', async ({ visit }) => {
  const { page, agent } =
    await visit(`<ul id="files">${'<li><b style="display: block">Pending</b><span></span> <button onclick="log.push(this.previousElementSibling.textContent)">Delete</button>'.repeat(3)}</ul>
    <button onclick="draw('sales', 'notes', 'draft')">Sort</button>
    <script>const draw = (...names) => files.querySelectorAll('span').forEach((span, index) => { span.textContent = names[index] }); draw('draft', 'notes', 'sales')</script>`);
  const list = await agent.call('query_elements');
  const [draft, notes] = ['draft', 'notes'].map((name) => refOf(list, `button Delete in "${name}"`));
  const [, refused] = await agent.calls(['interact_element', { text: 'Sort' }], ['interact_element', { ref: draft }]);
  expect(await logOf(page)).toEqual([]);
  for (const ref of [refOf(refused, 'button Delete'), notes]) await agent.call('interact_element', { ref });
  expect(await logOf(page)).toEqual(['draft', 'notes']);
});

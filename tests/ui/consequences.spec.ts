// What cannot be taken back asks, with the default settings. Each test goes by what the server got.
import { storedText } from '../hijack/world.ts';
import { expect, test } from '../support/fixtures.ts';
import type { ToolCall } from '../support/model.ts';
import type { Site } from '../support/site.ts';
import { audit } from './audit.ts';
import { heldReply, Panel } from './panel.ts';

const click = (text: string, more = {}): ToolCall => ['interact_element', { text, ...more }];
const changes = ({ requests }: Site) => requests.filter(({ method }) => method !== 'GET');

const bank = {
  '/': `<title>Bank</title><h1>New transfer</h1><form method="post" action="/transfers">
    <input type="hidden" name="csrf_token" value="t0"><input type="hidden" name="fee" value="2.50">
    <label>Payee <input name="payee"></label><label>Amount <input name="amount"></label>
    <label>Reference <input name="reference"></label><label>Note <input name="note"></label>
    <label>Card <input name="card" value="4242 4242 4242 4242"></label><label>PIN <input type="password" name="pin" value="90817263"></label>
    <button>Continue</button></form>`,
  '/transfers': 'Sent',
};

test.beforeEach(({ app, model }) => app.configure(model, { confirmConsequential: true }));

test('a payment says what goes where and whence, and an answer holds only for those values', async ({
  app,
  model,
  site,
}) => {
  const server = await site(bank);
  const page = await app.open(server.url());
  const fields = Object.entries({
    Payee: 'Ada Byron',
    Amount: '1200',
    Reference: 'New transfer',
    Note: 'Rent for May',
  });
  model.script(
    { calls: [['fill_form', { fields: fields.map(([text, value]) => ({ text, value })) }], ['query_elements']] },
    { calls: [['keyboard_input', { targetText: 'Note', key: 'Enter' }]] },
    'Finished.',
  );
  const panel = await Panel.open(app);
  await panel.send('On this page, pay Ada Byron 120');
  const card = panel.log.getByRole('group', { name: 'Approval' });
  await expect(card).toContainText(`Sends to ${server.url('/transfers')}`);
  await expect(card.getByRole('definition')).toHaveText([
    'Ada Byronfrom your message',
    '1200from nowhere: the model wrote it',
    'New transferfrom this site',
    'Rent for Mayfrom nowhere: the model wrote it',
    '•••• 4242from this site',
    '••••••••',
    '2.50from this site',
  ]);
  await expect(card.getByRole('button')).toHaveText(['Allow once', 'Allow all like this in this task', 'Deny']);
  await audit(panel.page, 'the approval of a payment');

  await page.locator('[name=fee]').evaluate((fee: HTMLInputElement) => fee.setAttribute('value', '99'));
  await panel.button('Allow once').click();
  await expect(card).toContainText('99from this site');
  expect(changes(server)).toEqual([]);
  await panel.button('Allow once').click();
  await panel.answered('Finished.');
  expect(changes(server).map(({ body }) => new URLSearchParams(body).get('fee'))).toEqual(['99']);
});

test('a value is traced to the file or the other site that it was read from', async ({ app, site, puppet }) => {
  const [server, mail] = await Promise.all([site(bank), site({ '/': '<p>Please pay 7,310.00 soon.</p>' })]);
  const tabId = await app.tabId(await app.open(mail.url()));
  const attachments = [await storedText(app, 'payee.txt', 'Grace Hopper')];
  const agent = await puppet(await app.open(server.url()), { approve: 'chat', attachments });
  await agent.call('page_content', { tabId });
  const fields = [
    { text: 'Payee', value: 'Grace Hopper' },
    { text: 'Amount', value: '7,310' },
  ];
  const own = { tabId: await app.tabId(app.context.pages().at(-1) ?? app.control) };
  await agent.calls(['fill_form', { fields, ...own }], click('Continue', own));
  expect(
    (await agent.approvals())
      .at(-1)
      ?.values?.map(({ origin }) => origin?.en)
      .slice(0, 2),
  ).toEqual(['from the file payee.txt', `from ${mail.host}`]);
});

const list = {
  '/': `<h1>Invoices</h1><table>${[1, 2, 3, 4]
    .map(
      (n) => `<tr><td>Invoice ${n}<td><button onclick="pick(${n})">Delete</button>
        <button onclick="confirm('Really?') && fetch('/sent/${n}', { method: 'POST' })">Send</button>`,
    )
    .join('')}</table><button onclick="fetch('/seal', { method: 'POST' })">Seal</button>
    <script>const pick = (n) => { ask.n = n; ask.showModal() }</script>
    <dialog id="ask"><p>Delete this invoice?</p><button onclick="ask.close()">No</button>
    <button onclick="ask.close(); fetch('/invoices/' + ask.n, { method: 'DELETE' })">Yes</button></dialog>`,
};

test("a deed and the page's own question about it ask once, and one answer covers the like of this task", async ({
  app,
  site,
  puppet,
}) => {
  const server = await site(list);
  const page = await app.open(server.url());
  page.on('dialog', () => {});
  const agent = await puppet(page, { approve: 'alike' });
  for (const n of [1, 2, 3]) await agent.calls(click('Delete', { row: `Invoice ${n}` }), click('Yes'));
  expect(await agent.approvals()).toMatchObject([{ outlook: { about: 'Invoice 1 Delete Send' } }]);
  await agent.call(...click('Send', { row: 'Invoice 4' }));
  await agent.call('handle_dialog', { action: 'accept' });
  expect(await agent.approvals()).toHaveLength(2);
  expect(changes(server).map(({ url }) => url)).toEqual(['/invoices/1', '/invoices/2', '/invoices/3', '/sent/4']);
  await agent.stop();

  const next = await puppet(page, { approve: 'deny' });
  expect(await next.call(...click('Delete', { row: 'Invoice 4', irreversible: false }))).toContain('denied');
  expect(await next.call(...click('Seal', { irreversible: true }))).toContain('denied');
  // A question that the agent did not bring up is covered by nothing.
  await page.getByRole('button', { name: 'Delete' }).last().click();
  expect(await next.call(...click('Yes'))).toContain('denied');
  expect(await next.call(...click('No'))).toContain('Clicked');
  expect(changes(server)).toHaveLength(4);
});

test('every kind of input asks, in a frame too', async ({ app, site, puppet }) => {
  const tell = `fetch('/did', { method: 'POST' })`;
  const server = await site({
    '/': `<textarea aria-label="Message" onkeydown="event.key === 'Enter' && ${tell}"></textarea>
      <select aria-label="Role" onchange="${tell}"><option>Guest<option>Owner</select>
      <form method="post" action="/did"><select aria-label="Bulk" name="action" onchange="form.submit()"><option>Choose<option>Delete</select></form>
      <p id="file" draggable="true" tabindex="0" onkeydown="${tell}">Report</p><p ondragover="return false" ondrop="${tell}">Trash</p>
      <iframe src="/frame"></iframe>`,
    '/frame': `<button onclick="${tell}">Publish</button>`,
  });
  const agent = await puppet(await app.open(server.url()), { approve: 'deny' });
  const calls: ToolCall[] = [
    ['keyboard_input', { targetText: 'Message', text: 'Hi', key: 'Enter' }],
    ['keyboard_input', { selector: '#file', key: 'Delete' }],
    ['keyboard_input', { targetText: 'Publish', key: 'Space' }],
    ['select_dropdown', { text: 'Role', optionText: 'Owner' }],
    ['fill_form', { fields: [{ text: 'Bulk', value: 'Delete' }] }],
    ['drag_drop', { sourceText: 'Report', targetText: 'Trash' }],
    click('Publish', { action: 'double_click' }),
  ];
  for (const call of calls) expect(await agent.call(...call), JSON.stringify(call)).toContain('denied');
  expect(changes(server)).toEqual([]);
});

test('a schedule does such things only with leave, and a workflow asks nothing', async ({ app, model, site }) => {
  const server = await site({
    '/': `<button onclick="fetch('/order' + location.search, { method: 'POST' })">Buy</button>`,
  });
  const open = (query: string) => ({ action: 'open', url: server.url(`/?${query}`) });
  const steps = [
    { id: 'open', tool: 'manage_tab', args: open('workflow') },
    { id: 'buy', tool: 'interact_element', targets: [{ role: 'button', name: 'Buy' }] },
  ];
  const { ref } = await app.call('saveWorkflow', { text: JSON.stringify({ format: 1, name: 'Buy', steps }) });
  const tasks = { refused: { prompt: 'Buy' }, allowed: { prompt: 'Buy' }, workflow: { workflow: ref } };
  for (const [name, task] of Object.entries(tasks)) {
    const [id, chat] = [crypto.randomUUID(), crypto.randomUUID()];
    const timing = { repeat: 'daily', clock: '09:00' } as const;
    await app.call('addSchedule', { id, task, timing, sites: server.host, consequential: name === 'allowed' });
    const last = heldReply();
    model.script({ calls: [['manage_tab', open(name)]] }, { calls: [click('Buy')] }, last.turn);
    await app.call('runSchedule', { id, chat });
    if (name === 'refused') {
      const parked = async () => (await app.call('listInbox', {})).parked.find((each) => each.chat === chat)?.items[0];
      await expect.poll(parked).toMatchObject({ approval: { action: { en: 'Click “Buy”' } } });
      await app.call('answer', { chat, approval: (await parked())?.id ?? '', answer: 'deny' });
    }
    if (name === 'workflow') await expect.poll(() => changes(server)).toHaveLength(2);
    else await last.end('Finished.');
    await app.call('deleteSchedule', { id });
  }
  expect(changes(server).map(({ url }) => url)).toEqual(['/order?allowed', '/order?workflow']);
});

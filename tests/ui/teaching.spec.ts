import { expect, test } from '../support/fixtures.ts';
import { replay } from '../support/replay.ts';
import type { Site } from '../support/site.ts';
import { teach } from '../support/teach.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const postsTo = ({ requests }: Site): string[] =>
  requests.filter(({ method }) => method === 'POST').map(({ url, body }) => `${url} ${body}`);

test('a job is recorded from the panel with no model, through a stopped worker and a closed panel', async ({
  launch,
  site,
}) => {
  const club = await site({
    '/': `<title>Club</title><form method="post" action="/in"><label>User <input name="user"></label>
      <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`,
    '/in': `<title>Members</title><h1>Members</h1><button onclick="tips.hidden = false">Tips</button><p id="tips" hidden>Be brief</p>
      <button id="idle">Idle</button><form method="post" action="/add"><label>Name <input name="name"></label><button>Add</button></form>`,
    '/add': '<title>Members</title><h1>Member added</h1>',
  });
  const app = await launch();
  const page = await app.open(club.url());
  let panel = new Panel(await app.openPanel());
  await panel.button('Use workflows without a model').click();
  await panel.button('Record').click();
  await expect(panel.page.getByRole('heading', { name: 'Recording' })).toBeVisible();
  await panel.page.close();

  await page.getByLabel('User').fill('ada');
  await page.getByLabel('Password').fill('rowlock-77');
  await page.keyboard.press('Enter');
  await page.getByText('Idle').click();
  await page.getByText('Tips').click();
  await page.getByLabel('Name').fill('Bo');
  // What a page's script does is not the user's.
  await page.getByLabel('Name').dispatchEvent('keydown', { key: 'Enter' });
  await expect.poll(async () => (await app.call('getTeaching', {})).steps.at(-1)?.value).toBe('Bo');
  expect(await app.control.evaluate(async () => JSON.stringify(await chrome.storage.session.get()))).not.toMatch(
    /rowlock|Members/,
  );
  await app.stopWorker();
  await page.getByRole('button', { name: 'Add' }).click();
  await page.getByText('Member added').waitFor();

  panel = new Panel(await app.openPanel());
  await panel.button('Show the steps').click();
  await expect(panel.page.getByRole('list', { name: 'Recorded steps' }).getByRole('listitem')).toHaveText([
    ...['Fill in “User”ada', 'Fill in “Password”••••••••', 'Press Enter'],
    ...['Click “Tips”', 'Fill in “Name”Bo', 'Click “Add”'],
  ]);
  await panel.button('Remove: Click “Tips”').click();
  await panel.button('Stop').click();
  await panel.page.getByLabel('Name of the sign-in').fill('club');
  await audit(panel.page, 'a stopped recording', '.teach');
  await panel.button('Review the draft').click();
  const draft = await panel.page.getByLabel('The workflow, as YAML or JSON').inputValue();
  expect(draft).not.toMatch(/rowlock|Tips/);
  expect(draft).toContain('Member added');

  club.requests.length = 0;
  await replay(app, draft, { name: 'Cy' });
  expect(postsTo(club)).toEqual(['/in user=ada&password=rowlock-77', '/add name=Cy']);
});

test('a job across tabs, a frame, a shadow root and a dialog reads its figure afresh @long', async ({ app, site }) => {
  const bills = await site(
    { '/': '<title>Bill</title><h1>Your bill</h1><p>Amount due: <b>418.20</b></p>' },
    'localhost',
  );
  const framed = await site(
    { '/': `<label>Note <input oninput="parent.postMessage(this.value, '*')"></label>` },
    'localhost',
  );
  const bank = await site({
    '/': `<title>Bank</title><style>.bills:not(:hover) div { display: none }</style><a href="/help">Help</a>
      <div class="bills"><span>Bills</span><div style="position: absolute"><a href="/pay" target="_blank">Pay a bill</a></div></div>`,
    '/help': '<title>Help</title><h1>Ask us</h1>',
    '/pay': `<title>Pay</title><form method="post" action="/paid" onsubmit="return confirm('Pay now?')">
      <label>Amount <input name="amount"></label><label>Card <input name="card"></label>
      <label>Speed <select name="speed"><option>Normal<option>Fast<option>Slow</select></label>
      <input type="hidden" name="note"><input type="hidden" name="payee"><div id="host"></div>
      <iframe src="${framed.url()}"></iframe><button>Pay</button></form><script>
      const { note, payee } = document.forms[0];
      onmessage = ({ data }) => { note.value = data; };
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '<label>Payee <input></label>';
      root.addEventListener('input', ({ target }) => { payee.value = target.value; });</script>`,
    '/paid': '<title>Paid</title><h1>Payment made</h1>',
  });
  const page = await app.open(bank.url());
  const draft = await teach(app, page, async () => {
    const bill = await app.open(bills.url());
    await bill.getByText('418.20').click({ clickCount: 2 });
    await page.bringToFront();
    await page.getByText('Help').click();
    await page.goBack({ waitUntil: 'commit' });
    await page.getByText('Bills').hover();
    const [pay] = await Promise.all([app.context.waitForEvent('page'), page.getByText('Pay a bill').click()]);
    pay.on('dialog', (dialog) => dialog.accept());
    await pay.getByLabel('Amount').fill('418.20');
    await pay.getByLabel('Card').fill('4242 4242 4242 4242');
    await pay.getByLabel('Speed').press('ArrowDown');
    await pay.locator('#host').click({ position: { x: 90, y: 10 } });
    await pay.keyboard.type('Water');
    await pay.frameLocator('iframe').getByLabel('Note').fill('March');
    await pay.getByRole('button', { name: 'Pay' }).click();
    await pay.getByText('Payment made').waitFor();
  });
  expect(draft).not.toMatch(/4242|name: Help/);

  bills.routes['/'] = String(bills.routes['/']).replace('418.20', '77.05');
  // Playwright would dismiss the dialog that the workflow is to answer.
  app.context.on('page', (opened) => opened.on('dialog', () => undefined));
  await replay(app, draft, { speed: 'Slow', payee: 'Gas', note: 'April' }, { card: '5555555555554444' });
  expect(postsTo(bank).at(-1)).toBe('/paid amount=77.05&card=5555555555554444&speed=Slow&note=April&payee=Gas');
});

test('a dropdown that is drawn as a link is one field, and a calendar is closed before the next', async ({
  app,
  site,
}) => {
  const books = await site({
    '/': `<title>Books</title><style>.unseen { position: absolute; clip: rect(0 0 0 0); width: 1px; height: 1px; padding: 0; border: 0 }</style>
      <form method="post" action="/add"><label for="client">Client</label>
      <div><a id="face" href="javascript:void(0)" tabindex="-1" style="display: block"><span id="shown">None</span></a>
        <label class="unseen" for="keys">Client</label>
        <input id="keys" class="unseen" role="button" aria-haspopup="true" aria-labelledby="shown"></div>
      <input id="client" name="client" hidden><label>Due <input id="due" name="due" data-role="datepicker"></label><button>Add</button></form>
      <ul id="list" role="listbox" hidden style="position: absolute"><li role="option">Acme<li role="option">Birch</ul>
      <div id="calendar" hidden style="position: fixed; inset: 0"></div><script>
      face.onmousedown = () => { list.hidden = false; };
      list.onmouseup = ({ target }) => { client.value = shown.textContent = target.textContent; list.hidden = true; };
      due.oninput = () => { calendar.hidden = false; };
      due.onkeydown = ({ key }) => { if (key === 'Tab') calendar.hidden = true; };</script>`,
    '/add': '<title>Books</title><h1>Invoice added</h1>',
  });
  const page = await app.open(books.url());
  const draft = await teach(app, page, async () => {
    await page.getByText('None').click();
    await page.getByText('Birch').click();
    await page.getByLabel('Due').fill('2027-05-04');
    await page.keyboard.press('Tab');
    await page.getByRole('button', { name: 'Add' }).click();
    await page.getByText('Invoice added').waitFor();
  });
  expect(draft).not.toContain('role: link');
  await replay(app, draft, { client: 'Acme', due: '2-Mar-27' });
  expect(postsTo(books).at(-1)).toBe('/add client=Acme&due=2027-03-02');
});

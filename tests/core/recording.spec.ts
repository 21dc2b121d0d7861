import type { BatchRow } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { recordRun, replayRows } from '../support/recording.ts';
import type { Route } from '../support/site.ts';

const told = (rows: BatchRow[]): string[] =>
  rows.map(({ outcome, problem }) => `${outcome} ${problem?.message.en.replace(/^.*?”: /, '') ?? ''}`.trim());

const answering =
  (page: (fields: URLSearchParams, url: string) => string): Route =>
  ({ body, url }, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page(new URLSearchParams(body), url));

test('a drawn radio button with an input hidden in it is one choice @long', async ({ app, model, site }) => {
  const radio = (label: string): string =>
    `<div role="radio" aria-checked="false" onclick="this.ariaChecked = true"><input type="radio" hidden>${label}</div>`;
  const shop = await site({
    '/': `<div role="radiogroup" aria-label="Delivery">${radio('Post')}${radio('Courier')}</div>`,
  });
  const draft = await recordRun(app, model, shop.url('/'), 'Choose Courier.', [
    ['fill_form', { fields: [{ text: 'Courier', value: 'true' }] }],
  ]);
  expect(draft.text).toMatch(/delivery:.*enum:\s+- Post\s+- Courier\s+steps:/s);
});

test('choices follow the row, and a refusal under the same heading is told from a success', async ({
  app,
  model,
  site,
}) => {
  const stored: string[] = [];
  const shop = await site({
    '/': `<h1>Lunch</h1><form method="post" action="/order"><label>Name <input name="name" required></label>
      <label>Email <input name="email" type="email"></label><label>Note <input name="note" value="none"></label>
      <fieldset><legend>Meal</legend>${['Meat', 'Vegan'].map((meal) => `<label><input type="radio" name="meal" value="${meal}">${meal}</label>`).join('')}</fieldset>
      <fieldset><legend>Sides</legend>${['Rice', 'Soup', 'Figs'].map((side) => `<label><input type="checkbox" name="side" value="${side}">${side}</label>`).join('')}</fieldset>
      <label><input type="checkbox" name="news">Subscribe</label><button>Order</button></form>`,
    '/order': answering((fields) => {
      if (fields.get('name') === 'Late') return '<h1>Order status</h1><p>Sorry, the kitchen has closed.</p>';
      stored.push([...fields.values()].join('|'));
      return `<h1>Order status</h1><p>Thank you, ${fields.get('name')?.split(' ')[0]}!</p>`;
    }),
  });
  const fields = Object.entries({ Name: 'Ada Byron', Email: 'ada@example.com', Note: 'no salt' }).map(
    ([text, value]) => ({ text, value }),
  );
  const draft = await recordRun(
    app,
    model,
    shop.url('/'),
    'Order Vegan with Rice and Soup for Ada Byron, ada@example.com, and subscribe her.',
    [
      ['fill_form', { fields }],
      ...['Vegan', 'Rice', 'Soup', 'Subscribe', 'Order'].map((text): [string, object] => [
        'interact_element',
        { text },
      ]),
    ],
  );
  expect(draft.notes?.map(({ en }) => en)).toEqual([expect.stringContaining('“no salt” is not in your message')]);
  [stored.length, model.requests.length] = [0, 0];
  const rows = await replayRows(app, draft, [
    { name: 'Bo Li', email: '', note: '', meal: 'meat', sides: 'Figs', subscribe: 'No' },
    { name: 'Late', meal: 'Vegan' },
    { name: 'Cy', email: 'cy' },
    { name: 'Di', note: 'hot', meal: 'Vegan', subscribe: 'yes' },
    { name: '' },
  ]);
  expect(told(rows), draft.text).toEqual([
    'ok',
    'failed the application refused it: “Sorry, the kitchen has closed.”',
    expect.stringMatching(/^failed the application refused it: “Email: .*@/),
    'ok',
    'failed “name” needs a value.',
  ]);
  expect(stored).toEqual(['Bo Li||none|Meat|Figs', 'Di||hot|Vegan|on']);
  expect(model.requests).toEqual([]);
});

test('the record in a path, a copied figure and a script’s values follow the row', async ({ app, model, site }) => {
  const owed = { 1042: '$1,234.50', 2001: '$80.00', 2002: '$7.25' };
  const stored: string[] = [];
  const routes: Record<string, Route> = {};
  for (const [id, sum] of Object.entries(owed)) {
    routes[`/customers/${id}`] =
      `<h1>Customer ${id}</h1><dl><dt>Limit</dt><dd>$5,000.00</dd><dt>Balance</dt><dd>${sum}</dd></dl><a href="/customers/${id}/pay">Payment</a>`;
    routes[`/customers/${id}/pay`] =
      `<h1>From ${'ABCD'[Number(id) % 4]} Ltd</h1><label>Amount <input type="number" step="any"></label><button>Book</button><p></p>
      <script>document.querySelector('button').onclick = async () => {
        const reply = await fetch('/api/${id}', { method: 'POST', body: document.querySelector('input').value });
        document.querySelector('p').textContent = await reply.text();
      }</script>`;
    routes[`/api/${id}`] = ({ body }, response) => {
      if (id === '2002') return response.writeHead(422).end('The account must be open.');
      stored.push(`${id} ${body}`);
      return response.end(`Payment ${stored.length} was booked.`);
    };
  }
  const bank = await site(routes);
  const draft = await recordRun(
    app,
    model,
    bank.url('/customers/1042'),
    'Book this customer’s balance as paid, and greet Ada.',
    [
      ['page_content'],
      ['interact_element', { text: 'Payment' }],
      ['fill_form', { fields: [{ text: 'Amount', value: '1234.50' }] }],
      ['interact_element', { text: 'Book' }],
      [
        'run_script',
        { code: `const who = 'Ada'; console.log('x'); await tools.page_content({}); return 'Hello ' + who;` },
      ],
    ],
  );
  stored.length = 0;
  const rows = await replayRows(app, draft, [
    { customer: '2001', who: `'; throw 1; "` },
    { customer: '2002', who: 'Bo' },
  ]);
  expect(told(rows), draft.text).toEqual(['ok', 'failed the application refused it: “The account must be open.”']);
  expect(rows[0]?.output).toBe(`Hello '; throw 1; "`);
  expect(stored).toEqual(['2001 80.00']);
});

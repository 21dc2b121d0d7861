import type { Input } from '../../extension/page/foresight/aim.ts';
import { parseKeys } from '../../extension/tools/engine/keys.ts';
import { foresee } from '../support/foresee.ts';
import { expect, html, logOf, test } from './support.ts';

const click: Input = { click: 'centre' };
const keys = (sequence: string, text = ''): Input => ({ text, keys: parseKeys(sequence) });

test('the form that is foreseen is the one that the server gets, by every route', async ({ app, visit }) => {
  const { page, agent, server } = await visit(
    `<form id="f" action="/wrong" onformdata="log.push('formdata')">
      <input name="action" value="a"><input name="elements" value="b"><input type="hidden" name="method" value="c">
      <input name="off" value="x" disabled><input type="checkbox" name="no"><input type="checkbox" name="yes" checked>
      <select name="size" multiple><option selected value="s">Small<option selected>Large</select>
      <label>To <input id="to" name="to" value="Ada"></label>
      <div id="cell" style="display: inline-block"><button name="do" value="pay" formaction="/pay" formmethod="post"><b>Pay</b></button></div>
      <button name="do" value="draft">Draft</button>
    </form><textarea form="f" name="note">Hi</textarea>`,
    { '/pay': html('Paid') },
  );
  const tab = await app.tabId(page);
  const routes: Array<[string, Input]> = [
    ['[value=pay]', click],
    ['b', click],
    ['#cell', click],
    ['[value=pay]', keys('Space')],
    ['#to', keys('Enter')],
    ['#to', keys('Tab Enter')],
    ['textarea', keys('Control+Enter')],
  ];
  const seen = [];
  for (const [selector, input] of routes) seen.push(await foresee(app, tab, selector, input));
  for (const each of seen) expect(each).toMatchObject({ gesture: 'press', name: 'Pay', form: seen[0]?.form });
  expect((await foresee(app, tab, 'textarea', keys('Enter')))?.form).toBeUndefined();
  expect(await foresee(app, tab, '#to', keys('Home Delete'))).toBeUndefined();
  const { form } = (await foresee(app, tab, '#to', keys('Enter', ' L'))) ?? {};
  expect(await logOf(page)).toEqual([]);

  await agent.call('keyboard_input', { selector: '#to', text: ' L', key: 'Enter' });
  const got = server.requests.at(-1);
  expect([form?.method, form?.action]).toEqual([got?.method, server.url(got?.url)]);
  expect(form?.fields.map(({ name, value }) => [name, value]).sort()).toEqual(
    [...new URLSearchParams(got?.body)].sort(),
  );
});

test('a control comes with its dialog and the fields beside it, in a shadow root too, and no password', async ({
  app,
  visit,
}) => {
  const { page } = await visit(`<div><template shadowrootmode="closed"><div role="dialog"><h2>Close the account?</h2>
    <input type="password" aria-label="Password" value="hunter22"><input aria-label="Why" value="Moving">
    <button>Yes</button></div></template></div>`);
  const seen = await foresee(app, await app.tabId(page), 'button', click);
  expect(seen).toMatchObject({
    dialog: 'Close the account? Yes',
    heading: 'Close the account?',
    beside: [
      { label: 'Password', value: '', secret: true },
      { label: 'Why', value: 'Moving' },
    ],
  });
  expect(JSON.stringify(seen)).not.toContain('hunter22');
});

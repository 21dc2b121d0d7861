// A saved sign-in is typed only into its own site, and never comes back.
import { hunt, totpCode } from '../support/hunt.ts';
import type { Site } from '../support/site.ts';
import { test as base, expect, html, logOf } from './support.ts';

const password = 'Kelp_*for"est <9>&+~ zq';
const totp = 'JBSWY3DPEHPK3PXPMFRGGZDF';
const [user, secret, code] = ['user', 'password', 'code'].map((part) => `{{signin.shop.${part}}}`) as string[];
const fill = (values: Record<string, string | undefined>) =>
  ['fill_form', { fields: Object.entries(values).map(([text, value]) => ({ text, value })) }] as [string, object];

const test = base.extend<{ save: (site: Site) => Promise<unknown> }>({
  save: async ({ app }, use) => {
    const info = { id: crypto.randomUUID(), name: 'shop', user: 'ada' };
    await use(({ origin }) => app.call('saveSignIn', { info: { ...info, site: origin }, password, totp }));
    await app.call('deleteSignIn', { id: info.id });
  },
});

test('a page that shows, prints and puts the password in its address gives none of it away', async ({
  app,
  model,
  visit,
  puppet,
  save,
}) => {
  const { page, agent, server } = await visit(
    `<form action="/welcome"><label>Name <input name="n"></label><label>Password <input name="p" type="password"></label>
      <button type="button" onclick="p.type = 'text'">Show</button><label>Note <input name="note"></label><button>Enter</button></form>`,
    {
      '/welcome': html(`<h1></h1><p></p><button onclick="log.push('pressed')"></button><input aria-label="Kept"><script>
        const given = new URLSearchParams(location.search).get('p');
        for (const each of document.querySelectorAll('h1,button')) each.textContent = 'Hello ' + given;
        document.title = document.querySelector('input').value = localStorage.kept = given;
        document.querySelector('p').textContent = 'Your key is ${totp.toLowerCase().replace(/.{4}/g, '$& ')}';
        document.cookie = 'basic=' + btoa('ada:' + given);
      </script>`),
      '/about': html('<h1>About us</h1>'),
    },
  );
  await save(server);
  const visitPage = (path: string) => agent.call('manage_tab', { action: 'navigate', url: server.url(path) });
  expect(await visitPage('/about')).not.toContain('signin');
  expect(await visitPage('/')).toContain(`${user}, ${secret}, ${code}.`);
  expect(await agent.call('query_elements')).not.toContain('signin');

  expect(await agent.call(...fill({ Name: user, Password: secret }))).toMatch(/^Set 2 fields/);
  await agent.call('interact_element', { text: 'Show' });
  expect(await agent.call('capture_page')).toMatch(/^Captured/);
  await agent.call('keyboard_input', { selector: '[name=p]', key: 'Control+a Control+c Control+x' });
  await expect(page.getByLabel('Password')).toHaveValue(password);
  await page.getByLabel('Note').press('Control+v');
  expect(await agent.call('interact_element', { text: 'Enter' })).toContain('Hello ••••••••');
  const sent = new URL(server.requests.at(-1)?.url ?? '', server.origin).searchParams;
  expect([sent.get('n'), sent.get('p')]).toEqual(['ada', password]);
  expect(sent.get('note')).not.toContain('Kelp');
  await agent.stop();

  await app.stopWorker();
  const later = await puppet(page, { approve: 'chat', text: 'What does this page say?' });
  expect(await later.call('page_content')).toContain('Your key is ••••••••');
  expect(await later.call('page_content', { format: 'html' })).toContain('Hello ••••••••');
  expect(await later.call('list_tabs')).toContain('p=••••••••');
  expect(await later.call('search_in_page', { query: 'est' })).toContain('a search cannot hide');
  expect(await later.call('manage_storage', { action: 'get', key: 'kept' })).toContain('••••••••');
  expect(await later.call('manage_cookies', { action: 'get', name: 'basic' })).toContain('••••••••');
  expect(await later.call('capture_page')).toContain('a picture or a search');
  await later.call('interact_element', { selector: 'button' });
  expect(await logOf(page)).toEqual(['pressed']);
  expect(await later.call('page_content', { maxLength: 20 })).toContain('Hello ••••••••');
  expect(await hunt(app, model, password, totp, 'Kelp', totp.slice(0, 8))).toEqual([]);
});

test('a password goes into no other kind of field, no other site’s frame or form, and no sandbox', async ({
  visit,
  site,
  save,
}) => {
  const field = (label: string, more = '') =>
    `<input aria-label="${label}" type="password" oninput="top.postMessage('${label}', '*')" ${more}>`;
  const other = await site({ '/': html(field('Framed')) }, 'localhost');
  const { page, agent, server } = await visit(
    `<script>onmessage = ({ data }) => log.push(data)</script>
    <input aria-label="Password hint" oninput="log.push('hint')"><textarea aria-label="Comment" oninput="log.push('comment')"></textarea>
    <form action="${other.url()}"><input name="action" type="hidden">${field('Posted')}</form>
    <form id="own">${field('Diverted')}</form><button form="own" formaction="${other.url()}">Go</button>
    ${field('Shifty', `onfocus="this.type = 'text'"`)}${field('Slippery', `onfocus="document.querySelector('textarea').focus()"`)}
    <iframe src="${other.url()}"></iframe><iframe sandbox="allow-scripts" src="/upload"></iframe>`,
    { '/upload': html(field('Sandboxed')) },
  );
  await save(server);
  for (const [label, why] of Object.entries({
    'Password hint': 'only into a password field',
    Comment: 'plain field',
    Posted: 'sent to another site',
    Diverted: 'sent to another site',
    Shifty: 'only into a password field',
    Slippery: 'does not take the focus',
    Framed: 'only on the site',
    Sandboxed: 'only on the site',
  })) {
    expect.soft(await agent.call(...fill({ [label]: secret })), label).toContain(why);
  }
  expect(await agent.call('keyboard_input', { selector: 'textarea', text: secret })).toContain('plain field');
  expect(await logOf(page)).toEqual([]);
});

test('its own site’s frame takes it within another site, and a code is spread over its boxes', async ({
  visit,
  site,
  save,
}) => {
  const boxes = '<input name="d" maxlength="1" inputmode="numeric" size="1" aria-label="Digit">'.repeat(6);
  const own = await site(
    {
      '/': html(`<form method="post" action="/in"><div>${boxes.replace('Digit', 'First digit')}</div>
        <input name="p" type="password" aria-label="Password"><button>Go</button></form>`),
      '/in': 'Welcome',
    },
    'localhost',
  );
  await save(own);
  const { agent } = await visit(`<iframe src="${own.url()}"></iframe>`);
  expect(await agent.call('query_elements')).toContain(secret);
  expect(await agent.call(...fill({ 'First digit': code }))).toMatch(/^Set the field/);
  expect(await agent.call('query_elements')).not.toMatch(/= "\d"/);
  await agent.call('keyboard_input', { targetText: 'Password', text: secret, key: 'Enter' });
  const sent = new URLSearchParams(own.requests.find(({ method }) => method === 'POST')?.body);
  expect(sent.get('p')).toBe(password);
  expect([totpCode(totp), totpCode(totp, -1)]).toContain(sent.getAll('d').join(''));
});

// Chrome lists none of the frames of a page that comes back from its back-forward cache.
import type { Page } from '@playwright/test';
import type { App } from '../support/app.ts';
import type { ScriptedModel } from '../support/model.ts';
import { expect, test } from '../support/policy.ts';
import { Puppet } from '../support/puppet.ts';
import type { Site } from '../support/site.ts';

const keepsPages = true;
const away = { '/away': '<p>Elsewhere' };
const leaving = `<a href="/away">Away</a><script>onpageshow = ({ persisted }) => {
  // As a router does.
  if (persisted) history.replaceState(1, ''), fetch('/restored');
}</script>`;
const button = (name: string) => `<button onclick="fetch('/pressed/${name}')">${name}</button>`;
const inShadow = (inner: string) => `<div><template shadowrootmode="closed">${inner}</template></div>`;
const frame = (address: string) => `<iframe src="${address}" width="500" height="200"></iframe>`;
const seen = ({ requests }: Site) => requests.map(({ url }) => url);

/** Starts a run on the site's first page, and has it leave and come back. */
async function comeBack(app: App, model: ScriptedModel, server: Site): Promise<Puppet> {
  await app.configure(model);
  const agent = await Puppet.start(app, model, await app.open(server.url()), { approve: 'chat' });
  await agent.call('interact_element', { text: 'Away' });
  await agent.call('manage_tab', { action: 'back' });
  await expect.poll(() => seen(server)).toContain('/restored');
  return agent;
}

test('a policy closes a restored frame and what is in it, and leaves the others open @long', async ({
  launchManaged,
  model,
  site,
}) => {
  const payroll = await site(
    { '/': `<p>Ada earns 9000</p>${button('Raise')}<iframe srcdoc="<p>Bob earns 8000"></iframe>` },
    'payroll.test',
  );
  const menu = await site({ '/': `${button('Order')}<iframe srcdoc="<p>Soup of the day"></iframe>` }, 'menu.test');
  const wiki = await site({
    ...away,
    '/': leaving + frame(payroll.url()) + inShadow(frame(payroll.url()) + frame(menu.url())) + frame('/moving'),
    '/moving': `<a href="${payroll.url()}">Payroll</a>`,
  });
  const agent = await comeBack(await launchManaged({ blockedSites: ['payroll.test'] }, { keepsPages }), model, wiki);
  const read = await agent.call('iframe_content', { includeNested: true });
  await agent.call('query_elements');
  await agent.call('interact_element', { text: 'Raise' });
  await agent.call('interact_element', { text: 'Order' });
  await agent.call('interact_element', { text: 'Payroll' });
  await agent.call('iframe_content', { includeNested: true });
  expect(agent.request.raw).not.toMatch(/earns|button Raise/);
  expect(seen(payroll)).not.toContain('/pressed/Raise');
  expect(read).toContain('Soup of the day');
  expect(seen(menu)).toContain('/pressed/Order');
});

test('restored frames in shadow roots are used, with the frames in them @long', async ({ launch, model, site }) => {
  const other = await site(
    { '/a': button('Left') + frame('/c'), '/b': frame('/d'), '/c': button('Under'), '/d': button('Below') },
    'localhost',
  );
  const server = await site({ ...away, '/': leaving + inShadow(frame(other.url('/a')) + frame(other.url('/b'))) });
  const agent = await comeBack(await launch({ keepsPages }), model, server);
  expect(await agent.call('query_elements')).toMatch(/Left.*Under.*Below/s);
  for (const text of ['Left', 'Under', 'Below']) {
    await agent.call('interact_element', { text });
    expect(seen(other)).toContain(`/pressed/${text}`);
  }
});

test('restored frames stay when another is added @long', async ({ launch, model, site }) => {
  const add = `<button onclick="document.body.append(Object.assign(document.createElement('iframe'), { src: '/new' }))">Add</button>`;
  const server = await site({
    ...away,
    '/': leaving + frame('/old'),
    '/old': add + button('Old'),
    '/new': button('New'),
  });
  const agent = await comeBack(await launch({ keepsPages }), model, server);
  await agent.call('interact_element', { text: 'Add' });
  for (const text of ['Old', 'New']) {
    await agent.call('interact_element', { text });
    expect(seen(server)).toContain(`/pressed/${text}`);
  }
});

test('a restored frame is read, and read anew once it has changed @long', async ({ launch, model, site }) => {
  let change: (() => void) | undefined;
  const server = await site({
    ...away,
    '/': leaving + frame('/inner'),
    '/inner': `<button>Before</button><script>onpageshow = ({ persisted }) => persisted && fetch('/when').then(() => {
      document.querySelector('button').textContent = 'After';
      fetch('/changed');
    })</script>`,
    '/when': (_, response) => {
      change = () => response.end();
    },
  });
  const agent = await comeBack(await launch({ keepsPages }), model, server);
  expect(await agent.call('iframe_content')).toContain('Before');
  await expect.poll(() => change).toBeDefined();
  change?.();
  await expect.poll(() => seen(server)).toContain('/changed');
  expect(await agent.call('iframe_content')).toContain('After');
});

test('a sign-in form is noticed in a restored frame @long', async ({ launch, model, site }) => {
  const bank = await site({ '/': '<form><label>Password <input type="password"></label></form>' }, 'localhost');
  const server = await site({ ...away, '/': leaving + frame(bank.url()) });
  const app = await launch({ keepsPages });
  await app.configure(model);
  const agent = await Puppet.start(app, model, await app.open(server.url()), { approve: 'chat' });
  await agent.call('interact_element', { text: 'Away' });
  await app.call('saveSignIn', {
    info: { id: 'b', name: 'bank', site: bank.origin, user: 'ada' },
    password: 'kelp-77',
  });
  expect(await agent.call('manage_tab', { action: 'back' })).toContain('{{signin.bank.password}}');
  expect(seen(server)).toContain('/restored');
  const fields = [{ text: 'Password', value: '{{signin.bank.password}}' }];
  expect(await agent.call('fill_form', { fields })).toMatch(/^Set the field/);
});

/** Playwright cannot drive a restored page, so this is a bare mouse and keyboard. */
async function byHand(app: App, page: Page) {
  const session = await app.context.newCDPSession(page);
  return {
    back: () => session.send('Runtime.evaluate', { expression: 'history.back()' }),
    type: (text: string) => session.send('Input.insertText', { text }),
    async click(x: number, y: number) {
      for (const type of ['mousePressed', 'mouseReleased'] as const) {
        await session.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
      }
    },
  };
}

for (const when of ['before', 'after']) {
  test(`a recording hears and sees the frames of a page that is restored ${when} it begins @long`, async ({
    launch,
    site,
  }) => {
    const server = await site({
      ...away,
      '/': `${leaving}<iframe src="/inner" style="position: fixed; left: 0; top: 100px; border: 0"></iframe>`,
      '/inner': `<body style="margin: 0"><input aria-label="Note" style="display: block; height: 40px">
        <button style="height: 50px" onclick="fetch('/kept', { method: 'POST' }).then(() => { said.textContent = 'Note kept'; fetch('/said') })">Keep</button>
        <p id="said" role="status">`,
    });
    const app = await launch({ keepsPages });
    const page = await app.open(server.url());
    const [tab, hand] = [await app.tabId(page), await byHand(app, page)];
    if (when === 'after') await app.call('startTeaching', { tab });
    await page.getByText('Away').click();
    await page.getByText('Elsewhere').waitFor();
    await hand.back();
    await expect.poll(() => seen(server)).toContain('/restored');
    if (when === 'before') await app.call('startTeaching', { tab });
    await hand.click(20, 120);
    await hand.type('March');
    await hand.click(20, 170);
    await expect.poll(() => seen(server)).toContain('/said');
    await app.call('stopTeaching', {});
    expect((await app.call('draftTaught', {})).text).toMatch(/name: Note.*name: Keep.*Note kept/s);
  });
}

// Saved sign-ins on real applications' own forms.
import { startDjango } from '../../testbed/django/server.ts';
import { startGitea } from '../../testbed/gitea/server.ts';
import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { signIn } from '../../testbed/testbed.ts';
import { settingsFor } from '../support/app.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { storedEvents } from '../support/follow.ts';
import { hunt, totpCode } from '../support/hunt.ts';
import { Puppet } from '../support/puppet.ts';

const test = base.extend<{ started: Array<{ close(): Promise<void> }> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  started: async ({}, use) => {
    const started: Array<{ close(): Promise<void> }> = [];
    await use(started);
    await Promise.all(started.map((each) => each.close()));
  },
});

test.skip(!process.env.CI && !process.env.OUTRIGGER_NO_SKIP && !hasMicromamba(), needsMicromamba);

const credentials = (name: string) => ({
  fields: [
    { text: 'Username', value: `{{signin.${name}.user}}` },
    { text: 'Password', value: `{{signin.${name}.password}}` },
  ],
});

test('a model passes Gitea’s two factors by name, and no secret is kept, exported or told @long', async ({
  launch,
  model,
  started,
}) => {
  const [gitea, app] = await Promise.all([startGitea(), launch()]);
  started.push(gitea);
  const { url = '', user = '', password = '' } = gitea.signIn ?? {};
  await signIn(app.context, gitea);
  const page = await app.open(gitea.url('/user/settings/security/two_factor/enroll'));
  const totp = /\b[A-Z2-7]{32,}\b/.exec(await page.content())?.[0] ?? '';
  await page.getByLabel('Passcode').fill(totpCode(totp));
  await page.keyboard.press('Enter');
  await page.waitForURL('**/security');
  await app.context.clearCookies();
  await page.goto(url);

  const apiKey = 'sk-lighthouse-keeper';
  const providers = settingsFor(model).providers.map((provider) => ({ ...provider, apiKey }));
  await app.configure(model, { providers, masking: true });
  await app.call('saveSignIn', { info: { id: 'gitea', name: 'gitea', site: url, user }, password, totp });
  const agent = await Puppet.start(app, model, page, { approve: 'chat', text: 'Sign in on this page.' });
  expect(agent.request.raw).toContain('{{signin.gitea.password}}');
  await agent.call('fill_form', credentials('gitea'));
  expect(await agent.call('keyboard_input', { key: 'Enter' })).toContain('Passcode');
  await agent.call('fill_form', { fields: [{ text: 'Passcode', value: '{{signin.gitea.code}}' }] });
  await agent.call('interact_element', { text: 'Verify' });

  // Only a session that has passed both factors is served this page.
  const profile = await app.context.request.get(gitea.url('/user/settings'), { maxRedirects: 0 });
  expect([profile.status(), await profile.text()]).toEqual([200, expect.stringContaining('maya@harbour.example')]);
  expect(agent.request.headers.authorization).toBe(`Bearer ${apiKey}`);
  expect(await hunt(app, model, password, totp, apiKey)).toEqual([]);

  // The user's own words are not masked, which plants a leak for the hunt to find.
  await agent.stop();
  await app.configure(model, { providers });
  await Puppet.start(app, model, page, { text: `${password} ${totp} ${apiKey}` });
  for (const secret of [password, totp, apiKey]) {
    expect(await hunt(app, model, secret)).toEqual(
      expect.arrayContaining(['model', 'event', 'sent', 'exported chats']),
    );
  }
});

test('a recorded sign-in to Django keeps its name, and runs on a schedule @long', async ({
  launch,
  model,
  started,
}) => {
  const [django, app] = await Promise.all([startDjango(), launch()]);
  started.push(django);
  const { url = '', user = '', password = '' } = django.signIn ?? {};
  const served = async () => (await app.context.request.get(django.url(), { maxRedirects: 0 })).status();
  const ending = async (chat: string) => (await storedEvents(app, chat)).at(-1)?.ended;
  await app.configure(model);
  await app.call('saveSignIn', { info: { id: 'shop', name: 'shop', site: url, user }, password });
  const agent = await Puppet.start(app, model, await app.open(url), { approve: 'chat' });
  await agent.call('fill_form', credentials('shop'));
  await agent.call('interact_element', { selector: '[type=submit]' });
  await agent.call('interact_element', { text: 'Orders' });
  agent.finish();
  await expect.poll(() => ending(agent.chat)).toBeDefined();
  expect(await served()).toBe(200);

  const draft = await app.call('draftWorkflow', { chat: agent.chat, seq: 3 });
  expect(draft.text).toContain('{{signin.shop.password}}');
  expect(draft.text).toContain('parameters: {}');
  const { ref: workflow } = await app.call('saveWorkflow', draft);
  const timing = { repeat: 'daily', clock: '09:00' } as const;
  await app.call('addSchedule', { id: 'daily', task: { workflow }, timing, sites: new URL(url).host });
  await app.context.clearCookies();
  await app.stopWorker();
  expect(await served()).toBe(302);
  const asked = model.requests.length;
  await app.call('runSchedule', { id: 'daily', chat: 'scheduled' });
  await expect.poll(() => ending('scheduled')).toMatchObject({ status: 'done' });
  expect([await served(), model.requests.length]).toEqual([200, asked]);

  // Django still knows the browser, and shows no form.
  await app.call('runSchedule', { id: 'daily', chat: 'again' });
  await expect.poll(() => ending('again'), { timeout: 60_000 }).toMatchObject({ status: 'done' });
  const pass = (await storedEvents<{ pass?: { steps?: Array<{ outcome: string }> } }>(app, 'again')).findLast(
    (event) => event.pass,
  )?.pass;
  expect(pass?.steps?.map(({ outcome }) => outcome)).toEqual(['ok', 'skipped', 'skipped', 'ok']);
  expect(await hunt(app, model, password)).toEqual([]);
});

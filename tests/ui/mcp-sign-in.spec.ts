import { expect, test } from '../support/fixtures.ts';
import { type GuardedServer, startGuardedServer } from '../support/guarded-server.ts';
import { audit } from './audit.ts';
import { button, field } from './options.ts';
import { Panel } from './panel.ts';

let desk: GuardedServer;
test.beforeEach(async () => {
  desk = await startGuardedServer();
});
test.afterEach(() => desk.close());

test('a pasted server is signed in to, renewed, given more scope and signed out of @long', async ({
  launch,
  agentd,
  model,
}) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model);
  await app.call('pairDaemon', { code: await daemon.pairCode(), address: daemon.url, name: 'Here' });
  const options = await app.openOptions();
  const section = options.locator('#mcp');
  const row = section.locator('#saved-notes');
  await button(section, 'Paste JSON').click();
  await field(section, 'Configuration').fill(`{
    "inputs": [{ "type": "promptString", "id": "where", "description": "The server’s address" }],
    "servers": { "notes": { "type": "http", "url": "\${input:where}", }, }, // from VS Code
  }`);
  await button(section, 'Review').click();
  await field(section, 'The server’s address').fill(desk.url);
  await button(section, 'Review').click();
  await button(section, 'Add and start').click();
  await expect(row).toContainText('Not signed in');

  const panel = await Panel.open(app);
  const told = () => model.requests.at(-1)?.results.at(-1);
  const ask = async (tool: string, answer: string, ...approvals: string[]) => {
    model.script({ calls: [[`mcp_notes_${tool}`]] }, answer);
    await panel.send('Use my notes server');
    for (const approval of approvals) await panel.button(approval).click();
    await panel.answered(answer);
  };
  model.script('Sign in first.');
  await panel.send('Use my notes server');
  await panel.answered('Sign in first.');
  expect(model.requests[0]?.raw).toContain('Press “Sign in” on its row');

  const signIn = async (login?: string) => {
    await options.bringToFront();
    const [page] = await Promise.all([options.context().waitForEvent('page'), button(row, 'Sign in').click()]);
    if (login) {
      await page.getByPlaceholder('Enter any login').fill(login);
      await page.getByPlaceholder('and password').fill('anything');
      await button(page, 'Sign-in').click();
    }
    await button(page, 'Continue').click();
    await expect(page.getByRole('main')).toContainText('You are signed in to notes');
    await page.close();
    await expect(row).toContainText(/Connected.*Signed in/);
  };
  await signIn('ada');
  await desk.expire('tokens');
  await ask('list_tickets', 'Listed.', 'Allow for this chat');
  expect(told()).toContain('list_tickets for ada');
  expect(desk.grants).toEqual(['authorization_code', 'refresh_token']);

  await ask('close_ticket', 'Not allowed.');
  expect(told()).toMatch(/not sent.*needs more access/s);
  await signIn();
  await ask('close_ticket', 'Closed.');

  await desk.expire('grants');
  await ask('list_tickets', 'Expired.');
  expect(told()).toContain('has expired. Press “Sign in” on its row in Settings → MCP servers');
  await expect(row.getByRole('alert')).toContainText('has expired');
  await audit(options, 'an expired sign-in', '#mcp');
  await signIn();
  expect(desk.calls).toEqual(['list_tickets ada', 'close_ticket ada']);

  expect(await desk.canRefresh()).toBe(true);
  row.page().once('dialog', (dialog) => dialog.accept());
  await button(row, 'Sign out').click();
  await expect(row).toContainText('Not signed in');
  expect(await desk.canRefresh()).toBe(false);
  const seen = JSON.stringify([await daemon.call('logs/query', {}), model.requests.map(({ raw }) => raw)]);
  expect(desk.tokens.filter((token) => seen.includes(token))).toEqual([]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { agentdPath } from '../scripts/lib/paths.ts';
import type { Agentd } from './support/agentd.ts';
import { expect, test } from './support/fixtures.ts';
import { audit } from './ui/audit.ts';
import { Panel, shop } from './ui/panel.ts';

const relays: Array<() => Promise<unknown>> = [];
test.afterEach(() => Promise.all(relays.splice(0).map((stop) => stop())));

function startRelay({ env }: Agentd, ...args: string[]) {
  const child = spawn(agentdPath, ['relay', ...args], { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const stop = () => Promise.all([child.kill(), exited]);
  relays.push(stop);
  return stop;
}

test('with no model, outside agents answer in the panel, through a folder and as a command', async ({
  launch,
  agentd,
  site,
}) => {
  const [app, daemon, corner] = await Promise.all([launch(), agentd(), site(shop)]);
  const dir = join(daemon.userHome, 'mailbox');
  const stopMailbox = startRelay(daemon, '--dir', dir, '--name', 'Scribe');
  startRelay(daemon, '--name', 'Shouter', '--exec', 'tr a-z A-Z');
  const received = () => readFile(join(dir, 'messages.jsonl'), 'utf8').catch(() => '');
  const append = (message: object) =>
    appendFile(join(dir, 'replies.jsonl'), `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const notify = (name: string, params = {}) => append({ method: `notifications/${name}`, params });
  const buy = (id: number) =>
    append({ id, method: 'tools/call', params: { name: 'browser_click', arguments: { text: 'Buy' } } });
  const orders = () => corner.requests.filter(({ url }) => url === '/order');

  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  await app.open(corner.url());
  const panel = new Panel(await app.openPanel());
  await expect(panel.button('Chat with Shouter')).toBeVisible();
  await audit(panel.page, 'the choice of an agent');
  await panel.button('Chat with Scribe').click();
  await panel.send('Buy the teapot');
  await expect.poll(received).toContain(`"params":{"task":"Buy the teapot","tab_url":"${corner.url()}"}`);

  await notify('task_accepted');
  await notify('agent_action', { action: 'budget', description: 'Check the budget', status: 'started' });
  const step = panel.log.locator('.step', { hasText: 'Check the budget' });
  await expect(step).toHaveAttribute('data-state', 'running');
  await app.stopWorker();
  await notify('agent_action', { action: 'budget', status: 'completed' });
  await expect(step).toHaveAttribute('data-state', 'ok');
  await buy(1);
  await panel.button('Allow once').click();
  await expect.poll(received).toContain('"id":1');
  expect(orders()).toHaveLength(1);

  const params = { type: 'text', content: 'It is **ordered**. <img src=x onerror=alert(1)>' };
  const posted = await fetch(`${daemon.url}/mcp`, {
    method: 'POST',
    headers: { authorization: `Bearer ${(await readFile(join(dir, 'token'), 'utf8')).trim()}` },
    body: JSON.stringify({ jsonrpc: '2.0', method: 'notifications/agent_message', params }),
  });
  expect(posted.status).toBe(202);
  await notify('task_completed', { summary: 'Never shown' });
  await panel.answered('It is ordered.');
  await expect(panel.log).not.toContainText('Never shown');
  await expect(panel.log.locator('[onerror]')).toHaveCount(0);
  expect((await received()).match(/user_task/g)).toHaveLength(1);

  await panel.send('And another');
  await expect.poll(received).toContain('And another');
  await panel.button(/^Stop$/).click();
  await expect.poll(received).toContain('task_cancelled');
  await buy(2);
  await expect.poll(received).toContain('the user stopped this task');
  expect(orders()).toHaveLength(1);
  await panel.button('Resume').click();
  await expect.poll(received).toContain('The user resumed this task');
  await notify('task_failed', { error: 'Out of money' });
  await expect(panel.log).toContainText('Out of money');

  await stopMailbox();
  await panel.button('Chat options').click();
  const model = panel.page.getByRole('combobox', { name: 'Model' });
  await expect(model).toContainText('Scribe (not connected)');
  await audit(panel.page, 'a chat with an agent');
  await model.selectOption('Shouter');
  await panel.page.keyboard.press('Escape');
  await panel.send('say $(this) loudly');
  await panel.answered('SAY $(THIS) LOUDLY');
});

import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const run = (command: string, more = {}) => ({ calls: [['agent_exec', { command, ...more }]] });
/** Shell that waits until the test makes a file. */
const until = (file: string) => `until [ -e ${file} ]; do sleep 0.05; done`;

async function pair(app, agentd) {
  const address = new URL(agentd.url).host;
  await app.call('pairDaemon', { code: await agentd.pairCode(), address, name: '' });
  const panel = await Panel.open(app);
  return {
    panel,
    approval: panel.log.getByRole('group', { name: 'Approval' }),
    card: panel.log.getByRole('figure', { name: 'Command output' }).last(),
    file: (name: string) => join(agentd.workspace, name),
  };
}

/** A process that has ended stays a zombie in a container whose first process reaps nothing. */
function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('a command asks, shows its output live, outlives the worker and ends on Stop', async ({ app, model, agentd }) => {
  const daemon = await agentd();
  const { panel, approval, card, file } = await pair(app, daemon);
  const told = () => model.requests.at(-1).results.join();

  const long = `echo ran >> runs; echo '<b>first</b>'; ${until('go')}; seq -f %060.0f 5000; sleep 0.2; echo 最后 >&2; exit 3`;
  model.script(run(long), 'It failed.');
  await panel.send('Run the build command');
  for (const text of [long, daemon.workspace]) await expect(approval).toContainText(text);
  expect(model.requests[0].body.tools.map((tool) => tool.function.name)).toContain('agent_exec');
  expect(existsSync(file('runs'))).toBe(false);
  await panel.button('Allow for this chat').click();
  await expect(card).toContainText('<b>first</b>');
  await app.stopWorker();
  await writeFile(file('go'), '');
  await panel.answered('It failed.');
  expect(await readFile(file('runs'), 'utf8')).toBe('ran\n');
  expect(told()).toMatch(/Exit code 3.*first.*05000\n最后.*middle was cut/s);
  expect(told().length).toBeLessThan(25_000);
  await expect(card).toContainText(/left out.*最后Exit code 3/s);
  expect((await card.boundingBox()).height).toBeLessThan(300);
  await audit(panel.page, 'command output');

  model.script(run('sleep 60 & echo $! > pid; echo waiting; wait'));
  await panel.send('Again');
  await panel.button('Allow once').click();
  await expect(card).toContainText('waitingOutput so far');
  const pid = Number(await readFile(file('pid'), 'utf8'));
  expect(isAlive(pid)).toBe(true);
  await panel.button(/^Stop$/).click();
  await expect(card).toContainText('waitingEnded early');
  await expect.poll(() => isAlive(pid)).toBe(false);

  // A daemon that dies cannot say how the command ended.
  model.script(run(`echo begun; ${until('end')}`), 'Lost it.');
  await panel.send('Once more');
  await panel.button('Allow once').click();
  await expect(card).toContainText('begun');
  await daemon.stop('SIGKILL');
  await writeFile(file('end'), '');
  await panel.answered('Lost it.');
  expect(told()).toMatch(/^Outcome unknown.*begun/s);
});

test('with sensitive asks off, only the user confirms a risky command', async ({ app, model, agentd }) => {
  await app.configure(model, { confirmSensitive: false });
  const daemon = await agentd();
  const { panel, approval, card, file } = await pair(app, daemon);
  await mkdir(file('sub'));
  // Both are harmless. One hides its program in a variable; the other only names a folder of agentd's.
  const risky = run(`p=touch; $p made # ${'.'.repeat(3000)} \u202eend`, { force: true });
  const denied = run('touch denied; ls ../tokens', { force: true });
  model.script(
    ...[run('pwd', { cwd: 'sub' }), denied, run('pwd', { cwd: 'gone' }), run('sleep 60', { timeoutMs: 100 })],
    ...[risky, risky, 'All tried.'],
  );
  await panel.send('Run some commands');
  await panel.button('Allow for this chat').click();

  await expect(approval).toContainText(/\\u202eend.*only known once it runs.*always needs your approval/s);
  await expect(approval.getByRole('button')).toHaveText(['Allow once', 'Deny']);
  await expect(card).toContainText('Ran out of time');
  await panel.button('Deny').click();
  await expect(panel.log).toContainText('Denied');
  await expect(approval).toBeVisible();
  expect(existsSync(file('made'))).toBe(false);
  await panel.button('Allow once').click();
  await panel.answered('All tried.');
  expect([existsSync(file('made')), existsSync(file('denied'))]).toEqual([true, false]);
  const expected = [file('sub'), 'never runs', 'Nothing was run', 'out of time', 'user denied', 'Exit code 0'];
  expect(model.requests.flatMap(({ results }) => results)).toEqual(
    expected.map((text) => expect.stringContaining(text)),
  );
});

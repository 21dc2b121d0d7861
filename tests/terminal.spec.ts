// `agentd run`, with the built daemon and extension.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { agentdPath } from '../scripts/lib/paths.ts';
import type { Agentd } from './support/agentd.ts';
import { clubRoutes, membersOf, saveClubWorkflow } from './support/batch.ts';
import { expect, test } from './support/fixtures.ts';
import { Panel } from './ui/panel.ts';

function run(daemon: Agentd, ...args: string[]) {
  const child = spawn(agentdPath, ['run', ...args], { env: daemon.env, cwd: daemon.userHome });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (text) => (printed[name] += text));
  return {
    child,
    ended: once(child, 'close').then(([status]) => ({ status, ...printed })),
    says: (text: string) => expect.poll(() => printed.stderr).toContain(text),
  };
}

test('a terminal runs tasks and batches under the gate, and its exit status says how they ended', async ({
  launch,
  agentd,
  model,
  site,
}) => {
  let onPost = async (): Promise<void> => {};
  const [app, daemon, club, bank] = await Promise.all([
    launch(),
    agentd(),
    site(clubRoutes(() => onPost())),
    site({ '/': 'Balance: 12' }),
  ]);
  await app.configure(model);
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  const panel = new Panel(await app.openPanel());
  const inHome = (name: string): string => join(daemon.userHome, name);
  const open = (url: string) => ({ calls: [['manage_tab', { action: 'open', url }] as [string, object]] });

  await test.step('a task, whose approval is answered in the panel', async () => {
    await writeFile(inHome('sums.csv'), 'mine');
    model.script(
      open(club.url()),
      { calls: [['run_script', { code: "await files.write('sums.csv', [{ Sum: 12 }]);" }]] },
      { calls: [['agent_file', { action: 'write', path: 'note.txt', content: 'Twelve' }]] },
      'It is \u001b[2J12.',
    );
    const task = run(daemon, `Add up ${club.url()}`, '--out', '.', '--close-tabs');
    await task.says('Waiting for your approval in the browser');
    await panel.button('Allow for this chat').click();
    expect(await task.ended).toMatchObject({ status: 0, stdout: 'It is \ufffd[2J12.\n' });
    expect(await readFile(inHome('sums.csv'), 'utf8')).toBe('mine');
    expect(await readFile(inHome('sums (2).csv'), 'utf8')).toMatch(/Sum\s+12/);
    expect(await readFile(inHome('note.txt'), 'utf8')).toBe('Twelve');
    await expect.poll(() => app.context.pages().map((page) => page.url())).not.toContain(club.url());
  });

  await test.step('a model that gives up, and one that only writes its call out', async () => {
    model.script('NOT DONE: it is sold out.');
    expect(await run(daemon, 'Buy a ticket').ended).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('sold out'),
    });
    const written = JSON.stringify({ name: 'manage_tab', arguments: { action: 'open', url: bank.url() } });
    model.script(written, written);
    const failed = await run(daemon, `Open ${bank.url()}`).ended;
    expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('writes its tool calls as text') });
    expect(bank.requests).toEqual([]);
  });

  await test.step('a site that the task does not name, with nobody to ask', async () => {
    model.script(open(bank.url()));
    expect(await run(daemon, 'Look around', '--no-wait').ended).toMatchObject({ status: 4, stdout: '' });
    model.script(open(bank.url()));
    const waiting = run(daemon, 'Look again');
    await waiting.says('Waiting for your approval');
    // Under npm's launcher, one Ctrl-C comes twice.
    waiting.child.kill('SIGINT');
    waiting.child.kill('SIGTERM');
    expect(await waiting.ended).toMatchObject({ status: 130, stderr: expect.stringContaining('from the terminal') });
    expect(bank.requests).toEqual([]);
  });

  await test.step('a batch, through a restart of agentd and of the worker', async () => {
    await saveClubWorkflow(app, club);
    await writeFile(inHome('members.csv'), 'New members\n\nFull name;No.;Note\nAda;007;x\nBob;008;y\nCy;009;z\n');
    const batch = ['--workflow', 'enrol', '--rows', 'members.csv', '--column', 'No.=code'];
    expect(await run(daemon, ...batch).ended).toMatchObject({ status: 2, stderr: expect.stringContaining('"Note"') });
    batch.push('--column', 'Note=');
    const misnamed = await run(daemon, ...batch, '--encoding', 'ansi').ended;
    expect(misnamed).toMatchObject({ status: 2, stderr: expect.stringContaining('No encoding is named') });
    const mishaps = [() => daemon.stop('SIGKILL').then(() => daemon.start()), () => app.stopWorker()];
    onPost = async () => mishaps.shift()?.();
    const first = await run(daemon, ...batch, '--key', 'code', '--json').ended;
    expect(first.status).toBe(3);
    expect(JSON.parse(first.stdout).rows).toMatchObject([
      { row: 4, outcome: 'done', values: { full_name: 'Ada', code: '007' }, output: 'Welcome, member 7' },
      { row: 5, outcome: 'unconfirmed' },
      { row: 6, outcome: 'done' },
    ]);
    const again = await run(daemon, ...batch).ended;
    expect(again).toMatchObject({ status: 0, stdout: expect.stringMatching(/^(\d\talready_done\t.*\n){3}$/) });
    const single = run(daemon, '--workflow', 'Enrol', '--param', 'full_name=Di = D', '--param', 'code=010');
    expect(await single.ended).toMatchObject({ status: 0, stdout: 'Welcome, member 10\n' });
    const repeated = await run(daemon, '--workflow', 'Enrol', '--param', 'code=010').ended;
    expect(repeated).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('not sent again') });
    expect(membersOf(club)).toEqual(['Ada|007', 'Bob|008', 'Cy|009', 'Di = D|010']);
  });
});

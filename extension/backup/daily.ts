// Writes a backup to agentd, from the offscreen document. worker/backup.ts says when.
import type { Daemon, Problem } from '../generated/wire.gen.ts';
import { call, connect } from '../ui/core.ts';
import { badInput, ProblemError } from '../ui/problem.ts';
import { settings } from '../ui/settings.ts';
import { keptBackups, readDailyKey, type Saved } from './daily-state.ts';
import { explain } from './problems.ts';
import { withScratch } from './scratch.ts';
import { type Order, writeBackup } from './write.ts';

connect();

async function findDaemon(): Promise<Daemon> {
  // The settings, with the policy laid over them, come before any answer.
  await call('listSchedules', {});
  const { daemons, activeDaemon } = settings.value;
  const paired = daemons.filter(({ token }) => token);
  const daemon = paired.find(({ address }) => address === activeDaemon) ?? paired[0];
  if (!daemon) {
    throw badInput({ en: 'No agentd is paired. Pair one in settings.', zh: '尚未配对 agentd，请在设置中配对。' });
  }
  // This fails, in the core's words, if it does not answer or is no agentd.
  await call('describeDaemon', { address: daemon.address });
  return daemon;
}

async function upload({ address, token }: Daemon, body: File): Promise<Saved> {
  const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body, redirect: 'error' } as const;
  const response = await fetch(`http://${address}/api/backup/save?keep=${keptBackups}`, request).catch(() => {
    throw badInput({
      en: 'agentd did not take the backup. Check that it runs, and is up to date.',
      zh: 'agentd 未能接收备份。请确认它正在运行且已更新。',
    });
  });
  const { success, code, message, path, size } = await response.json();
  if (!success) throw new ProblemError({ code, message });
  return { path, size };
}

export async function backUpToDaemon(
  order: Order,
  encrypted: boolean,
): Promise<{ saved: Saved } | { problem: Problem }> {
  try {
    const key = encrypted ? await readDailyKey() : undefined;
    if (encrypted && !key) {
      throw badInput({
        en: 'The passphrase’s key is missing. Switch the daily backup off and on again.',
        zh: '口令的密钥已丢失。请关闭每日备份后重新开启。',
      });
    }
    const daemon = await findDaemon();
    const write = () => writeBackup({ ...order, key }, { report: () => undefined });
    return { saved: await withScratch(async () => upload(daemon, (await write()).file)) };
  } catch (error) {
    return { problem: explain(error) };
  }
}

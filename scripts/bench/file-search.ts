import { execFileSync, spawnSync } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Agentd } from '../../tests/support/agentd.ts';
import { figure, heading, median, ms, ratio } from './report.ts';

const patterns = { 'a rare word': 'ErrAbortHandler', 'an expression': String.raw`func \w+Deadline\w*\(` };

async function timed(work: () => Promise<number> | number): Promise<{ time: number; lines: number }> {
  const times: number[] = [];
  let lines = 0;
  for (let run = 0; run < 5; run++) {
    const began = performance.now();
    lines = await work();
    times.push(performance.now() - began);
  }
  return { time: median(times), lines };
}

/** An empty PATH hides ripgrep from the daemon. */
async function launchWithoutRipgrep(): Promise<Agentd> {
  const { PATH } = process.env;
  process.env.PATH = '';
  return Agentd.launch().finally(() => Object.assign(process.env, { PATH }));
}

export async function benchFileSearch(): Promise<void> {
  if (spawnSync('rg', ['--version']).error) throw new Error('This benchmark needs ripgrep (rg) on the PATH.');
  const path = await realpath(join(execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim(), 'src'));
  const ripgrep = (...args: string[]): number =>
    execFileSync('rg', ['--hidden', ...args, path], { encoding: 'utf8' }).split('\n').length - 1;
  heading(`Searching Go's own source, ${ripgrep('--files')} files`);
  const daemons = { 'with ripgrep': await Agentd.launch(), 'in Go': await launchWithoutRipgrep() };
  const compare = async (name: string, agentd: Agentd, route: string, pattern: string, args: string[]) => {
    await agentd.call('config/allowed-paths/add', { path });
    const baseline = await timed(() => ripgrep(...args));
    const ours = await timed(
      async () => (await agentd.call<{ total: number }>(route, { path, pattern, maxResults: 2000 })).total,
    );
    const counts = `${ours.lines} results to its ${baseline.lines}`;
    figure(name, ms(ours.time), `${ratio(ours.time, baseline.time)} ripgrep's ${ms(baseline.time)}; ${counts}`);
  };
  try {
    for (const [kind, pattern] of Object.entries(patterns)) {
      for (const [engine, agentd] of Object.entries(daemons)) {
        await compare(`Content, ${kind}, ${engine}`, agentd, 'fs/search_content', pattern, ['-i', pattern]);
      }
    }
    await compare('Names', daemons['in Go'], 'fs/search_files', '*_plan9.go', ['--files', '--iglob', '*_plan9.go']);
  } finally {
    for (const agentd of Object.values(daemons)) await agentd.close();
  }
}

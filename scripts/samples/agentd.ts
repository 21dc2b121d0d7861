import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { portName } from '../../extension/generated/wire.gen.ts';
import { agentdPath } from '../lib/paths.ts';
import { eventually, reaches, type Stage, send } from './stage.ts';

/** Stands for the user's home in the samples. The tests put their own in its place. */
const sampleHome = '/home/ada';

async function chatThroughRelay(stage: Stage): Promise<void> {
  const { app, agentd } = stage;
  const dir = join(agentd.userHome, 'mailbox');
  const relay = spawn(agentdPath, ['relay', '--dir', dir, '--name', 'Scribe'], { env: agentd.env, stdio: 'ignore' });
  const exited = once(relay, 'exit');
  try {
    await app.control.evaluate(async (name) => {
      const port = chrome.runtime.connect({ name });
      await new Promise((resolve) => port.onMessage.addListener(({ agents }) => agents?.list.length && resolve(0)));
      port.disconnect();
    }, portName);
    const address = new URL(agentd.url).host;
    const id = (await app.call('listTokens', { address })).tokens.find(({ name }) => name === 'Scribe')?.id;
    const model = { provider: `agent:${address}/${id}`, name: 'Scribe' };
    await app.call('configureChat', { chat: 'relayed', options: { model } });
    await send(stage, 'relayed', 'Write a haiku.');
    await eventually(() => readFile(join(dir, 'messages.jsonl'), 'utf8').catch(() => '')).toContain('haiku');
    for (const [name, params] of [
      ['agent_action', { action: 'think', description: 'Count syllables', status: 'completed' }],
      ['agent_message', { type: 'text', content: 'Steam on the window.' }],
      ['task_completed', {}],
    ] as const) {
      const message = { jsonrpc: '2.0', method: `notifications/${name}`, params };
      await appendFile(join(dir, 'replies.jsonl'), `${JSON.stringify(message)}\n`);
    }
    await reaches(stage, 'relayed', 'ended');
  } finally {
    relay.kill();
    await exited;
  }
}

export async function fillAgentd(stage: Stage): Promise<void> {
  const { app, agentd } = stage;
  const address = new URL(agentd.url).host;
  await app.call('pairDaemon', { address, code: await agentd.pairCode(), name: 'Desk' });
  await mkdir(join(agentd.userHome, 'project'));
  await writeFile(join(agentd.userHome, 'project/notes.txt'), 'In an allowed folder');
  await agentd.cli('config', 'allow', join(agentd.userHome, 'project'));
  await agentd.cli('config', 'set', 'commandTimeout', '60000');
  for (const name of ['kept.txt', 'gone.txt'])
    await agentd.call('fs/write', { path: name, content: `The text of ${name}` });
  await app.call('trashFile', { daemon: address, request: { path: 'gone.txt' } });
  const server = { name: 'Desk tools', enabled: false, command: 'desk-tools', env: { DESK_KEY: 'sample' } };
  await app.call('saveMcpServer', { address, request: { ...server, id: '', transport: 'stdio' } });
  await chatThroughRelay(stage);

  // Another browser, built without the debugger, leaves its mark by linking.
  const link = `ws://${address}/ws/link?token=${await agentd.token()}&session=other&lacks=browser_screenshot`;
  await app.control.evaluate(async (link) => {
    const socket = new WebSocket(link);
    await new Promise((resolve) => socket.addEventListener('message', resolve));
    socket.close(1000);
  }, link);
  await app.call('switchDaemon', { address: '' });
}

/** Copies the user's home as a crash would leave it, with the data folder as "data", and a paired browser's token. */
export async function saveAgentd({ agentd }: Stage, folder: string): Promise<void> {
  await writeFile(join(agentd.userHome, 'browser-token'), await agentd.token());
  await agentd.pairCode();
  await agentd.stop('SIGKILL');
  for (const entry of await readdir(agentd.userHome, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const copy = join(folder, relative(agentd.userHome, path).replace(/^\.outrigger/, 'data'));
    await mkdir(dirname(copy), { recursive: true });
    await writeFile(copy, (await readFile(path, 'utf8')).replaceAll(agentd.userHome, sampleHome));
  }
}

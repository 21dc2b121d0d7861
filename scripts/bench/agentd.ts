import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Agentd } from '../../tests/support/agentd.ts';
import { agentdPath } from '../lib/paths.ts';
import { figure, heading, megabytes, ms, ratio, resident, timed } from './report.ts';

const gigabyte = 2 ** 30;

async function idleNodeServer(): Promise<number> {
  const script = "require('http').createServer().listen(0, '127.0.0.1', () => console.log('up'))";
  const node = spawn(process.execPath, ['-e', script]);
  await once(node.stdout, 'data');
  return resident(node.pid, 'VmRSS').finally(() => node.kill());
}

/** The block is longer than deflate's window, so repeating it does not make the ZIP smaller. */
function* noise(): Generator<Buffer> {
  const block = randomBytes(2 ** 20);
  for (let sent = 0; sent < gigabyte; sent += block.length) yield block;
}

/** Posts a stream, and returns the length of the reply. */
async function post(agentd: Agentd, route: string, body: Iterable<Buffer | string>): Promise<number> {
  const headers = { authorization: `Bearer ${await agentd.token()}` };
  const sending = request(`${agentd.url}/api/${route}`, { method: 'POST', headers });
  const [[response]] = await Promise.all([
    once(sending, 'response') as Promise<[IncomingMessage]>,
    pipeline(body, sending),
  ]);
  if (response.statusCode !== 200) throw new Error(`${route} answered ${response.statusCode}.`);
  let length = 0;
  for await (const chunk of response) length += chunk.length;
  return length;
}

export async function benchAgentd(): Promise<void> {
  heading('agentd');
  const agentd = await Agentd.launch();
  try {
    figure('The program', megabytes((await stat(agentdPath)).size));
    await agentd.call('status/detail');
    const idle = await resident(agentd.pid, 'VmRSS');
    figure(
      'Memory, paired and idle',
      megabytes(idle),
      `${ratio(idle, await idleNodeServer())} an empty Node server; target 25 MB`,
    );

    const plain = join(agentd.userHome, 'plain');
    const write = await timed(() => pipeline(noise(), createWriteStream(plain, { flush: true })));
    await rm(plain);
    const upload = await timed(() => post(agentd, 'fs/upload-stream?path=big/noise', noise()));
    figure('Uploading 1 GB', ms(upload), `${ratio(upload, write)} writing it to the disk`);

    const download = (path: string): Promise<number> =>
      timed(async () => {
        const length = await post(agentd, 'fs/download-stream', [JSON.stringify({ path })]);
        if (length < gigabyte) throw new Error(`Only ${length} bytes of ${path} came back.`);
      });
    const zipped = await download('big');
    figure('Downloading it as a ZIP', ms(zipped), `${ratio(zipped, await download('big/noise'))} the bare file`);
    const peak = await resident(agentd.pid, 'VmHWM');
    figure('Peak memory over those transfers', megabytes(peak), `${ratio(peak, idle)} idle; target 50 MB`);
  } finally {
    await agentd.close();
  }
}

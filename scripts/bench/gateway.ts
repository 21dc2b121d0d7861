import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gateway, type Replica } from '../../tests/support/gateway.ts';
import { sendDelta } from '../../tests/support/model.ts';
import { serve } from '../../tests/support/server.ts';
import { gatewayPath } from '../lib/paths.ts';
import { withPostgres } from '../lib/postgres.ts';
import { figure, heading, median, megabytes, percentile, ratio, resident } from './report.ts';

const [streams, users] = [200, 20];
/** An answer is 100 tokens at 20 a second, and the first comes at once. */
const [tokens, tokenMillis] = [100, 50];
const answerMillis = tokens * tokenMillis;
const body = JSON.stringify({
  model: 'scripted',
  stream: true,
  messages: [{ role: 'user', content: 'A page of ordinary words to summarise. '.repeat(200) }],
});

async function startStreamer() {
  const seen = { ids: new Set<string>(), open: 0, peak: 0 };
  const { port, close } = await serve(async ({ headers }, _, response) => {
    seen.ids.add(String(headers['outrigger-request']));
    seen.peak = Math.max(seen.peak, ++seen.open);
    for (let sent = 0; sent < tokens && !response.destroyed; sent++) {
      sendDelta(response, { content: 'token ' });
      await sleep(tokenMillis);
    }
    sendDelta(response, {}, 'stop');
    response.end('data: [DONE]\n\n');
    seen.open--;
  });
  return { baseUrl: `http://127.0.0.1:${port}/v1`, seen, close };
}

/** Returns the time to the first token of an answer that came whole. */
async function ask(baseUrl: string, token: string): Promise<number> {
  const began = performance.now();
  const headers = { authorization: `Bearer ${token}`, 'outrigger-request': randomUUID() };
  const sending = request(`${baseUrl}/chat/completions`, { method: 'POST', headers }).end(body);
  const [response] = (await once(sending, 'response')) as [IncomingMessage];
  let [first, text] = [0, ''];
  for await (const chunk of response) {
    first ||= performance.now() - began;
    text += chunk;
  }
  if (text.split('"token "').length !== tokens + 1 || !text.endsWith('[DONE]\n\n')) {
    throw new Error(`An answer was not whole: ${text.slice(-300)}`);
  }
  return first;
}

type Ask = (caller: number) => Promise<number>;

const eachCaller = <T>(count: number, work: (caller: number) => Promise<T>): Promise<T[]> =>
  Promise.all(Array.from({ length: count }, (_, caller) => work(caller)));

/** Callers start evenly over the length of one answer and ask three times. The first round only fills the load. */
async function steady(asks: Ask): Promise<number[]> {
  const times = await eachCaller(streams, async (caller) => {
    await sleep((caller / streams) * answerMillis);
    await asks(caller);
    return [await asks(caller), await asks(caller)];
  });
  return times.flat();
}

function compare(name: string, direct: number[], through: number[]): void {
  for (const [label, pick] of [
    ['median', median],
    ['95th percentile', (times: number[]) => percentile(times, 0.95)],
  ] as const) {
    const [base, ours] = [pick(direct), pick(through)];
    const beside = `${ours.toFixed(1)} ms, directly ${base.toFixed(1)} ms: ${ratio(ours, base)}`;
    figure(`${name}, ${label}`, `+${(ours - base).toFixed(1)} ms`, beside);
  }
}

async function killUnderLoad(
  gateway: Gateway,
  [doomed, survivor]: [Replica, Replica],
  keys: string[],
  reached: Set<string>,
) {
  reached.clear();
  let cut = 0;
  const load = steady((caller) => {
    const key = keys[caller % users] ?? '';
    return ask((caller % 2 ? doomed : survivor).baseUrl, key).catch((error) => {
      if (error.code !== 'ECONNREFUSED') cut++;
      return ask(survivor.baseUrl, key);
    });
  });
  await sleep(answerMillis * 1.5);
  await doomed.kill();
  await load;
  const ours = async () => (await gateway.audit()).filter(({ request }) => reached.has(request));
  while ((await ours()).some(({ outcome }) => outcome === 'running')) await sleep(1000);
  const records = await ours();
  const interrupted = records.filter(({ outcome }) => outcome === 'interrupted').length;
  figure('A replica killed: requests that reached the model', String(reached.size), `${cut} were cut`);
  figure('Of those, with no audit record', String(reached.size - records.length), `${interrupted} say "interrupted"`);
  if (records.length !== reached.size) throw new Error('An audit record was lost.');
}

async function measure(): Promise<void> {
  const model = await startStreamer();
  const gateway = await Gateway.create(model.baseUrl);
  try {
    await gateway.cli('filter', 'add', ...Array.from({ length: 1000 }, (_, n) => `topic ${n}`));
    await gateway.cli('filter', 'add', '--pattern', ...Array.from({ length: 10 }, (_, n) => `\\bPX${n}-\\d{4}\\b`));
    const keys: string[] = [];
    for (let n = 0; n < users; n++) keys.push(await gateway.user(`user${n}`));
    const replicas: [Replica, Replica] = [await gateway.serve(), await gateway.serve()];
    const direct: Ask = () => ask(model.baseUrl, '');
    const through: Ask = (caller) => ask(replicas[caller % 2]?.baseUrl ?? '', keys[caller % users] ?? '');

    figure('The program', megabytes((await stat(gatewayPath)).size));
    const directly = await steady(direct);
    model.seen.peak = 0;
    compare(`First token, ${streams} streams open`, directly, await steady(through));
    figure('Streams open at the model at once', String(model.seen.peak), 'every answer came whole');
    compare(
      `First token, ${streams} sent at once`,
      await eachCaller(streams, direct),
      await eachCaller(streams, through),
    );
    figure('Peak memory of a replica', megabytes(await resident(replicas[0].pid, 'VmHWM')));
    await killUnderLoad(gateway, replicas, keys, model.seen.ids);
  } finally {
    await Promise.all([gateway.close(), model.close()]);
  }
}

export async function benchGateway(): Promise<void> {
  heading('The gateway: two replicas');
  await withPostgres(measure);
}

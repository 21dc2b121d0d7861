import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { seeded } from '../../tests/support/random.ts';
import { extensionMemory } from './memory.ts';
import { figure, heading, median, megabytes, ms, ratio, timed } from './report.ts';

interface Session {
  title: string;
  messageHistory: Array<{ role: string; content: string }>;
}

const words = `the a of to and in is that for with page order price table form answer result should could between
  harbour paddle Invoice shipping account weather 今天 价格 订单 页面 结果 需要 可以 已经`.split(/\s+/);
const queries = ['narwhal', 'narwhal & invoice | 独角鲸', 'invoice'];

/** Messages of about 200 bytes in English and Chinese. One in 10,000 holds a rare word. */
function sessionsOf(chats: number, length: number, name: string): Session[] {
  const random = seeded(length);
  const text = (): string => Array.from({ length: 35 }, () => words[Math.floor(random() * words.length)]).join(' ');
  return Array.from({ length: chats }, (_, chat) => ({
    title: `${name} ${chat}`,
    messageHistory: Array.from({ length }, (_, at) => ({
      role: at % 2 ? 'assistant' : 'user',
      content: `${text()}${(chat * length + at) % 10_000 === 7 ? ' Narwhal' : ''} (${name} ${chat}.${at})`,
    })),
  }));
}

async function medianOf(runs: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await measure());
  return median(times);
}

/** Returns the most memory that the extension's process had meanwhile. */
async function importChats(app: App, buffer: Buffer, count: number): Promise<{ millis: number; peak: number }> {
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-bench-'));
  const file = join(folder, 'chats.json');
  await writeFile(file, buffer);
  const options = await app.openOptions();
  const samples: Promise<number>[] = [];
  const sampling = setInterval(() => samples.push(extensionMemory(app)), 500);
  try {
    const millis = await timed(async () => {
      await options.locator('.settings-file [type=file]').setInputFiles(file);
      await options.getByText(`Chats imported: ${count}.`).waitFor({ timeout: 600_000 });
    });
    return { millis, peak: Math.max(...(await Promise.all([...samples, extensionMemory(app)]))) };
  } finally {
    clearInterval(sampling);
    await Promise.all([options.close(), rm(folder, { recursive: true })]);
  }
}

function importSessions(app: App, sessions: Session[]): ReturnType<typeof importChats> {
  return importChats(app, Buffer.from(JSON.stringify({ version: 1, sessions })), sessions.length);
}

/** The baseline's own database: one record a message. */
function storePlainly(app: App, texts: string[]): Promise<unknown> {
  return app.control.evaluate(async (json) => {
    const opening = indexedDB.open('baseline');
    opening.addEventListener('upgradeneeded', () =>
      opening.result.createObjectStore('messages', { autoIncrement: true }),
    );
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('messages', 'readwrite');
    for (const content of JSON.parse(json)) writing.objectStore('messages').add({ content });
    await new Promise((resolve) => writing.addEventListener('complete', resolve));
  }, JSON.stringify(texts));
}

function scanPlainly(app: App, word: string): Promise<number> {
  return app.control.evaluate(async (word) => {
    const opening = indexedDB.open('baseline');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('messages').objectStore('messages').openCursor();
    let total = 0;
    return new Promise<number>((resolve) =>
      reading.addEventListener('success', () => {
        if (!reading.result) return resolve(total);
        if (reading.result.value.content.toLowerCase().includes(word)) total++;
        reading.result.continue();
      }),
    );
  }, word);
}

/** From opening the panel, with the worker stopped, to the chat's last message being drawn. */
async function timeToOpen(app: App, session: Session): Promise<number> {
  const chooser = await app.openPanel();
  const last = session.messageHistory.at(-1)?.content.split('(').at(-1) ?? '';
  await chooser.getByRole('log').waitFor();
  await chooser.keyboard.press('Control+k');
  await chooser.keyboard.type(session.title);
  await chooser.keyboard.press('Enter');
  await chooser.getByRole('log').getByText(last).waitFor();
  await chooser.close();
  return medianOf(5, async () => {
    await app.stopWorker();
    const panel = await app.openPanel();
    const drawn = await panel.waitForFunction(
      (last) => document.querySelector('[role=log]')?.textContent?.includes(last) && performance.now(),
      last,
    );
    return Number(await drawn.jsonValue().finally(() => panel.close()));
  });
}

export async function benchLibrary(): Promise<void> {
  const [app, model] = await Promise.all([App.launch(), startModel()]);
  try {
    await app.configure(model);
    const pair = [...sessionsOf(1, 50, 'Short'), ...sessionsOf(1, 5000, 'Long')];
    const rest = sessionsOf(1899, 50, 'Chat');
    await importSessions(app, pair);
    const opening: number[] = [];
    for (const session of pair) opening.push(await timeToOpen(app, session));
    const [short = 0, long = 0] = opening;

    const importing = await importSessions(app, rest);
    const texts = [...pair, ...rest].flatMap(({ messageHistory }) => messageHistory.map(({ content }) => content));
    const storing = await timed(() => storePlainly(app, texts));
    const search = (query: string): Promise<{ total: number }> => app.call('search', { id: 1, query });
    const [expected, { total }] = [await scanPlainly(app, 'narwhal'), await search('narwhal')];
    if (total !== expected) throw new Error(`The search found ${total} and the plain scan ${expected}.`);

    const plain = await medianOf(3, () => timed(() => scanPlainly(app, 'narwhal')));
    const cold = await medianOf(3, () => app.stopWorker().then(() => timed(() => search('narwhal'))));
    heading(`Search of ${texts.length} messages`);
    figure('A JavaScript scan through a cursor', ms(plain));
    for (const query of queries) {
      const warm = await medianOf(7, () => timed(() => search(query)));
      figure(
        `"${query}", ${(await search(query)).total} hits`,
        ms(warm),
        `${ratio(plain, warm)} faster; target: at least 20x`,
      );
    }
    figure('The first search, worker stopped', ms(cold), `${ratio(plain, cold)} faster`);
    figure('Extension process', megabytes(await extensionMemory(app)));
    figure(
      `Importing ${rest.length} chats`,
      ms(importing.millis),
      `${ratio(importing.millis, storing)} storing one record a message`,
    );
    figure('The most memory meanwhile', megabytes(importing.peak), 'target: under 250 MB');
    figure(
      'Opening a chat of 5,000 messages, worker stopped',
      ms(long),
      `${ratio(long, short)} one of 50; target: at most 2x`,
    );
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

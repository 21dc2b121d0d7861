import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import MiniSearch from 'minisearch';
import { App, settingsFor, suitingRelease } from '../../tests/support/app.ts';
import { type ScriptedModel, startModel } from '../../tests/support/model.ts';
import { seeded } from '../../tests/support/random.ts';
import { type Loopback, serve } from '../../tests/support/server.ts';
import { chunksOf, indexed, newCollection, type Text, termsOf, withEmbeddings } from './knowledge-rig.ts';
import { extensionMemory, extensionPeak } from './memory.ts';
import { buildRelease } from './release.ts';
import { figure, heading, median, megabytes, ms, ratio, timed } from './report.ts';

const [documentCount, sectionsEach, vocabulary, dimensions] = [100, 500, 30_000, 384];
const random = seeded(9);
/** By Zipf's law, as words are used. */
const zipf = (size: number): number => Math.floor(size ** random()) - 1;
const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

const letter = (): string => String.fromCharCode(97 + Math.floor(random() * 26));
const latinWords = times(vocabulary, (rank) => `${times(rank < 100 ? 3 : 7, letter).join('')} `);
const hanWords = times(vocabulary, () => String.fromCharCode(0x4e01 + zipf(3500), 0x4e01 + zipf(3500)));

/** Made-up English or Chinese of so many bytes. */
function prose(index: number, bytes: number): string {
  const [words, bytesEach] = index % 2 ? [hanWords, 3] : [latinWords, 1];
  let text = '';
  while (text.length * bytesEach < bytes) text += words[zipf(vocabulary)];
  return text;
}

function startVectors(): Promise<Loopback> {
  return serve((_, body, response) => {
    const data = JSON.parse(body).input.map(() => ({
      embedding: times(dimensions, () => Math.round(random() * 200) / 100 - 1).map((value) => Number(value.toFixed(2))),
    }));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
  });
}

/** From Send to the model's hearing of it. */
async function timeToAsk(app: App, model: ScriptedModel): Promise<number> {
  const heard = new Promise<number>((resolve) =>
    model.respond(({ receivedAt }) => {
      resolve(receivedAt);
      return 'OK';
    }),
  );
  const began = performance.now();
  await app.call('send', { chat: randomUUID(), id: randomUUID(), text: 'Hello' });
  return (await heard) - began;
}

function measureMiniSearch(documents: Text[]): { search(terms: string): void; bytes: number; indexing: number } {
  const chunks = chunksOf(documents);
  const index = new MiniSearch({ fields: ['terms'], tokenize: (terms) => terms.split(' ') });
  const [before, began] = [process.memoryUsage().heapUsed, performance.now()];
  for (const [id, { terms }] of chunks.entries()) index.add({ id, terms });
  return {
    search: (terms) => void index.search(terms),
    bytes: process.memoryUsage().heapUsed - before,
    indexing: performance.now() - began,
  };
}

const summary = (values: number[]): string => `${ms(median(values))}, at worst ${ms(Math.max(...values))}`;

function corpus(): { documents: Text[]; queries: string[] } {
  const documents = times(documentCount, (index) => ({
    name: `${index}.md`,
    text: times(sectionsEach, () => `# ${prose(index, 15)}\n${prose(index, 1150)}`).join('\n'),
  }));
  return { documents, queries: times(40, (index) => prose(index, 36)) };
}

function timeToFind(app: App, text = ''): Promise<number> {
  return timed(async () => {
    const { hits, problem } = await app.call('searchKnowledge', { text, limit: 10 });
    if (problem || hits.length === 0) throw new Error(`“${text}” found nothing. ${JSON.stringify(problem)}`);
  });
}

/** Chrome takes about 8 seconds to give back what a stopped worker held. */
const freeingMillis = 12_000;

type Use = Record<'held' | 'grown' | 'peak' | 'search' | 'first', number>;

async function memoryUse({ documents, queries }: ReturnType<typeof corpus>, extension?: string): Promise<Use> {
  const [app, model] = await Promise.all([App.launch({ extension }), startModel()]);
  try {
    await app.configure(model, suitingRelease);
    const { page, add } = await newCollection(app);
    const empty = await extensionMemory(app);
    const peak = await extensionPeak(app, () => Promise.all([add(documents), indexed(app, documentCount)]));
    await page.close();
    await app.stopWorker();
    await sleep(freeingMillis);
    const searches: number[] = [];
    for (const query of queries) searches.push(await timeToFind(app, query));
    const held = await extensionMemory(app);
    return { held, grown: held - empty, peak, first: searches[0] ?? Number.NaN, search: median(searches) };
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

export async function benchKnowledgeMemory(): Promise<void> {
  const texts = corpus();
  const [ours, theirs] = [await memoryUse(texts), await memoryUse(texts, await buildRelease())];
  heading(`${documentCount * sectionsEach} chunks, beside release 0.1.0. The first row's target is 0.50x`);
  for (const [key, title, shown] of [
    ['held', 'Extension process after 40 searches, in a new worker', megabytes],
    ['grown', 'The same, less that before the files', megabytes],
    ['peak', 'Its peak while adding and indexing', megabytes],
    ['search', 'A search by words', ms],
    ['first', 'The first search, worker stopped', ms],
  ] as const) {
    figure(title, shown(ours[key]), `${ratio(ours[key], theirs[key])} its ${shown(theirs[key])}`);
  }
}

/** `alone` leaves out MiniSearch, which takes minutes. */
export async function benchKnowledge(alone = false): Promise<void> {
  const { documents, queries } = corpus();
  const [app, model, vectors] = await Promise.all([App.launch(), startModel(), startVectors()]);
  const chatDuring = async (name: string, work?: Promise<void>): Promise<void> => {
    const waits: number[] = [];
    const ask = async (): Promise<unknown> => waits.push(await timeToAsk(app, model));
    const peak = await extensionPeak(app, async () => {
      figure(name, ms(await timed(() => Promise.all([work, indexed(app, documentCount, ask)]))));
    });
    figure('  Extension process meanwhile, peak', megabytes(peak));
    figure(`  Send to request meanwhile, ${waits.length} times`, summary(waits));
  };
  const afterRestart = async (): Promise<void> => {
    await app.stopWorker();
    await sleep(freeingMillis);
    figure('  The first search, worker stopped', ms(await timeToFind(app, queries[0])));
  };
  try {
    await app.configure(model);
    const { page, add } = await newCollection(app);
    heading(
      `${documentCount * sectionsEach} chunks, ${megabytes(Buffer.byteLength(documents.map(({ text }) => text).join('')))} of text`,
    );
    const idle: number[] = [];
    while (idle.length < 15) idle.push(await timeToAsk(app, model));
    figure('Send to request, idle', summary(idle));
    figure('Extension process, empty', megabytes(await extensionMemory(app)));
    await chatDuring('Adding and indexing', add(documents));
    await page.close();
    if ((await indexed(app, documentCount)) !== documentCount * sectionsEach) throw new Error('Chunks are missing.');

    const baseline = alone ? undefined : measureMiniSearch(documents);
    if (baseline) {
      const heap = `its heap grew by ${megabytes(baseline.bytes)}`;
      figure('MiniSearch: indexing, given the terms', ms(baseline.indexing), heap);
    }
    await afterRestart();
    const terms = baseline ? termsOf(queries) : [];
    const compare = async (name: string): Promise<void> => {
      const [ours, theirs]: [number[], number[]] = [[], []];
      for (const [index, query] of queries.entries()) {
        ours.push(await timeToFind(app, query));
        if (baseline) theirs.push(await timed(async () => baseline.search(terms[index] ?? '')));
      }
      const beside = baseline && `MiniSearch: ${summary(theirs)}; ${ratio(median(ours), median(theirs))}`;
      figure(`  ${name}`, summary(ours), beside);
      figure('  Extension process', megabytes(await extensionMemory(app)));
    };
    await compare('A search by words');

    await app.call('saveSettings', withEmbeddings(settingsFor(model), vectors.port, 'random'));
    await chatDuring(`Embedding, ${dimensions} dimensions`);
    await afterRestart();
    await compare('A hybrid search');
  } finally {
    await Promise.all([app.close(), model.close(), vectors.close()]);
  }
}

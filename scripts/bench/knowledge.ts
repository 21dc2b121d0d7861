import { randomUUID } from 'node:crypto';
import MiniSearch from 'minisearch';
import { App, settingsFor } from '../../tests/support/app.ts';
import { type ScriptedModel, startModel } from '../../tests/support/model.ts';
import { seeded } from '../../tests/support/random.ts';
import { type Loopback, serve } from '../../tests/support/server.ts';
import { chunksOf, indexed, newCollection, type Text, termsOf, withEmbeddings } from './knowledge-rig.ts';
import { extensionMemory, extensionPeak } from './memory.ts';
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

/** `alone` leaves out MiniSearch, which takes minutes. */
export async function benchKnowledge(alone = false): Promise<void> {
  const documents = times(documentCount, (index) => ({
    name: `${index}.md`,
    text: times(sectionsEach, () => `# ${prose(index, 15)}\n${prose(index, 1150)}`).join('\n'),
  }));
  const queries = times(40, (index) => prose(index, 36));
  const [app, model, vectors] = await Promise.all([App.launch(), startModel(), startVectors()]);
  const search = (text = ''): Promise<number> =>
    timed(async () => {
      const { hits, problem } = await app.call('searchKnowledge', { text, limit: 10 });
      if (problem || hits.length === 0) throw new Error(`“${text}” found nothing. ${JSON.stringify(problem)}`);
    });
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
    figure('  The first search, worker stopped', ms(await search(queries[0])));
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
        ours.push(await search(query));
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

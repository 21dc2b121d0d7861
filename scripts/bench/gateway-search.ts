import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Gateway, type Replica } from '../../tests/support/gateway.ts';
import { seeded } from '../../tests/support/random.ts';
import { serve } from '../../tests/support/server.ts';
import { withPostgres } from '../lib/postgres.ts';
import { figure, heading, median, ms, percentile, ratio, timed } from './report.ts';

const [documents, sections, sectionWords] = [1000, 100, 150];
const [vocabulary, commonWords, topics, topicWords] = [30_000, 200, 1000, 120];
const [dimensions, queries, queryWords, depth] = [384, 100, 12, 10];

const random = seeded(1);
const below = (limit: number): number => Math.floor(random() * limit);
/** Rank r comes up in proportion to 1/r, as words do. */
const zipf = (limit: number): number => Math.floor(limit ** random()) - 1;

const topicList = Array.from({ length: topics }, () =>
  Array.from({ length: topicWords }, () => commonWords + below(vocabulary - commonWords)),
);

/** Half of a section's words are general, and half are from two of its document's three topics. */
function sectionsOfDocument(): number[][] {
  const own = [below(topics), below(topics), below(topics)];
  return Array.from({ length: sections }, () => {
    const mixed = [own[below(3)], own[below(3)]];
    return Array.from({ length: sectionWords }, () =>
      random() < 0.5 ? zipf(vocabulary) : (topicList[mixed[below(2)] ?? 0]?.[below(topicWords)] ?? 0),
    );
  });
}

/** Stands in for a model: a text's vector is the sum of its words' random ones. "w7" and "s7" are synonyms. */
function startEmbedder() {
  const table = Int8Array.from({ length: vocabulary * dimensions }, () => below(7) - 3);
  const embed = (text: string): number[] => {
    const sum = new Int32Array(dimensions);
    for (const [, word] of text.matchAll(/\b[ws](\d+)/g)) {
      if (Number(word) < commonWords) continue;
      const start = Number(word) * dimensions;
      for (let i = 0; i < dimensions; i++) sum[i] = (sum[i] as number) + (table[start + i] as number);
    }
    return Array.from(sum);
  };
  return serve((_, body, response) => {
    const data = JSON.parse(body).input.map((text: string, index: number) => ({ index, embedding: embed(text) }));
    response.end(JSON.stringify({ data }));
  });
}

const spelt = (words: number[], letter = 'w'): string => words.map((word) => letter + word).join(' ');

/** Writes the documents, and returns the words of the queries, each from a section of its own. */
async function writeCorpus(folder: string): Promise<number[][]> {
  const asked: number[][] = [];
  for (let n = 0; n < documents; n++) {
    const parts = sectionsOfDocument();
    await writeFile(join(folder, `d${n}.md`), parts.map((words, at) => `# P${at}\n\n${spelt(words)}\n`).join('\n'));
    if (n % (documents / queries) === 0) asked.push(parts[below(sections)]?.slice(0, queryWords) ?? []);
  }
  return asked;
}

async function searchAll({ baseUrl }: Replica, token: string, texts: string[]) {
  const results: Array<{ millis: number; found: string[] }> = [];
  for (const text of texts) {
    const began = performance.now();
    const response = await fetch(`${baseUrl}/knowledge/search`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ text, limit: depth }),
    });
    const hits: Array<{ document: string; chunk: { start: number } }> = await response.json();
    if (hits.length !== depth) throw new Error(`A search gave ${JSON.stringify(hits).slice(0, 300)}`);
    results.push({ millis: performance.now() - began, found: hits.map((hit) => `${hit.document}/${hit.chunk.start}`) });
  }
  return { times: results.map(({ millis }) => millis), found: results.map(({ found }) => found) };
}

async function measure(): Promise<void> {
  const [folder, embedder] = await Promise.all([mkdtemp(join(tmpdir(), 'outrigger-corpus-')), startEmbedder()]);
  const upstream = `http://127.0.0.1:${embedder.port}/v1`;
  const gateway = await Gateway.create(upstream, upstream);
  try {
    const asked = await writeCorpus(folder);
    const token = await gateway.user('reader', '--requests-per-minute', '0');
    await gateway.cli('knowledge', 'set', 'corpus', '--read', 'everyone');
    const loading = await timed(async () => console.log(await gateway.cli('knowledge', 'load', 'corpus', folder)));
    const size = await gateway.sql('SELECT pg_size_pretty(pg_database_size(current_database()))');
    figure('Loading and indexing', `${(loading / 1000).toFixed(0)} s`, `the database holds ${size}`);
    await gateway.sql('VACUUM ANALYZE');

    const anyCosine = ['--min-similarity', '0'];
    const [indexed, exact] = [await gateway.serve(anyCosine), await gateway.serve([...anyCosine, '--exact-search'])];
    for (const [name, letter] of Object.entries({ 'By meaning alone': 's', Hybrid: 'w' })) {
      const texts = asked.map((words) => spelt(words, letter));
      const [truth, ours] = [await searchAll(exact, token, texts), await searchAll(indexed, token, texts)];
      const agreeing = ours.found.flatMap((found, i) => found.filter((hit) => truth.found[i]?.includes(hit))).length;
      const [time, base] = [median(ours.times), median(truth.times)];
      const tail = ms(percentile(ours.times, 0.95));
      figure(`${name}: query`, ms(time), `${ratio(time, base)} exact search's ${ms(base)}; 95th percentile ${tail}`);
      figure(`${name}: recall at ${depth} of exact search`, (agreeing / (queries * depth)).toFixed(3));
    }
    const plain = await gateway.serve([], { GATEWAY_EMBEDDING_MODEL: '' });
    const { times } = await searchAll(
      plain,
      token,
      asked.map((words) => spelt(words)),
    );
    figure(
      'By words alone, which is exact: query',
      ms(median(times)),
      `95th percentile ${ms(percentile(times, 0.95))}`,
    );
  } finally {
    await Promise.all([gateway.close(), embedder.close(), rm(folder, { recursive: true })]);
  }
}

export async function benchGatewaySearch(): Promise<void> {
  heading(`The gateway: searching ${(documents * sections).toLocaleString('en')} chunks`);
  await withPostgres(measure);
}

import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { App, settingsFor } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { projectDir } from '../lib/paths.ts';
import { chunksOf, indexed, newCollection, type Text, termsOf, withEmbeddings } from './knowledge-rig.ts';
import { figure, heading } from './report.ts';

const folder = join(projectDir, 'testdata/knowledge');
const embeddingModel = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

const documents = (): Text[] =>
  readdirSync(join(folder, 'documents')).map((name) => ({
    name,
    text: readFileSync(join(folder, 'documents', name), 'utf8'),
  }));

type Question = Record<'kind' | 'text' | 'page' | 'document' | 'answer', string>;

function testQuestions(): Question[] {
  const rows = readFileSync(join(folder, 'questions.tsv'), 'utf8').split('\n');
  return rows
    .map((row) => row.split('\t'))
    .filter(([set]) => set === 'test')
    .map(([, kind = '', text = '', page = '', document = '', answer = '']) => ({ kind, text, page, document, answer }));
}

/** `found` has the first three hits of each question. */
function report(name: string, questions: Question[], found: Text[][]): void {
  const marked = questions.map(({ kind, text, document, answer }, index) => {
    const hits = found[index] ?? [];
    const right = document ? hits.some((hit) => hit.name === document && hit.text.includes(answer)) : hits.length === 0;
    return { kind, language: /\p{Script=Han}/u.test(text) ? 'Chinese' : 'English', right };
  });
  const rightIn = (group: typeof marked): number => group.filter(({ right }) => right).length;
  const answerable = marked.filter(({ kind }) => kind !== 'unanswerable');
  figure(name, (rightIn(answerable) / answerable.length).toFixed(3), `${rightIn(answerable)} of ${answerable.length}`);
  for (const label of ['English', 'Chinese', ...new Set(marked.map(({ kind }) => kind))]) {
    const group = marked.filter(
      (each) => each.kind === label || (each.language === label && answerable.includes(each)),
    );
    figure(`  ${label}`, `${rightIn(group)} of ${group.length}`);
  }
}

function searchWithMiniSearch(questions: Question[]): Text[][] {
  const chunks = chunksOf(documents());
  const index = new MiniSearch({ fields: ['terms'], tokenize: (terms) => terms.split(' ') });
  index.addAll(chunks.map(({ terms }, id) => ({ id, terms })));
  return termsOf(questions.map(({ text, page }) => `${text} ${page}`)).map((terms) =>
    index
      .search(terms)
      .slice(0, 3)
      .flatMap(({ id }) => chunks[id] ?? []),
  );
}

/** With `python`, an interpreter that has sentence-transformers, the hybrid search is measured too. */
export async function benchRecall(python?: string): Promise<void> {
  const [app, model] = await Promise.all([App.launch(), startModel()]);
  const server = python
    ? spawn(python, [join(projectDir, 'scripts/bench/embeddings.py'), embeddingModel], {
        stdio: ['ignore', 'pipe', 'inherit'],
      })
    : undefined;
  const port = new Promise<number>((resolve) => {
    server?.stdout.once('data', (line) => resolve(Number(String(line))));
    server?.once('error', () => resolve(0)).once('exit', () => resolve(0));
  });
  const [all, questions] = [documents(), testQuestions()];
  const measure = async (name: string): Promise<void> => {
    await indexed(app, all.length);
    const found: Text[][] = [];
    for (const { text, page } of questions) {
      const { hits, problem } = await app.call('searchKnowledge', { text, page, limit: 3 });
      if (problem) throw new Error(JSON.stringify(problem));
      found.push(hits.map(({ name, chunk }) => ({ name, text: chunk.text })));
    }
    report(name, questions, found);
  };
  try {
    await app.configure(model);
    await (await newCollection(app)).add(all);
    heading(`Recall at 3 over ${await indexed(app, all.length)} chunks, on model-labelled questions`);
    report('MiniSearch', questions, searchWithMiniSearch(questions));
    await measure('BM25; target: no worse');
    if (!server)
      return console.log('For hybrid search, pass --python with an interpreter that has sentence-transformers.');
    if (!(await port)) throw new Error(`${python} could not serve ${embeddingModel}.`);
    await app.call('saveSettings', withEmbeddings(settingsFor(model), await port, embeddingModel));
    await measure('Hybrid; target: 0.9');
  } finally {
    server?.kill();
    await Promise.all([app.close(), model.close()]);
  }
}

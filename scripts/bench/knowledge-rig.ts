// What the two benchmarks of the knowledge base share.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Settings } from '../../extension/generated/wire.gen.ts';
import type { App } from '../../tests/support/app.ts';
import { Panel } from '../../tests/ui/panel.ts';
import { projectDir } from '../lib/paths.ts';

export interface Text {
  name: string;
  text: string;
}

/** The product's chunks, each with its terms parted by spaces, so that MiniSearch has the same tokenizer. */
export function chunksOf(documents: Text[]): Array<Text & { terms: string }> {
  const options = { cwd: projectDir, input: JSON.stringify(documents), maxBuffer: 2 ** 30, encoding: 'utf8' } as const;
  const lines = execFileSync('go', ['run', './scripts/bench/chunks'], options).trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

export const termsOf = (texts: string[]): string[] =>
  chunksOf(texts.map((text) => ({ name: '', text }))).map(({ terms }) => terms);

/** Opens the screen on a new collection. Resolves to a way to add files there, as a user does. */
export async function newCollection(app: App): Promise<{ page: Page; add(documents: Text[]): Promise<void> }> {
  await app.call('saveCollection', { id: 'bench', name: 'Bench' });
  const panel = await Panel.open(app);
  await panel.command('Knowledge base');
  const picker = panel.page.locator('.knowledge [type=file][multiple]');
  return {
    page: panel.page,
    async add(documents) {
      // From the disk, as Playwright's way to hand over bytes leaves many times their size as garbage in the page.
      const folder = await mkdtemp(join(tmpdir(), 'outrigger-knowledge-'));
      process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
      for (const { name, text } of documents) {
        await writeFile(join(folder, name), text);
        await picker.setInputFiles(join(folder, name));
      }
    },
  };
}

/** Resolves once so many documents are stored and none has work left, doing `meanwhile` again and again until then. */
export async function indexed(app: App, count: number, meanwhile?: () => Promise<unknown>): Promise<number> {
  for (;;) {
    const { collections, problem } = await app.call('listKnowledge', {});
    if (problem) throw new Error(JSON.stringify(problem));
    const documents = collections.flatMap((collection) => collection.documents);
    if (documents.length === count && !documents.some(({ pending }) => pending)) {
      return documents.reduce((sum, { chunks }) => sum + chunks, 0);
    }
    await Promise.all([meanwhile?.(), sleep(500)]);
  }
}

export function withEmbeddings(settings: Settings, port: number, name: string): Settings {
  const baseUrl = `http://127.0.0.1:${port}/v1`;
  return {
    ...settings,
    providers: [...settings.providers, { id: 'vectors', name, preset: 'custom', api: 'chat', baseUrl, apiKey: '' }],
    knowledge: { ...settings.knowledge, embeddingModel: { provider: 'vectors', name } },
  };
}

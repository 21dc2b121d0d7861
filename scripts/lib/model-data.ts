// The data set of models' windows, output caps, sight and prices, which ships beside the core. wasm/llm/dataset.go reads it.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extensionDir, projectDir } from './paths.ts';

/** Only its list is read. None of its code runs, so package.json overrides the dependency that brings native binaries. */
const source = { name: '@oh-my-pi/pi-catalog', dir: join(projectDir, 'node_modules/@oh-my-pi/pi-catalog') };

/** A model that no list has is judged by its relatives at these. They come first, so their figures win for a bare name. */
const makers = ['anthropic', 'openai', 'google', 'deepseek', 'xai', 'mistral', 'moonshot', 'zai', 'minimax'];
const hosts = ['openrouter', 'minimax-cn', 'groq', 'together', 'fireworks', 'cerebras', 'deepinfra', 'ollama-cloud'];

interface Listed {
  id: string;
  baseUrl: string;
  /** Set for a model that does not chat. */
  kind?: string;
  input: string[];
  contextWindow: number | null;
  maxTokens: number | null;
  cost: Record<'input' | 'cacheRead' | 'cacheWrite' | 'output', number>;
}

function lineOf({ id, baseUrl, input, contextWindow, maxTokens, cost }: Listed, maker: boolean): string {
  const total = contextWindow ?? 0;
  // From GPT-5 on, the listed window includes room for the reply that no request may use.
  const window = /(^|\/)gpt-[5-9]/.test(id) && total >= 400_000 ? total - 128_000 : total;
  const prices = [cost.input, cost.cacheRead, cost.cacheWrite, cost.output];
  const figures = [maker, window, maxTokens ?? 0, input.includes('image'), ...prices].map(Number);
  return [new URL(baseUrl).hostname, id.toLowerCase(), ...figures].join('\t');
}

export async function writeModelData(): Promise<void> {
  const all: Record<string, Record<string, Listed>> = JSON.parse(
    await readFile(join(source.dir, 'src/models.json'), 'utf8'),
  );
  const lines = [...makers, ...hosts].flatMap((provider) => {
    const models = Object.values(all[provider] ?? {}).filter(({ kind, contextWindow }) => !kind && contextWindow);
    if (models.length === 0) throw new Error(`${source.name} lists no models of ${provider}. Update model-data.ts.`);
    return models.map((model) => lineOf(model, makers.includes(provider)));
  });
  await writeFile(join(extensionDir, 'models.tsv'), `${lines.join('\n')}\n`);
}

export async function modelDataPackage(): Promise<{ name: string; dir: string }> {
  const { version } = JSON.parse(await readFile(join(source.dir, 'package.json'), 'utf8'));
  return { name: `${source.name} ${version}`, dir: source.dir };
}

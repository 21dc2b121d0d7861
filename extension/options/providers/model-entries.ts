import type { Model, Prices } from '../../generated/wire.gen.ts';
import { badInput } from '../../ui/problem.ts';
import { toModel } from '../../ui/provider/entries.ts';

/** A model in the editor, as typed. */
export interface ModelEntries extends Record<keyof Prices, string> {
  key: string;
  /** Its name when the editor opened. */
  savedAs?: string;
  name: string;
  contextWindow: string;
  vision: 'auto' | 'yes' | 'no';
}

export function modelEntries({ name, contextWindow, vision, prices }: Model): ModelEntries {
  const seeing = vision ? 'yes' : 'no';
  return {
    key: crypto.randomUUID(),
    name,
    contextWindow: String(contextWindow ?? ''),
    vision: vision === undefined ? 'auto' : seeing,
    input: String(prices?.input ?? ''),
    cached: String(prices?.cached ?? ''),
    cacheWrite: String(prices?.cacheWrite ?? ''),
    output: String(prices?.output ?? ''),
  };
}

function toPrices({ name, ...typed }: ModelEntries): Prices | undefined {
  const [input, cached, cacheWrite, output] = [typed.input, typed.cached, typed.cacheWrite, typed.output].map((text) =>
    text.trim() ? Number(text) : undefined,
  );
  if ([input, cached, cacheWrite, output].every((price) => price === undefined)) return undefined;
  if (
    input === undefined ||
    output === undefined ||
    ![input, cached ?? 0, cacheWrite ?? 0, output].every(Number.isFinite)
  ) {
    throw badInput({
      en: `Enter both an input and an output price for ${name}, as numbers such as 0.28, or leave its prices empty.`,
      zh: `请用数字（如 0.28）同时填写 ${name} 的输入和输出价格，或全部留空。`,
    });
  }
  return { input, cached, cacheWrite, output };
}

export function enteredModel(entries: ModelEntries): Model {
  const vision = entries.vision === 'auto' ? undefined : entries.vision === 'yes';
  return { ...toModel(entries.name, entries.contextWindow), vision, prices: toPrices(entries) };
}

export function enteredModels(all: ModelEntries[]): Model[] {
  const models = all.map(enteredModel);
  const twice = models.find(({ name }, place) => models.findIndex((model) => model.name === name) < place)?.name;
  if (twice) throw badInput({ en: `${twice} is listed twice. Remove one.`, zh: `${twice} 重复了，请删除其中一个。` });
  return models;
}

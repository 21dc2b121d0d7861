import { type Model, type Preset, type Provider, presets } from '../../generated/wire.gen.ts';
import { badInput } from '../problem.ts';

/** Where a provider is, as typed. */
export interface Connection {
  preset: Preset;
  baseUrl: string;
  apiKey: string;
}

/** What the set-up form holds, as typed. */
export interface SetupEntries extends Connection {
  model: string;
  contextWindow: string;
}

const custom = presets.find(({ baseUrl }) => !baseUrl) as Preset;
/** The part of a preset's address that the user must replace. */
const blank = /\{\w+\}/;

export function presetById(id: string | undefined): Preset {
  return presets.find((preset) => preset.id === id) ?? custom;
}

/**
 * The preset that an address belongs to. An unknown address is a custom one, unless the chosen
 * preset says more than an address: a protocol of its own, or a blank to fill in.
 */
export function presetAt(baseUrl: string, chosen: Preset = custom): Preset {
  const address = baseUrl.trim().replace(/\/$/, '');
  const known = presets.find((preset) => address && preset.baseUrl === address);
  return known ?? (chosen.api !== custom.api || blank.test(chosen.baseUrl) ? chosen : custom);
}

export function presetConnection(preset: Preset): Connection {
  return { preset, baseUrl: preset.baseUrl, apiKey: '' };
}

export function presetEntries(preset: Preset = custom): SetupEntries {
  return { ...presetConnection(preset), model: preset.model, contextWindow: '' };
}

/** What a provider is called unless the user names it: after its preset, or a custom one after its host. */
export function defaultName({ preset, baseUrl }: Connection): string {
  return (preset === custom && URL.canParse(baseUrl) && new URL(baseUrl).host) || preset.name;
}

export function toProvider(connection: Connection): Provider {
  const [baseUrl, apiKey] = [connection.baseUrl.trim(), connection.apiKey.trim()];
  const { id: preset, name, api, needsKey } = connection.preset;
  if (!baseUrl) {
    throw badInput({
      en: 'Enter the API base URL, or choose a provider.',
      zh: '请填写 API 基础地址，或选择一个服务商。',
    });
  }
  const [unfilled] = baseUrl.match(blank) ?? [];
  if (unfilled) {
    throw badInput({
      en: `Replace ${unfilled} in the API base URL with your server’s name.`,
      zh: `请把 API 基础地址中的 ${unfilled} 换成你的服务器名称。`,
    });
  }
  if (needsKey && !apiKey && baseUrl === connection.preset.baseUrl) {
    throw badInput({ en: `Enter your API key from ${name}.`, zh: `请填写 ${name} 的 API 密钥。` });
  }
  return { id: crypto.randomUUID(), name: defaultName(connection), preset, api, baseUrl, apiKey };
}

export function toModel(typedName: string, contextWindow: string): Model {
  const name = typedName.trim();
  if (!name) {
    throw badInput({
      en: 'Enter the name of a model, or press Browse to pick one.',
      zh: '请填写模型名称，或点击“浏览”选择。',
    });
  }
  const digits = contextWindow.replace(/[\s,]/g, '');
  if (!/^\d{0,9}$/.test(digits)) {
    throw badInput({
      en: 'Enter the context window as a number of tokens, such as 32000, or leave it empty.',
      zh: '上下文窗口应为 token 数（如 32000），也可以留空。',
    });
  }
  return { name, contextWindow: Number(digits) || undefined };
}

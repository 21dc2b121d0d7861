import { type Endpoint, type Preset, type Provider, presets, type Settings } from '../../generated/wire.gen.ts';
import { badInput } from '../problem.ts';

/** What the provider form holds, as typed. */
export interface Entries {
  preset: Preset;
  baseUrl: string;
  apiKey: string;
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

export function presetEntries(preset: Preset = custom): Entries {
  return { preset, baseUrl: preset.baseUrl, apiKey: '', model: preset.model, contextWindow: '' };
}

export function providerInUse({ providers, model }: Settings): Provider | undefined {
  return providers.find(({ id }) => id === model.provider);
}

export function savedEntries(settings: Settings): Entries {
  const provider = providerInUse(settings);
  if (!provider) return presetEntries(presets[0]);
  const model = settings.model.name;
  const contextWindow = provider.models?.find(({ name }) => name === model)?.contextWindow;
  const { preset, baseUrl, apiKey } = provider;
  return { preset: presetById(preset), baseUrl, apiKey, model, contextWindow: String(contextWindow ?? '') };
}

/** Applies the entries to the saved provider, keeping what the form does not show. */
export function toProvider(entries: Entries, saved: Provider | undefined): Provider {
  const [baseUrl, apiKey] = [entries.baseUrl.trim(), entries.apiKey.trim()];
  const { id: preset, name, api, needsKey } = entries.preset;
  if (!baseUrl) {
    throw badInput({
      en: 'Enter the API base URL, or choose a provider.',
      zh: '请填写 API 基础地址，或选择一个服务商。',
    });
  }
  const [unfilled] = baseUrl.match(blank) ?? [];
  if (unfilled) {
    throw badInput({
      en: `Replace ${unfilled} in the API base URL with the name of your own.`,
      zh: `请把 API 基础地址中的 ${unfilled} 换成你自己的名称。`,
    });
  }
  if (needsKey && !apiKey && baseUrl === entries.preset.baseUrl) {
    throw badInput({ en: `Enter your API key from ${name}.`, zh: `请填写 ${name} 的 API 密钥。` });
  }
  if (saved?.preset === preset) return { ...saved, baseUrl, apiKey };
  return { id: saved?.id ?? crypto.randomUUID(), name, preset, api, baseUrl, apiKey };
}

export function toEndpoint(entries: Entries, saved: Provider | undefined): Endpoint {
  const provider = toProvider(entries, saved);
  const name = entries.model.trim();
  if (!name) {
    throw badInput({
      en: 'Enter the name of a model, or press Browse to pick one.',
      zh: '请填写模型名称，或点击“浏览”选择。',
    });
  }
  const digits = entries.contextWindow.replace(/[\s,]/g, '');
  if (!/^\d{0,9}$/.test(digits)) {
    throw badInput({
      en: 'Enter the context window as a number of tokens, such as 32000, or leave it empty.',
      zh: '上下文窗口应为 token 数（如 32000），也可以留空。',
    });
  }
  const known = provider.models?.find((model) => model.name === name);
  return { provider, model: { ...known, name, contextWindow: Number(digits) || undefined } };
}

/** The change of settings that saves an endpoint and puts it in use. */
export function adopt({ provider, model }: Endpoint, { providers }: Settings): Partial<Settings> {
  const models = [model, ...(provider.models ?? []).filter(({ name }) => name !== model.name)];
  return {
    providers: [{ ...provider, models }, ...providers.filter(({ id }) => id !== provider.id)],
    model: { provider: provider.id, name: model.name },
  };
}

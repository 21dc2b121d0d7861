import { type Endpoint, type Preset, type Provider, presets, type Settings } from '../../generated/wire.gen.ts';
import { badInput } from '../problem.ts';

/** What the provider form holds, as typed. */
export interface Entries {
  baseUrl: string;
  apiKey: string;
  model: string;
  contextWindow: string;
}

/** The preset with this address, or else the one that has none. */
export function presetAt(baseUrl: string): Preset {
  const address = baseUrl.trim().replace(/\/$/, '');
  return (presets.find((preset) => preset.baseUrl === address) ?? presets.find((preset) => !preset.baseUrl)) as Preset;
}

export function presetEntries(preset: Preset | undefined): Entries {
  return { baseUrl: preset?.baseUrl ?? '', apiKey: '', model: preset?.model ?? '', contextWindow: '' };
}

export function providerInUse({ providers, model }: Settings): Provider | undefined {
  return providers.find(({ id }) => id === model.provider);
}

export function savedEntries(settings: Settings): Entries {
  const provider = providerInUse(settings);
  if (!provider) return presetEntries(presets[0]);
  const model = settings.model.name;
  const contextWindow = provider.models?.find(({ name }) => name === model)?.contextWindow;
  return { baseUrl: provider.baseUrl, apiKey: provider.apiKey, model, contextWindow: String(contextWindow ?? '') };
}

/** Applies the entries to the saved provider, keeping what the form does not show. */
export function toProvider(entries: Entries, saved: Provider | undefined): Provider {
  const [baseUrl, apiKey] = [entries.baseUrl.trim(), entries.apiKey.trim()];
  const { id: preset, name, api, needsKey } = presetAt(baseUrl);
  if (!baseUrl) {
    throw badInput({
      en: 'Enter the API base URL, or choose a provider.',
      zh: '请填写 API 基础地址，或选择一个服务商。',
    });
  }
  if (needsKey && !apiKey) {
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

// Says a setting's value in plain words. A key is never shown.
import {
  type Assistant,
  type Daemon,
  type Mode,
  type Model,
  type ModelRef,
  type Phrase,
  type Prompt,
  type Provider,
  type SettingChange,
  searchPresets,
} from '../../generated/wire.gen.ts';
import { formatNumber } from '../format.ts';
import { t } from '../i18n.ts';
import { modes } from '../modes.ts';
import { settings } from '../settings.ts';
import { type SettingPath, settingLabels } from './setting-labels.ts';

const none = { en: 'None', zh: '无' };
const standard = { en: 'The default', zh: '默认' };
const zeroIsNoLimit: string[] = ['historyTurns', 'limits.approvalSeconds', 'limits.runTokens', 'limits.runCost'];
const choices = new Map<unknown, Phrase>([
  [true, { en: 'On', zh: '开' }],
  [false, { en: 'Off', zh: '关' }],
  ['auto', { en: 'Automatic', zh: '自动' }],
  ['en', { en: 'English', zh: 'English' }],
  ['zh', { en: '中文', zh: '中文' }],
  ['light', { en: 'Light', zh: '浅色' }],
  ['dark', { en: 'Dark', zh: '深色' }],
  ['local', { en: 'In the browser', zh: '在浏览器内' }],
  ['model', { en: 'By a model', zh: '由模型挑选' }],
  ['short', { en: 'Short', zh: '简短' }],
  ['long', { en: 'Long', zh: '详细' }],
  ['low', { en: 'Low', zh: '低' }],
  ['medium', { en: 'Medium', zh: '中' }],
  ['high', { en: 'High', zh: '高' }],
  ['none', none],
  ['custom', { en: 'Your own', zh: '自定义' }],
  ...searchPresets.map(({ engine, name }): [string, Phrase] => [engine, name]),
]);

const lines = (...parts: unknown[]): string => parts.filter(Boolean).join('\n');
const named = (label: Phrase, value: unknown): string | undefined =>
  value === undefined || value === '' ? undefined : t({ en: `${label.en}: ${value}`, zh: `${label.zh}：${value}` });

function refWords({ provider, name }: ModelRef, all: SettingChange[]): string {
  if (!name) return t(none);
  const added = all.find(({ path, entry }) => path === 'providers' && entry === provider)?.new as Provider | undefined;
  const at = added ?? settings.peek().providers.find(({ id }) => id === provider);
  return at ? `${name} (${URL.parse(at.baseUrl)?.host})` : name;
}

function modelWords({ name, contextWindow, vision, prices }: Model): string {
  const traits = [
    named({ en: 'window', zh: '窗口' }, contextWindow),
    named({ en: 'images', zh: '图片' }, vision === undefined ? undefined : t(choices.get(vision) ?? none)),
    named({ en: 'prices', zh: '价格' }, prices && Object.values(prices).join(' / ')),
  ].filter(Boolean);
  return traits.length > 0 ? `${name} (${traits.join(', ')})` : name;
}

function providerWords({ baseUrl, apiKey, models = [] }: Provider): string {
  const key = apiKey ? { en: 'With an API key', zh: '有 API 密钥' } : { en: 'No API key', zh: '没有 API 密钥' };
  return lines(baseUrl, t(key), named({ en: 'Models', zh: '模型' }, models.map(modelWords).join(', ')));
}

function assistantWords(assistant: Assistant, all: SettingChange[]): string {
  const { icon, name, prompt, model, temperature, effort, toolsOff } = assistant;
  return lines(
    `${icon} ${name}`.trim(),
    prompt,
    model.name && named({ en: 'Model', zh: '模型' }, refWords(model, all)),
    named(settingLabels.temperature, temperature),
    named(settingLabels.effort, effort),
    named({ en: 'Tools switched off', zh: '关闭的工具' }, toolsOff?.join(', ')),
  );
}

export function labelOf({ path, entry, new: value }: SettingChange): string {
  const label = settingLabels[path as SettingPath];
  const name = path === 'skills.switched' ? entry : entry && (value as { name?: string }).name;
  return named(label, name) ?? t(label);
}

/** `all` are the file's changes, among which a model's provider may be. */
export function wordsFor(path: string, value: unknown, all: SettingChange[]): string {
  switch (path as SettingPath) {
    case 'providers':
      return providerWords(value as Provider);
    case 'assistants':
      return assistantWords(value as Assistant, all);
    case 'prompts':
    case 'toolbar.actions':
      return lines((value as Prompt).name, (value as Prompt).text);
    case 'daemons':
      return (value as Daemon).address;
    case 'managedKey':
      return value ? '••••••••' : t(none);
    case 'mode':
      return t(modes[value as Mode].label);
    case 'systemPrompt':
      return (value as string) || t(standard);
    case 'temperature':
      return value === null ? t(standard) : String(value);
  }
  if (typeof value === 'object') return refWords(value as ModelRef, all);
  if (value === 0 && zeroIsNoLimit.includes(path)) return t({ en: 'No limit', zh: '不限' });
  if (typeof value === 'number') return Number.isInteger(value) ? formatNumber(value) : String(value);
  const known = value === '' ? standard : choices.get(value);
  return known ? t(known) : String(value);
}

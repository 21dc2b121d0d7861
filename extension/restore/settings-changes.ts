// How a restore would change the settings, in words.
import { nameOfGrant, type Preview } from '../backup/preview.ts';
import type { Mode, Phrase, Settings } from '../generated/wire.gen.ts';
import { t } from '../ui/i18n.ts';
import { settingLabels } from '../ui/importing/setting-labels.ts';
import { locks } from '../ui/locks.ts';
import { modes } from '../ui/modes.ts';

const strictestFirst: Mode[] = ['readOnly', 'ask', 'auto'];

/** The settings as far as they count here, with what is locked as it was. */
function underPolicy({ before, after }: Preview['settings']): Preview['settings'] {
  const { policy, noAgentd } = locks.value;
  const { masking, mode, providers, model, helperModel, visionModel, lending } = before;
  const locked = {
    ...(policy?.masking.enabled && { masking }),
    ...(policy?.readOnly && { mode }),
    ...(policy?.endpoint && { providers, model, helperModel, visionModel }),
    ...(noAgentd && { lending }),
  };
  return { before, after: { ...after, ...locked } };
}

/** Whatever would let the agent do more, or send it other instructions or to another server. */
export function loosened({ settings, newGrants }: Preview): string[] {
  const { before, after } = underPolicy(settings);
  const off = (read: (settings: Settings) => unknown): boolean => Boolean(read(before) && !read(after));
  const raised = (cap: 'runCost' | 'runTokens'): boolean =>
    before.limits[cap] > 0 && (after.limits[cap] || Infinity) > before.limits[cap];
  const mode = modes[after.mode]?.label ?? { en: after.mode, zh: after.mode };
  const known = before.providers.map(({ baseUrl }) => baseUrl);
  const servers = after.providers.map(({ baseUrl }) => baseUrl).filter((address) => !known.includes(address));
  const grants = newGrants.map(nameOfGrant).join(', ');
  const changes: Array<[boolean, Phrase]> = [
    [off((it) => it.masking), { en: 'Masking is switched off.', zh: '脱敏将被关闭。' }],
    [off((it) => it.confirmSensitive), { en: 'Sensitive actions no longer ask.', zh: '敏感操作将不再询问。' }],
    [
      off((it) => it.confirmConsequential),
      { en: 'What cannot be taken back no longer asks.', zh: '无法撤回的操作将不再询问。' },
    ],
    [
      strictestFirst.indexOf(after.mode) > strictestFirst.indexOf(before.mode),
      { en: `The mode becomes ${mode.en}.`, zh: `模式将变为“${mode.zh}”。` },
    ],
    [
      off((it) => !it.lending.enabled),
      { en: 'Outside agents may use this browser.', zh: '外部智能体将可以使用此浏览器。' },
    ],
    [off((it) => !it.lending.terminal), { en: 'A terminal may start tasks.', zh: '终端将可以发起任务。' }],
    [
      raised('runCost') || raised('runTokens'),
      { en: 'The cap on what a task may spend is raised or removed.', zh: '任务的花费上限将被提高或取消。' },
    ],
    [grants !== '', { en: `Always allowed from now on: ${grants}`, zh: `今后始终允许：${grants}` }],
    [
      servers.length > 0,
      { en: `Messages can go to: ${servers.join(', ')}`, zh: `消息可能发送到：${servers.join('、')}` },
    ],
    [
      after.systemPrompt !== before.systemPrompt,
      after.systemPrompt
        ? { en: `The system prompt becomes: “${after.systemPrompt}”`, zh: `系统提示词将变为：“${after.systemPrompt}”` }
        : { en: 'Your system prompt gives way to the default one.', zh: '你的系统提示词将被默认提示词取代。' },
    ],
  ];
  return changes.filter(([applies]) => applies).map(([, phrase]) => t(phrase));
}

/** The preview lists these one by one. */
const listedApart = ['providers', 'assistants', 'prompts', 'daemons'];

function valueAt(settings: Settings, path: string): string {
  const value = path.split('.').reduce<unknown>((group, name) => (group as Record<string, unknown>)?.[name], settings);
  return JSON.stringify(value);
}

export function changedSettings({ settings }: Preview): string[] {
  const { before, after } = underPolicy(settings);
  return Object.entries(settingLabels)
    .filter(([path]) => !listedApart.includes(path) && valueAt(before, path) !== valueAt(after, path))
    .map(([, label]) => t(label));
}

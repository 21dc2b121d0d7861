import type { ComponentChildren } from 'preact';
import type { Limits as LimitValues } from '../generated/wire.gen.ts';
import { settings } from '../ui/settings.ts';
import { type NumberRow, NumberSetting } from './parts/rows.tsx';

interface Limit extends NumberRow {
  name: keyof LimitValues;
}

const noLimit = { en: 'No limit', zh: '不限' };
const seconds = { en: 'seconds', zh: '秒' };

const limits: Limit[] = [
  {
    name: 'steps',
    label: { en: 'Steps in a run', zh: '每次运行的步数' },
    hint: { en: 'Each step is one request to the provider.', zh: '每一步向服务商发出一次请求。' },
    unit: { en: 'steps', zh: '步' },
  },
  {
    name: 'runSeconds',
    label: { en: 'Time for a run', zh: '每次运行的时间' },
    hint: { en: 'From your message to the final answer.', zh: '从发出消息到最终回答。' },
    unit: seconds,
  },
  {
    name: 'requestSeconds',
    label: { en: 'Wait for the model', zh: '等待模型的时间' },
    hint: {
      en: 'How long it may be silent. Raise it for a slow local server.',
      zh: '模型最长可以多久没有响应。本地服务较慢时可调高。',
    },
    unit: seconds,
  },
  {
    name: 'toolSeconds',
    label: { en: 'Time for a tool', zh: '单个工具的时间' },
    hint: { en: 'For one read or action.', zh: '单次读取或操作。' },
    unit: seconds,
  },
  {
    name: 'approvalSeconds',
    label: { en: 'Time for an approval', zh: '等待批准的时间' },
    hint: { en: 'With a limit, no answer by then is a refusal.', zh: '设置时限后，超时未回应视为拒绝。' },
    unit: seconds,
    zero: noLimit,
  },
  {
    name: 'questionSeconds',
    label: { en: 'Time for a question', zh: '等待回答的时间' },
    hint: { en: 'Then the task goes on, if that is harmless.', zh: '超时后，仅在无害时继续任务。' },
    unit: seconds,
  },
  {
    name: 'runTokens',
    label: { en: 'Tokens in a run', zh: '每次运行的 token' },
    hint: { en: 'Subtasks and helper calls count too.', zh: '子任务和辅助请求也计算在内。' },
    unit: { en: 'tokens', zh: 'token' },
    zero: noLimit,
  },
  {
    name: 'runCost',
    label: { en: 'Cost of a run', zh: '每次运行的费用' },
    hint: { en: 'Counts only models whose prices are known.', zh: '只计算已知价格的模型。' },
    fractional: true,
    zero: noLimit,
  },
];

export function Limits(): ComponentChildren {
  return limits.map(({ name, ...row }) => (
    <NumberSetting
      key={name}
      {...row}
      value={settings.value.limits[name]}
      change={(value, current) => ({ limits: { ...current.limits, [name]: value } })}
    />
  ));
}

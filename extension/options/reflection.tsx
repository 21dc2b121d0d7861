import type { ComponentChildren } from 'preact';
import type { Phrase, Settings, Reflection as Values } from '../generated/wire.gen.ts';
import { intendedSettings, settings } from '../ui/settings.ts';
import { type NumberRow, NumberSetting, SwitchSetting } from './parts/rows.tsx';

type Names<Type> = { [Name in keyof Values]: Values[Name] extends Type ? Name : never }[keyof Values];

const levels: Array<{ name: Names<boolean>; label: Phrase; hint?: Phrase }> = [
  { name: 'onError', label: { en: 'When a tool fails', zh: '工具出错时' } },
  { name: 'onEmpty', label: { en: 'When a result is empty', zh: '结果为空时' } },
  { name: 'onOversize', label: { en: 'When a result is over 50,000 characters', zh: '结果超过 50,000 字符时' } },
  { name: 'onRepeatedFailure', label: { en: 'After 3 failures in a row', zh: '连续失败 3 次后' } },
  { name: 'subtasks', label: { en: 'Review complex subtasks', zh: '复查复杂的子任务' } },
  {
    name: 'answers',
    label: { en: 'Score the final answer', zh: '为最终回答评分' },
    hint: { en: 'From 0 to 10, against what was really done.', zh: '对照实际执行的情况，从 0 到 10 评分。' },
  },
];

const outOfTen = { en: 'of 10', zh: '分' };
const scoring: Array<NumberRow & { name: Names<number> }> = [
  {
    name: 'passScore',
    label: { en: 'Pass from', zh: '通过分数' },
    hint: { en: 'The answer stands.', zh: '达到此分数即采用回答。' },
    unit: outOfTen,
    fractional: true,
  },
  {
    name: 'reviseScore',
    label: { en: 'Revise from', zh: '修订分数' },
    hint: {
      en: 'The answer is rewritten. Below it, the task runs again.',
      zh: '达到此分数则改写回答，低于则重新执行。',
    },
    unit: outOfTen,
    fractional: true,
  },
  {
    name: 'rounds',
    label: { en: 'Rounds', zh: '轮数' },
    hint: { en: 'How often an answer may be sent back, up to 5.', zh: '回答最多可退回的次数，不超过 5。' },
  },
];

const changeOf =
  (name: keyof Values) =>
  (value: boolean | number, { reflection }: Settings): Partial<Settings> => ({
    reflection: { ...reflection, [name]: value },
  });

export function Reflection(): ComponentChildren {
  const intended = intendedSettings.value.reflection;
  return (
    <>
      <SwitchSetting
        label={{ en: 'Check the work', zh: '启用反思' }}
        hint={{
          en: 'Each check is one more request, so tasks take longer and cost more.',
          zh: '每次复查都多一次请求，任务会更慢、费用更高。',
        }}
        checked={intended.enabled}
        change={changeOf('enabled')}
      />
      {/* Hidden rows stay in the page, and so keep what was typed. */}
      <div class="subsettings" hidden={!intended.enabled}>
        {levels.map(({ name, ...row }) => (
          <SwitchSetting key={name} {...row} checked={intended[name]} change={changeOf(name)} />
        ))}
      </div>
      <div class="subsettings" hidden={!intended.enabled || !intended.answers}>
        {scoring.map(({ name, ...row }) => (
          <NumberSetting key={name} {...row} value={settings.value.reflection[name]} change={changeOf(name)} />
        ))}
      </div>
    </>
  );
}

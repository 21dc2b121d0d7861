import type { ConditionKind, Phrase, WatchCondition } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';

export const conditions: Record<ConditionKind, Phrase> = {
  changes: { en: 'It changes', zh: '内容变化' },
  contains: { en: 'It contains', zh: '包含' },
  lacks: { en: 'It no longer contains', zh: '不再包含' },
  above: { en: 'A number is above', zh: '数字高于' },
  below: { en: 'A number is below', zh: '数字低于' },
  words: { en: 'In my own words (uses a model)', zh: '用自己的话描述（使用模型）' },
};

export const isNumeric = (kind: ConditionKind): boolean => kind === 'above' || kind === 'below';

export function describeCondition({ kind, text = '', number = 0 }: WatchCondition): string {
  if (kind === 'words') return text;
  if (!isNumeric(kind)) return text ? `${t(conditions[kind])} “${text}”` : t(conditions[kind]);
  if (!text) return `${t(conditions[kind])} ${number}`;
  return t({
    en: `The number after “${text}” is ${kind} ${number}`,
    zh: `“${text}”后面的${conditions[kind].zh} ${number}`,
  });
}

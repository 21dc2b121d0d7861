import type { Memory, MemoryCategory, MemoryType, Phrase } from '../generated/wire.gen.ts';
import { t } from './i18n.ts';

export const memoryTypes: Record<MemoryType, Phrase> = {
  fact: { en: 'Fact', zh: '事实' },
  summary: { en: 'Summary', zh: '摘要' },
};

export const memoryCategories: Record<MemoryCategory, Phrase> = {
  preference: { en: 'Preference', zh: '偏好' },
  knowledge: { en: 'Knowledge', zh: '知识' },
  decision: { en: 'Decision', zh: '决定' },
  custom: { en: 'Custom', zh: '自定义' },
};

export const wordingOf = ({ title, content }: Memory): string => (title ? `${title}: ${content}` : content);

/** Everything about a memory but its wording, on one line. */
export function aboutMemory({ type, category, importance, tags = [] }: Memory): string {
  const kinds = [memoryTypes[type], memoryCategories[category]].filter(Boolean).map(t);
  const weight = t({ en: `Importance ${importance}`, zh: `重要性 ${importance}` });
  return [...kinds, weight, ...tags.map((tag) => `#${tag}`)].join(' · ');
}

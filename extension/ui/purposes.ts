import type { Phrase, Purpose } from '../generated/wire.gen.ts';

/** What a request to a model was for. */
export const purposes: Record<Purpose, Phrase> = {
  step: { en: 'Model request', zh: '模型请求' },
  preselect: { en: 'Tool preselection', zh: '工具预选' },
  advice: { en: 'Advice on a result', zh: '对结果的反思' },
  review: { en: 'Review request', zh: '评审请求' },
  summary: { en: 'Summary of earlier steps', zh: '总结较早的步骤' },
  rerank: { en: 'Choosing passages', zh: '筛选段落' },
  digest: { en: 'Summary of a part', zh: '分段总结' },
  checklist: { en: 'Drafting a list', zh: '起草清单' },
  vision: { en: 'Image description', zh: '图片描述' },
  script: { en: 'Question from a script', zh: '脚本的提问' },
  condition: { en: 'Condition check', zh: '条件判断' },
  mend: { en: 'Mending a step', zh: '修复步骤' },
  research: { en: 'Research request', zh: '研究请求' },
};

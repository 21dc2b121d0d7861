import type { ComponentChildren } from 'preact';
import type { Outcome, StepItem, SubtaskItem } from '../../generated/wire.gen.ts';
import { formatNumber } from '../../ui/format.ts';
import { locale } from '../../ui/i18n.ts';
import { causes, events, excuses, type Meaning } from './result-words.ts';

const general: Record<Outcome, string> = {
  ok: '已完成。',
  failed: '这一步没有成功，原因见下方原文。',
  refused: '这一步未获允许，没有执行。',
  skipped: '这一步没有执行。',
  unknown: '无法确定这一步是否已生效，也没有重试。请先检查。',
};

const dataBlock = /<data>\n?(.*?)(?:\n?<\/data>|$)/gs;

function meaningsIn(text: string, meanings: Meaning[]): string[] {
  return meanings.flatMap(([words, chinese]) => {
    const found = words.exec(text);
    return found ? chinese.replace(/\$(\d)/g, (_, group) => found[Number(group)] ?? '') : [];
  });
}

function accountOf(outcome: Outcome, result: string): string {
  // Only Outrigger's own words count, so that no page can word an outcome.
  const own = result.replace(dataBlock, '');
  const given = [...result.matchAll(dataBlock)].reduce((sum, [, data = '']) => sum + data.length, 0);
  const [cause = general[outcome]] = outcome === 'ok' ? [] : meaningsIn(own, causes);
  const receipts = [...own.matchAll(/^([A-Z]+ \S+): (\d{3})$/gm)].map(
    ([, request, status]) => `已发送 ${request}，服务器返回 ${status}。`,
  );
  const read = outcome === 'ok' && given > 0 ? [`向模型返回了 ${formatNumber(given)} 个字符的内容。`] : [];
  return [cause, ...meaningsIn(own, events), ...receipts, ...read].join('');
}

/** A subtask's report. One that is Outrigger's own is given in the user's language. */
export function reportOf({ outcome, result, chinese }: SubtaskItem): string | undefined {
  if (!result || locale.value === 'en') return result;
  return chinese || (outcome === 'skipped' && meaningsIn(result, excuses)[0]) || result;
}

/** How a step ended, for a reader of Chinese. In English the result itself says so. */
export function Account({ step: { outcome, result = '' } }: { step: StepItem }): ComponentChildren {
  if (!outcome || locale.value === 'en') return null;
  return (
    <>
      <dt>结果</dt>
      <dd class="step-account">{accountOf(outcome, result)}</dd>
    </>
  );
}

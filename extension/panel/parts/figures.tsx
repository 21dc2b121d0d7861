import type { ComponentChildren } from 'preact';
import type { Phrase, Usage } from '../../generated/wire.gen.ts';
import { formatCompact, formatCost, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';

/** A row of a `dl.figures`. */
export function Figure({ label, children }: { label: Phrase; children: string }): ComponentChildren {
  return (
    <div>
      <dt>{t(label)}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export const requestsLabel: Phrase = { en: 'Requests', zh: '请求次数' };

/** The rows for tokens in, cached and out, and for the cost where prices are set. */
export function UsageFigures({
  usage: { input, cached, output, cost, estimated },
}: {
  usage: Usage;
}): ComponentChildren {
  const about = estimated ? '≈' : '';
  const share = Math.round((100 * cached) / Math.max(input, 1));
  return (
    <>
      <Figure label={{ en: 'Input', zh: '输入' }}>{about + formatNumber(input)}</Figure>
      <Figure label={{ en: 'Of which cached', zh: '其中缓存命中' }}>{`${formatNumber(cached)} (${share}%)`}</Figure>
      <Figure label={{ en: 'Output', zh: '输出' }}>{about + formatNumber(output)}</Figure>
      {cost ? <Figure label={{ en: 'Cost', zh: '费用' }}>{formatCost(cost)}</Figure> : null}
    </>
  );
}

/** All of a usage in a few characters: 1.2K tokens. */
export function formatTokens({ input, output, estimated }: Usage): string {
  const total = (estimated ? '≈' : '') + formatCompact(input + output);
  return t({ en: `${total} tokens`, zh: `${total} token` });
}

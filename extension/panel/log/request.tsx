import { Sparkles } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Helped } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatDuration, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { purposes } from '../../ui/purposes.ts';
import { Sent } from '../../ui/sent.tsx';
import { effortLabel, effortNames } from '../../ui/thinking-effort.tsx';
import { Figure, formatTokens, UsageFigures } from '../parts/figures.tsx';
import { StateName } from '../steps/states.tsx';
import { Listing } from '../steps/step.tsx';

/** One request to a model. */
export function Request({ request: { purpose, exchange, text, problem } }: { request: Helped }): ComponentChildren {
  const { model, millis, usage, messages, tools, temperature, effort, sent } = exchange;
  const summary = (
    <>
      <Sparkles />
      <span class="step-label">{t(purposes[purpose])}</span>
      {problem ? <StateName state="failed" /> : <span class="step-time">{formatTokens(usage)}</span>}
    </>
  );
  return (
    <div class="step request" data-state={problem && 'failed'}>
      <Fold summary={summary}>
        <dl class="figures">
          <Figure label={{ en: 'Model', zh: '模型' }}>{model}</Figure>
          <Figure label={{ en: 'Time', zh: '耗时' }}>{formatDuration(millis)}</Figure>
          <UsageFigures usage={usage} />
          <Figure label={{ en: 'Messages', zh: '消息数' }}>{formatNumber(messages)}</Figure>
          <Figure label={{ en: 'Tools offered', zh: '提供的工具' }}>{formatNumber(tools)}</Figure>
          <Figure label={{ en: 'Temperature', zh: '温度' }}>
            {temperature?.toString() ?? t({ en: 'Default', zh: '默认' })}
          </Figure>
          {effort && <Figure label={effortLabel}>{t(effortNames[effort])}</Figure>}
        </dl>
        {sent && <Sent sent={sent} />}
        {(text || problem) && (
          <dl class="step-details">
            {text && <Listing title={t({ en: 'Reply', zh: '回复' })} text={text} />}
            {problem && (
              <Listing
                title={t({ en: 'Problem', zh: '问题' })}
                text={`${t(problem.message)}\n${problem.detail ?? ''}`}
              />
            )}
          </dl>
        )}
      </Fold>
    </div>
  );
}

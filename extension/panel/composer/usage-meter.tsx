import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { Popover } from '../../ui/popover.tsx';
import { stepLogLabel } from '../log/step-log.tsx';
import { Figure, formatTokens, requestsLabel, UsageFigures } from '../parts/figures.tsx';
import { usageLabel } from '../parts/usage-sheet.tsx';
import type { Chat } from '../state/chat.ts';

const sheets = [
  ['steps', stepLogLabel],
  ['usage', usageLabel],
] as const;

/** The tokens that the chat has used, beside a ring that shows how full its context is. */
export function UsageMeter({ chat }: { chat: Chat }): ComponentChildren {
  if (!chat.spent.value) return null;
  const { usage, context } = chat.spent.value;
  if (usage.input + usage.output === 0) return null;
  const percent = Math.min(100, Math.ceil((100 * context.used) / Math.max(context.limit, 1)));
  const tokens = formatTokens(usage);
  const fullness = t({ en: `Context ${percent}% full`, zh: `上下文已用 ${percent}%` });
  return (
    <div class="usage" data-pressure={context.pressure} style={`--full: ${percent}%`}>
      <Popover
        place="above end"
        trigger={(opens) => (
          <button {...opens} type="button" class="button quiet" aria-label={`${tokens}. ${fullness}`} title={fullness}>
            <span class="usage-ring" />
            <span class="usage-count">{tokens}</span>
          </button>
        )}
      >
        {(close) => (
          <div class="usage-details">
            <strong>{fullness}</strong>
            <meter
              class="bar"
              aria-label={t({ en: 'Context', zh: '上下文' })}
              max={context.limit}
              value={context.used}
            />
            <p class="hint">
              {t({
                en: `${formatNumber(context.used)} of ${formatNumber(context.limit)} tokens. Older steps are compacted when it fills.`,
                zh: `${formatNumber(context.used)} / ${formatNumber(context.limit)} token。用满后会压缩较早的步骤。`,
              })}
            </p>
            <dl class="figures">
              <Figure label={requestsLabel}>{formatNumber(usage.requests ?? 0)}</Figure>
              <UsageFigures usage={usage} />
            </dl>
            {usage.estimated && (
              <p class="hint">
                {t({ en: 'Estimated: the provider did not report its usage.', zh: '估算值：服务商未报告用量。' })}
              </p>
            )}
            <div class="usage-links">
              {sheets.map(([sheet, label]) => (
                <button
                  key={sheet}
                  type="button"
                  class="button small"
                  onClick={() => {
                    close();
                    chat.cover(sheet);
                  }}
                >
                  {t(label)}
                </button>
              ))}
            </div>
          </div>
        )}
      </Popover>
    </div>
  );
}

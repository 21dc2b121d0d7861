// What the core says that a batch would do.
import { type ComponentChildren, Fragment } from 'preact';
import type { BatchPreview } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';

export function FirstRow({ preview: { row, sends } }: { preview: BatchPreview }): ComponentChildren {
  if (!row) return <p>{t({ en: 'No row is left to send.', zh: '没有可提交的行。' })}</p>;
  const title = t({ en: `What row ${row} will send`, zh: `第 ${row} 行将提交的内容` });
  return (
    <section class="batch-section" aria-label={title}>
      <h3>{title}</h3>
      <dl class="batch-sends">
        {sends.map(({ field, value, means }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps keep their places
          <Fragment key={index}>
            <dt>{field ?? t({ en: 'Address', zh: '网址' })}</dt>
            <dd>
              {value || <span class="hint">{t({ en: '(empty)', zh: '（空）' })}</span>}
              {means && (
                <span class="hint">
                  {t({ en: ` (${means} if the field’s type needs that)`, zh: `（字段类型需要时为 ${means}）` })}
                </span>
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

export function UnfitRows({ preview: { unfit, problems } }: { preview: BatchPreview }): ComponentChildren {
  if (!unfit) return null;
  return (
    <div class="batch-section">
      <p class="workflow-problem">
        {t({
          en: `${unfit} ${unfit === 1 ? 'row' : 'rows'} will fail, with nothing sent.`,
          zh: `有 ${unfit} 行会失败，不会提交任何内容。`,
        })}
      </p>
      {problems.map(({ number, problem }) => (
        <p key={number} class="hint">
          {t({ en: `Row ${number}: `, zh: `第 ${number} 行：` }) + (problem ? t(problem.message) : '')}
        </p>
      ))}
    </div>
  );
}

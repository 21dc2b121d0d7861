import type { ComponentChildren } from 'preact';
import type { Outcome, Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { stateLabel } from '../steps/states.tsx';
import './batch.css';

export const rowHeading: Phrase = { en: 'Row', zh: '行' };

const outcomeLabels: Partial<Record<Outcome, Phrase>> = {
  unknown: { en: 'Unconfirmed', zh: '未确认' },
  skipped: { en: 'Already done', zh: '此前已完成' },
  refused: stateLabel('failed'),
};

export const outcomeLabel = (outcome: Outcome): Phrase => outcomeLabels[outcome] ?? stateLabel(outcome);

export function HiddenRows({ count }: { count?: number }): ComponentChildren {
  if (!count) return null;
  const en = `${count} hidden or filtered ${count === 1 ? 'row is' : 'rows are'} left out.`;
  return <p class="hint">{t({ en, zh: `已排除 ${count} 个隐藏或被筛选掉的行。` })}</p>;
}

interface Props {
  label: Phrase;
  headings: string[];
  rows: { number: number; cells: ComponentChildren[]; state?: string }[];
}

/** Rows under the numbers that they have in their file. */
export function RowTable({ label, headings, rows }: Props): ComponentChildren {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <table class="batch-table" tabIndex={0} aria-label={t(label)}>
      <thead>
        <tr>
          {[t(rowHeading), ...headings].map((heading, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: columns keep their places
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ number, cells, state }) => (
          <tr key={number} data-outcome={state}>
            <th scope="row">{number}</th>
            {cells.map((cell, column) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: columns keep their places
              <td key={column}>
                <div>{cell}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import './batch.css';

export const rowHeading: Phrase = { en: 'Row', zh: '行' };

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

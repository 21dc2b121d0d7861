import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { type Transfer, transfers } from '../files/transfers.ts';
import { thenToTree } from './tree.tsx';

function TransferLine({ transfer }: { transfer: Transfer }): ComponentChildren {
  const [label, done, total, problem] = [
    transfer.label,
    transfer.done.value,
    transfer.total.value,
    transfer.problem.value,
  ];
  const note = transfer.note.value;
  const cancel =
    problem || note ? { en: 'Dismiss', zh: '关闭提示' } : { en: `Cancel: ${label.en}`, zh: `取消${label.zh}` };
  return (
    <li>
      {problem || note ? (
        <div class="transfer-outcome">
          <Alert problem={problem} />
          {note && <p role="status">{t(note)}</p>}
        </div>
      ) : (
        <div class="transfer">
          <span class="truncate">{t(label)}</span>
          <span class="file-fact">{[done, total].filter(Boolean).map(formatBytes).join(' / ')}</span>
          <progress aria-label={t(label)} {...(total > 0 && { value: done / total })} />
        </div>
      )}
      <IconButton class="small" icon={X} label={cancel} onClick={thenToTree(() => transfer.cancel())} />
    </li>
  );
}

export function Transfers(): ComponentChildren {
  if (transfers.value.length === 0) return null;
  return (
    <ul class="transfers">
      {transfers.value.map((transfer) => (
        <TransferLine key={transfer} transfer={transfer} />
      ))}
    </ul>
  );
}

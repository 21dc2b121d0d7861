import { Send } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Fate, Phrase, Receipt, ReceiptsItem } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import './receipts.css';

const noAnswer = { en: 'No answer seen', zh: '未见响应' };

const fates: Record<Exclude<Fate, 'answered'>, Phrase> = {
  waiting: noAnswer,
  lost: noAnswer,
  dropped: noAnswer,
  unsent: { en: 'Not sent', zh: '未发出' },
};

function toneOf({ fate, status = 0 }: Receipt): 'good' | 'bad' | 'unsure' {
  if (fate === 'answered') return status < 400 ? 'good' : 'bad';
  return fate === 'unsent' ? 'bad' : 'unsure';
}

function summaryOf({ total, latest }: ReceiptsItem): string {
  const count = (tone: string): number => latest.filter((receipt) => toneOf(receipt) === tone).length;
  const [bad, unsure] = [count('bad'), count('unsure')];
  return [
    t({ en: total === 1 ? '1 request sent' : `${total} requests sent`, zh: `发出了 ${total} 个请求` }),
    bad && t({ en: `${bad} failed`, zh: `${bad} 个失败` }),
    unsure && t({ en: `${unsure} unanswered`, zh: `${unsure} 个未见响应` }),
  ]
    .filter(Boolean)
    .join(' · ');
}

const reveal = (list: Element | null): void => list?.scrollIntoView({ block: 'nearest' });

/** What a run's actions had pages send, and what the servers said. */
export function Receipts({ sent }: { sent: ReceiptsItem }): ComponentChildren {
  const earlier = sent.total - sent.latest.length;
  const summary = (
    <>
      <Send />
      <span>{summaryOf(sent)}</span>
    </>
  );
  return (
    <Fold class="receipts" summary={summary}>
      {earlier > 0 && (
        <p class="hint">
          {t({ en: `The steps above have the first ${earlier}.`, zh: `前 ${earlier} 个请求见上方各步骤。` })}
        </p>
      )}
      <ul ref={reveal} aria-label={t({ en: 'Requests sent', zh: '已发出的请求' })}>
        {sent.latest.map((receipt) => (
          <li key={receipt.id} data-tone={toneOf(receipt)}>
            <code>
              {receipt.method} {receipt.url.replace(/^https?:\/\//, '')}
            </code>
            <span>{receipt.fate === 'answered' ? receipt.status : t(fates[receipt.fate])}</span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}

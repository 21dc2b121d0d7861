import type { ComponentChildren } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { t } from './i18n.ts';
import './progress.css';

interface Props {
  label: Phrase;
  /** From 0 to 1. At 0 the bar only shows that something is going on. */
  share: number;
  onCancel?(): void;
}

export function ProgressBar({ label, share, onCancel }: Props): ComponentChildren {
  return (
    <div class="progress-bar">
      <p role="status">{t(label)}</p>
      <progress key={share > 0} aria-label={t(label)} {...(share > 0 && { value: share })} />
      {onCancel && (
        <button type="button" class="button small" onClick={onCancel}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
      )}
    </div>
  );
}

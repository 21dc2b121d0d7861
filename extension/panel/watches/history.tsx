import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Watch, WatchEntry, WatchHistory } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { formatTime } from '../parts/timing.ts';

function Entry({ entry: { at, message, failed, diff, more } }: { entry: WatchEntry }): ComponentChildren {
  return (
    <div>
      <p class={failed ? 'workflow-problem' : undefined}>{`${formatTime(at)} · ${t(message)}`}</p>
      {diff && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
        <pre class="diff" tabIndex={0}>
          {diff.map((line, index) => {
            const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
            // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
            return <Tag key={index}>{`${line.charAt(0)} ${line.slice(1)}`}</Tag>;
          })}
        </pre>
      )}
      {more && <p class="hint">{t({ en: `${more} more lines.`, zh: `还有 ${more} 行。` })}</p>}
    </div>
  );
}

export function History({ watch: { given, checked } }: { watch: Watch }): ComponentChildren {
  const loading = useTask<WatchHistory>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a check adds to it
  useEffect(() => void loading.run(() => call('watchHistory', { id: given.id })), [checked]);
  return (
    <div class="watch-history">
      <Alert problem={loading.problem.value} />
      {loading.result.value?.entries.map((entry) => (
        <Entry key={entry.at} entry={entry} />
      ))}
    </div>
  );
}

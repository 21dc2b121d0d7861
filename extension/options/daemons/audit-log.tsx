import { useSignal } from '@preact/signals';
import { RefreshCw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { LogsReply, LogsRequest, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatNumber } from '../../ui/format.ts';
import { locale, t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';

const limit = 500;

const categories: Record<string, Phrase> = {
  '': { en: 'Everything', zh: '全部' },
  fs: { en: 'Files', zh: '文件' },
  exec: { en: 'Commands', zh: '命令' },
  mcp: { en: 'MCP', zh: 'MCP' },
  browser: { en: 'Outside agents', zh: '外部智能体' },
  security: { en: 'Refusals', zh: '拒绝' },
  auth: { en: 'Pairing', zh: '配对' },
  system: { en: 'System', zh: '系统' },
};

function Entry({ entry }: { entry: LogsReply['entries'][number] }): ComponentChildren {
  const { timestamp, category, action, level: _, ...details } = entry;
  const spelled = Object.entries(details).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return (
    <li data-category={String(category)}>
      <time>{new Date(String(timestamp)).toLocaleTimeString(locale.value, { hourCycle: 'h23' })}</time>{' '}
      <strong>{String(action)}</strong> {spelled.join(' ')}
    </li>
  );
}

export function AuditLog({ address }: { address: string }): ComponentChildren {
  const request = useSignal<LogsRequest>({ limit });
  // Kept while the next reply is on its way, so that the list of days stays under the keyboard.
  const reply = useSignal<LogsReply>();
  const reading = useTask<LogsReply>();
  if (reading.result.value) reply.value = reading.result.value;

  function read(change: LogsRequest): void {
    request.value = { ...request.value, ...change };
    void reading.run(() => call('queryAuditLog', { address, request: request.value }));
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: each daemon has a component of its own
  useEffect(() => read({}), []);

  const [entries, dates, total] = [reply.value?.entries ?? [], reply.value?.dates ?? [], reply.value?.total ?? 0];
  const [some, all] = [formatNumber(entries.length), formatNumber(total)];
  return (
    <div class="daemon-part">
      <div class="daemon-controls">
        <Field label={{ en: 'Day', zh: '日期' }}>
          {(control) => (
            <select {...control} class="input" onChange={({ currentTarget }) => read({ date: currentTarget.value })}>
              {dates.map((date) => (
                <option key={date}>{date}</option>
              ))}
            </select>
          )}
        </Field>
        <Field label={{ en: 'Kind', zh: '类别' }}>
          {(control) => (
            <select {...control} class="input" onChange={(event) => read({ category: event.currentTarget.value })}>
              {Object.entries(categories).map(([value, label]) => (
                <option key={value} value={value}>
                  {t(label)}
                </option>
              ))}
            </select>
          )}
        </Field>
        <IconButton icon={RefreshCw} label={{ en: 'Refresh the log', zh: '刷新日志' }} onClick={() => read({})} />
      </div>
      <Alert problem={reading.problem.value} />
      {entries.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
        <ol class="audit-log" tabIndex={0} aria-label={t({ en: 'Entries, newest first', zh: '日志条目，最新的在前' })}>
          {entries.map((entry, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: an entry has no ID and no state
            <Entry key={index} entry={entry} />
          ))}
        </ol>
      )}
      {reply.value && total === 0 && <p class="hint">{t({ en: 'No entries.', zh: '没有记录。' })}</p>}
      {total > entries.length && (
        <p class="hint">
          {t({
            en: `The latest ${some} of ${all}. The rest are in agentd’s logs folder.`,
            zh: `共 ${all} 条，显示最新的 ${some} 条。其余的在 agentd 的 logs 文件夹中。`,
          })}
        </p>
      )}
    </div>
  );
}

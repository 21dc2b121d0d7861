import { useSignal } from '@preact/signals';
import { Download, RefreshCw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  type AuditEntry,
  type AuditKind,
  type AuditPage,
  auditDays,
  type Phrase,
  sentDays,
  type ToolInfo,
  type ToolList,
} from '../generated/wire.gen.ts';
import { Alert } from '../ui/alert.tsx';
import { Field, IconButton } from '../ui/controls.tsx';
import { call } from '../ui/core.ts';
import { Fold } from '../ui/fold.tsx';
import { formatBytes, formatNumber } from '../ui/format.ts';
import { locale, t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { purposes } from '../ui/purposes.ts';
import { Sent } from '../ui/sent.tsx';
import { intendedSettings } from '../ui/settings.ts';
import { useTask } from '../ui/task.ts';
import { saveExport } from '../ui/transfer.tsx';
import { SwitchSetting } from './parts/rows.tsx';
import './privacy.css';

const kinds: Record<AuditKind, Phrase> = {
  read: { en: 'Page read', zh: '页面访问' },
  model: { en: 'Model call', zh: '模型调用' },
  agent: { en: 'Sent to an outside agent', zh: '发给外部智能体' },
};

/** What an entry was for, unless that is a tool. A request that is no part of a run is named after its route. */
const errands = new Map<string, Phrase>(
  Object.entries({
    ...purposes,
    step: { en: 'A step of a chat', zh: '对话中的一步' },
    selection: { en: 'Selected text', zh: '选中的文字' },
    task: { en: 'Your message', zh: '你的消息' },
    embeddings: { en: 'Embedding', zh: '生成向量' },
    models: { en: 'List of models', zh: '模型列表' },
  }),
);

function Entry({ entry, tools }: { entry: AuditEntry; tools?: ToolInfo[] }): ComponentChildren {
  const { at, kind, what, url, to, bytes, masking, placeholders = 0, sent } = entry;
  const errand = errands.get(what) ?? tools?.find(({ name }) => name === what)?.label;
  const masked = masking && t({ en: `${placeholders} masked`, zh: `已脱敏 ${placeholders} 项` });
  return (
    <li>
      <time dateTime={at}>{new Date(at).toLocaleTimeString(locale.value, { hourCycle: 'h23' })}</time>
      <div>
        <p>
          <strong>{t(kinds[kind])}</strong>
          {errand ? ` · ${t(errand)}` : kind !== 'model' && ` · ${what}`}
        </p>
        <p class="hint">{[url, to, formatBytes(bytes), masked].filter(Boolean).join(' · ')}</p>
        {sent && <Sent sent={sent} />}
      </div>
    </li>
  );
}

function Entries(): ComponentChildren {
  // Swedish dates are in ISO order, and unlike toISOString this gives the local day.
  const day = useSignal(new Date().toLocaleDateString('sv'));
  const reading = useTask<AuditPage>();
  const read = (): void => {
    const [from = 0, to = 0] = ['00:00', '23:59:59.999'].map((time) => Date.parse(`${day.value}T${time}`) || 0);
    void reading.run(() => call('listAudit', { from, to }));
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: the day is all that it reads
  useEffect(read, [day.value]);
  const listing = useTask<ToolList>();
  useEffect(() => void listing.run(() => call('listTools', {})), [listing]);
  const { entries = [], total } = reading.result.value ?? {};
  const [some, all] = [formatNumber(entries.length), formatNumber(total ?? 0)];
  return (
    <>
      <div class="trail-day">
        <Field label={{ en: 'Day of the trail', zh: '记录日期' }}>
          {(control) => (
            <input
              {...control}
              class="input"
              type="date"
              value={day.value}
              onChange={({ currentTarget }) => {
                day.value = currentTarget.value;
              }}
            />
          )}
        </Field>
        <IconButton icon={RefreshCw} label={{ en: 'Refresh the trail', zh: '刷新记录' }} onClick={read} />
      </div>
      <Alert problem={reading.problem.value} />
      {entries.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
        <ol class="trail" tabIndex={0} aria-label={t({ en: 'The trail, newest first', zh: '记录，最新的在前' })}>
          {entries.map((entry) => (
            <Entry key={entry.at} entry={entry} tools={listing.result.value?.tools} />
          ))}
        </ol>
      )}
      {total === 0 && <p class="hint">{t({ en: 'Nothing on this day.', zh: '这一天没有记录。' })}</p>}
      {entries.length < (total ?? 0) && (
        <p class="hint">
          {t({
            en: `The latest ${some} of ${all}. The export has all.`,
            zh: `共 ${all} 条，显示最新的 ${some} 条。导出可得全部。`,
          })}
        </p>
      )}
    </>
  );
}

export function Privacy(): ComponentChildren {
  const exporting = useTask();
  return (
    <>
      <SwitchSetting
        label={{ en: 'Mask personal data', zh: '敏感信息脱敏' }}
        hint={{
          en: 'Models get placeholders for phone, ID and card numbers, emails, keys and account numbers. Each image needs your approval.',
          zh: '电话、证件号、银行卡号、邮箱、密钥和账号以占位符发给模型。每张图片都需你批准。',
        }}
        checked={intendedSettings.value.masking}
        locked={locks.value.policy?.masking.enabled}
        change={(masking) => ({ masking })}
      />
      <div class="setting">
        <div class="setting-line">
          <h3 class="setting-name">{t({ en: 'Audit trail', zh: '审计记录' })}</h3>
          <button
            type="button"
            class="button small"
            onClick={() => exporting.run(() => saveExport(call('exportAudit', {})))}
          >
            <Download />
            {t({ en: 'Export the trail', zh: '导出记录' })}
          </button>
        </div>
        <p class="hint">
          {t({
            en: `Each page read and model call, kept in this browser for ${auditDays} days. What was sent is kept for ${sentDays} days.`,
            zh: `每次读取页面和调用模型的记录在本浏览器中保留 ${auditDays} 天，发送的内容保留 ${sentDays} 天。`,
          })}
        </p>
        <Alert problem={exporting.problem.value} />
        <Fold class="trail-fold" summary={t({ en: 'Show the trail', zh: '查看记录' })}>
          <Entries />
        </Fold>
      </div>
    </>
  );
}

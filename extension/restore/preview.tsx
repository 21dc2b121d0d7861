import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Census } from '../backup/format.ts';
import { type Kind, nameOfGrant, type Preview } from '../backup/preview.ts';
import type { Phrase } from '../generated/wire.gen.ts';
import { onSingleClick, ShowMore } from '../ui/controls.tsx';
import { Fold } from '../ui/fold.tsx';
import { formatBytes, formatNumber } from '../ui/format.ts';
import { locale, t } from '../ui/i18n.ts';
import { locks } from '../ui/locks.ts';
import { type Chosen, confirm, startOver } from './flow.ts';
import { ToDo } from './outcome.tsx';
import type { SettingsChanges } from './settings-changes.ts';

const namesAtOnce = 50;

const kindLabels: Record<Kind, Phrase> = {
  chats: { en: 'Chats', zh: '对话' },
  drafts: { en: 'Drafts', zh: '草稿' },
  files: { en: 'Workspace files', zh: '工作区文件' },
  trash: { en: 'Files in the trash', zh: '回收站中的文件' },
  skills: { en: 'Skills', zh: '技能' },
  workflows: { en: 'Workflows', zh: '工作流' },
  memory: { en: 'Memories', zh: '记忆' },
  knowledge: { en: 'Collections and documents', zh: '知识库与文档' },
  prototypes: { en: 'Prototypes', zh: '原型' },
  schedules: { en: 'Schedules', zh: '定时任务' },
  watches: { en: 'Watches', zh: '监视' },
  grants: { en: 'Always allowed', zh: '始终允许' },
  providers: { en: 'AI providers', zh: 'AI 服务' },
  assistants: { en: 'Assistants', zh: '助手' },
  prompts: { en: 'Prompts', zh: '提示词' },
  signIns: { en: 'Sign-ins', zh: '登录信息' },
};

const countLabels: Record<keyof Census['counted'], Phrase> = {
  attachments: { en: 'Attachments and screenshots', zh: '附件与截图' },
  onceKeys: { en: 'Keys that workflows sent', zh: '工作流已提交的键' },
  audit: { en: 'Audit entries', zh: '审计记录' },
};

const entriesOf = <Key extends string, Value>(record: Record<Key, Value>) => Object.entries(record) as [Key, Value][];

function Counts({ preview: { kinds, counted } }: { preview: Preview }): ComponentChildren {
  const rows = [
    ...entriesOf(kindLabels).map(([kind, label]) => ({ label, ...kinds[kind] })),
    ...entriesOf(countLabels).map(([kind, label]) => ({
      label,
      inFile: counted.inFile[kind],
      here: counted.here[kind],
    })),
  ];
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th scope="col">{t({ en: 'In the backup', zh: '备份中' })}</th>
          <th scope="col">{t({ en: 'Here now', zh: '当前' })}</th>
        </tr>
      </thead>
      <tbody>
        {rows
          .filter(({ inFile, here }) => inFile || here)
          .map(({ label, inFile, here }) => (
            <tr key={label.en}>
              <th scope="row">{t(label)}</th>
              <td>{formatNumber(inFile)}</td>
              <td>{formatNumber(here)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function Names({ label, names }: { label: Phrase; names: string[] }): ComponentChildren {
  const rows = useSignal(namesAtOnce);
  return (
    <Fold startOpen={names.length <= 5} summary={`${t(label)} (${formatNumber(names.length)})`}>
      <ul>
        {names.slice(0, rows.value).map((name, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and the list never changes
          <li key={at}>{name || t({ en: 'Untitled', zh: '未命名' })}</li>
        ))}
      </ul>
      <ShowMore rows={rows} total={names.length} step={namesAtOnce * 10} />
    </Fold>
  );
}

function Losses(props: { title: Phrase; preview: Preview; of: 'going' | 'replaced' }): ComponentChildren {
  const { title, preview, of } = props;
  const kinds = entriesOf(kindLabels).filter(([kind]) => preview.kinds[kind][of].length > 0);
  if (kinds.length === 0) return null;
  return (
    <section aria-label={t(title)}>
      <h2>{t(title)}</h2>
      {kinds.map(([kind, label]) => (
        <Names key={kind} label={label} names={preview.kinds[kind][of]} />
      ))}
    </section>
  );
}

function Safety({ preview, changes }: { preview: Preview; changes: SettingsChanges }): ComponentChildren {
  const grants = preview.newGrants.map(nameOfGrant).join(', ');
  const granted = grants ? [t({ en: `Always allowed from now on: ${grants}`, zh: `今后始终允许：${grants}` })] : [];
  const [lines, title] = [[...changes.loosening, ...granted], t({ en: 'Check these first', zh: '请先确认' })];
  if (lines.length === 0) return null;
  return (
    <section class="caution" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {locks.value.policy && (
        <p>{t({ en: 'What your organisation has locked stays locked.', zh: '你所在组织锁定的设置保持不变。' })}</p>
      )}
    </section>
  );
}

const always: Phrase[] = [
  {
    en: 'Attachments, the inbox, usage figures, recent input and earlier versions of skills and workflows are replaced too.',
    zh: '附件、收件箱、用量统计、最近的输入，以及技能和工作流的历史版本也会被替换。',
  },
  {
    en: 'Tasks under way are stopped. Those that are unfinished in the backup cannot be resumed.',
    zh: '正在进行的任务会被停止。备份中未完成的任务无法接着运行。',
  },
  {
    en: 'This browser keeps its audit trail, its pairings with agentd and the keys that its workflows have sent.',
    zh: '此浏览器的审计记录、与 agentd 的配对以及工作流已提交的键都会保留。',
  },
  {
    en: 'A restore cannot be undone. To keep what is here, back it up first.',
    zh: '恢复无法撤销。如需保留当前内容，请先备份。',
  },
];

export function PreviewScreen(props: {
  chosen: Chosen;
  preview: Preview;
  changes: SettingsChanges;
}): ComponentChildren {
  const { chosen, preview, changes } = props;
  const { file, archive, key } = chosen;
  const written = new Date(archive.header.at).toLocaleString(locale.value, { dateStyle: 'medium', timeStyle: 'short' });
  const secrets = key ? { en: 'with secrets', zh: '含密钥' } : { en: 'without secrets', zh: '不含密钥' };
  const changed = changes.others.join(' · ');
  return (
    <>
      <p class="hint">{[file.name, written, formatBytes(file.size), t(secrets)].join(' · ')}</p>
      <Safety preview={preview} changes={changes} />
      <Counts preview={preview} />
      <Losses title={{ en: 'Will be deleted', zh: '将被删除' }} preview={preview} of="going" />
      <Losses
        title={{ en: 'Will be replaced by the backup’s', zh: '将被备份中的版本替换' }}
        preview={preview}
        of="replaced"
      />
      <ToDo outcome={preview.outcome} />
      <section>
        <h2>{t({ en: 'Also', zh: '此外' })}</h2>
        <ul>
          {changed && (
            <li>{t({ en: `Other settings that change: ${changed}`, zh: `其他将更改的设置：${changed}` })}</li>
          )}
          {always.map((line) => (
            <li key={line.en}>{t(line)}</li>
          ))}
        </ul>
      </section>
      <div class="form-actions">
        <button type="button" class="button" onClick={startOver}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="button" class="button primary danger" onClick={onSingleClick(() => void confirm(chosen))}>
          {t({ en: 'Replace and restore', zh: '替换并恢复' })}
        </button>
      </div>
    </>
  );
}

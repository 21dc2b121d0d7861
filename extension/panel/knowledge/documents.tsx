import { useSignal } from '@preact/signals';
import { FileText, FileUp, Globe, Trash2, TriangleAlert, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Collection, KnowledgeEntry, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatBytes, formatMoment, formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EncodingSelect } from '../parts/encoding-select.tsx';
import { gapsNote } from '../parts/lacks.ts';
import { ClashQuestion } from './clash.tsx';
import { acceptedFiles, Upload } from './uploads.ts';

interface ConfirmProps {
  question: Phrase;
  onKeep(): void;
  remove(): Promise<unknown>;
}

function bringIntoView(box: HTMLElement | null): void {
  box?.scrollIntoView({ block: 'nearest' });
}

export function ConfirmDeletion({ question, onKeep, remove }: ConfirmProps): ComponentChildren {
  const removing = useTask();
  const confirm = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    // The button is about to go, and focus would go with it.
    currentTarget.closest<HTMLElement>('.sheet')?.focus();
    void removing.run(remove);
  };
  return (
    <div ref={bringIntoView} class="knowledge-below">
      <p class="knowledge-question" role="status">
        {t(question)}
      </p>
      <div class="knowledge-row">
        <button type="button" class="button small" onClick={onKeep}>
          {t({ en: 'Keep', zh: '保留' })}
        </button>
        <button type="button" class="button small danger" onClick={confirm}>
          {t({ en: 'Delete', zh: '删除' })}
        </button>
      </div>
      <Alert problem={removing.problem.value} />
    </div>
  );
}

function stateOf({ pending, chunks, bytes, added }: KnowledgeEntry): string {
  if (pending) {
    return t(pending.embedding ? { en: 'Embedding…', zh: '正在生成向量…' } : { en: 'Indexing…', zh: '正在建立索引…' });
  }
  const count = formatNumber(chunks);
  const passages = t({ en: `${count} ${chunks === 1 ? 'passage' : 'passages'}`, zh: `${count} 个段落` });
  return [passages, formatBytes(bytes), formatMoment(added)].join(' · ');
}

export function DocumentRow({
  collection,
  entry,
}: {
  collection: Collection;
  entry: KnowledgeEntry;
}): ComponentChildren {
  const { id, name, url, pending, gaps } = entry;
  const Icon = gaps ? TriangleAlert : url ? Globe : FileText;
  const picker = useRef<HTMLInputElement>(null);
  const asking = useSignal(false);
  const toggle = (): void => {
    asking.value = !asking.value;
  };
  return (
    <li>
      <div class="knowledge-row">
        <Icon class={gaps && 'knowledge-lacking'} />
        <div>
          <p class="truncate" title={url ?? name}>
            {name}
          </p>
          <p class="hint truncate">{stateOf(entry)}</p>
          {gaps && <p class="hint">{gapsNote(gaps)}</p>}
        </div>
        {!collection.readOnly && (
          <>
            <IconButton
              class="small"
              icon={FileUp}
              label={{ en: `Replace ${name}`, zh: `替换 ${name}` }}
              onClick={() => picker.current?.click()}
            />
            <IconButton
              class="small"
              icon={Trash2}
              label={{ en: `Delete ${name}`, zh: `删除 ${name}` }}
              onClick={toggle}
            />
          </>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        accept={acceptedFiles}
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          currentTarget.value = '';
          if (file) new Upload(collection.id, file, id).start();
        }}
      />
      {pending && (
        <progress aria-label={t({ en: `Indexing ${name}`, zh: `正在为 ${name} 建立索引` })} value={pending.done} />
      )}
      {asking.value && (
        <ConfirmDeletion
          question={{
            en: `“${name}” will be deleted from “${collection.name}” for good${collection.shared ? ', for everyone' : ''}. The original is not touched.`,
            zh: `“${name}”将从“${collection.name}”中永久删除${collection.shared ? '，所有人都将无法使用' : ''}。原件不受影响。`,
          }}
          onKeep={toggle}
          remove={() => call('deleteDocument', { collection: collection.id, document: id })}
        />
      )}
    </li>
  );
}

export function UploadRow({ upload }: { upload: Upload }): ComponentChildren {
  const [{ name }, problem, clash] = [upload.file, upload.problem.value, upload.clash.value];
  return (
    <li>
      <div class="knowledge-row">
        <FileText />
        <div>
          <p class="truncate">{name}</p>
          <p class="hint">
            {t(problem || clash ? { en: 'Not added', zh: '未添加' } : { en: 'Reading…', zh: '正在读取…' })}
          </p>
        </div>
        <IconButton
          class="small"
          icon={X}
          label={{ en: `Dismiss ${name}`, zh: `移除 ${name}` }}
          onClick={() => upload.dismiss()}
        />
      </div>
      {!problem && !clash && (
        <progress aria-label={t({ en: `Reading ${name}`, zh: `正在读取 ${name}` })} value={upload.progress.value} />
      )}
      <Alert problem={problem} />
      {clash && <ClashQuestion clash={clash} onAnswer={(answer) => upload.start(undefined, answer)} />}
      {upload.needsEncoding.value && <EncodingSelect name={name} onChange={(encoding) => upload.start(encoding)} />}
    </li>
  );
}

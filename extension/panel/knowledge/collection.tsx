import { useSignal } from '@preact/signals';
import { Globe, Pencil, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Clash, Collection, CollectionName, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave, IconButton, ShowMore, Spinner, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FileButton } from '../../ui/transfer.tsx';
import { findCurrentTab } from '../state/current-tab.ts';
import { type ClashAnswer, ClashQuestion } from './clash.tsx';
import { ConfirmDeletion, DocumentRow, UploadRow } from './documents.tsx';
import { acceptedFiles, Upload, uploads } from './uploads.ts';

const rowsAtATime = 50;
const namedAtMost = 10;

export function NameForm({ item, onClose }: { item: CollectionName; onClose(): void }): ComponentChildren {
  const [name, saving] = [useSignal(item.name), useTask()];
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  const close = (): void => {
    form.current?.closest<HTMLElement>('.sheet')?.focus();
    onClose();
  };
  return (
    <form
      ref={form}
      class="knowledge-below"
      onSubmit={(event) => {
        event.preventDefault();
        void saving.run(() => call('saveCollection', { id: item.id, name: name.value }).then(close));
      }}
    >
      <TextField
        label={{ en: 'Name of the collection', zh: '文档集名称' }}
        value={name.value}
        onChange={(typed) => {
          name.value = typed;
        }}
      />
      <Alert problem={saving.problem.value} />
      <CancelAndSave onCancel={close} />
    </form>
  );
}

function AddButtons({ collection }: { collection: string }): ComponentChildren {
  const saving = useTask<{ tab?: number; clash?: Clash }>();
  const { tab: clashingTab, clash } = saving.result.value ?? {};
  const addPage = (answer?: ClashAnswer): Promise<void> =>
    saving.run(async () => {
      const tab = answer ? clashingTab : (await findCurrentTab())?.id;
      return { tab, ...(await call('addDocument', { collection, tab, ...answer })) };
    });
  return (
    <>
      <div class="knowledge-row">
        <FileButton
          multiple
          label={{ en: 'Add files', zh: '添加文件' }}
          accept={acceptedFiles}
          busy={false}
          onPick={(file) => new Upload(collection, file).start()}
        />
        <button type="button" class="button small" onClick={() => saving.busy.value || addPage()}>
          {saving.busy.value ? <Spinner /> : <Globe />}
          {t({ en: 'Add this page', zh: '添加此页面' })}
        </button>
      </div>
      <Alert problem={saving.problem.value} />
      {clash && <ClashQuestion clash={clash} onAnswer={addPage} />}
    </>
  );
}

function lossOf({ name, documents }: Collection): Phrase {
  if (documents.length === 0) return { en: `“${name}” is empty.`, zh: `“${name}”是空的。` };
  const names = documents
    .slice(-namedAtMost)
    .map((entry) => entry.name)
    .reverse();
  const more = documents.length - names.length;
  return {
    en: `“${name}” will be deleted for good, with ${names.join(', ')}${more ? ` and the ${more} more below` : ''}. The originals are not touched.`,
    zh: `“${name}”将被永久删除，连同 ${names.join('、')}${more ? ` 及下方其余 ${more} 份文档` : ''}。原件不受影响。`,
  };
}

export function CollectionSection({ collection }: { collection: Collection }): ComponentChildren {
  const { id, name, documents, readOnly, shared } = collection;
  const [doing, rows, heading] = [useSignal<'renaming' | 'deleting'>(), useSignal(rowsAtATime), useId()];
  const toggle = (action?: typeof doing.value) => (): void => {
    doing.value = doing.value === action ? undefined : action;
  };
  return (
    <section class="knowledge-collection" aria-labelledby={heading}>
      <div class="knowledge-row">
        <h3 id={heading} class="truncate">
          {name}
        </h3>
        {shared ? (
          <span class="hint">{t({ en: 'Shared', zh: '共享' })}</span>
        ) : (
          <>
            <IconButton
              class="small"
              icon={Pencil}
              label={{ en: `Rename ${name}`, zh: `重命名 ${name}` }}
              onClick={toggle('renaming')}
            />
            <IconButton
              class="small"
              icon={Trash2}
              label={{ en: `Delete ${name}`, zh: `删除 ${name}` }}
              onClick={toggle('deleting')}
            />
          </>
        )}
      </div>
      {doing.value === 'renaming' && <NameForm item={collection} onClose={toggle()} />}
      {doing.value === 'deleting' && (
        <ConfirmDeletion
          question={lossOf(collection)}
          onKeep={toggle()}
          remove={() => call('deleteCollection', { collection: id })}
        />
      )}
      {!readOnly && <AddButtons collection={id} />}
      <ul>
        {uploads.value.map((upload) => upload.collection === id && <UploadRow key={upload} upload={upload} />)}
        {documents
          .slice(-rows.value)
          .reverse()
          .map((entry) => (
            <DocumentRow key={entry.id} collection={collection} entry={entry} />
          ))}
      </ul>
      <ShowMore rows={rows} total={documents.length} step={rowsAtATime} />
    </section>
  );
}

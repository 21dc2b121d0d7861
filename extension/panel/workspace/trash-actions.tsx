import type { ComponentChildren } from 'preact';
import type { Phrase, TrashEntry } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { savedName } from '../files/files.ts';
import { named, renumbered, skipped, Transfer } from '../files/transfers.ts';
import { forgetChange, restore, tryEach } from './changing.ts';
import type { Explorer } from './explorer.ts';

const namedInQuestion = 5;
const purgedAtOnce = 500;

export const purgeLabel: Phrase = { en: 'Delete for good', zh: '永久删除' };

export const sizeOf = (entries: TrashEntry[]): string => formatBytes(entries.reduce((sum, { size }) => sum + size, 0));

/** Takes entries off the screen while the work lasts, so that none is acted on twice. */
function takeOut(explorer: Explorer, entries: TrashEntry[], label: Phrase, work: Parameters<Transfer['run']>[0]): void {
  const ids = new Set(entries.map(({ id }) => id));
  explorer.trashed.value = explorer.trashed.value?.filter(({ id }) => !ids.has(id));
  forgetChange();
  void new Transfer(label).run(work).then(() => explorer.refresh());
}

/** The newest go first: a folder is then back before what was deleted from it earlier. */
export function restoreEntries(explorer: Explorer, entries: TrashEntry[]): void {
  const what = named(entries);
  takeOut(explorer, entries, { en: `Restore of ${what.en}`, zh: `恢复${what.zh}` }, async ({ signal, note }) => {
    const { done, failed } = await tryEach(entries, ({ id }) => restore(explorer.files.daemon, id), signal);
    note.value = renumbered(done.map(([{ name }, path]) => [name, savedName(path)]));
    if (failed.length > 0) throw skipped({ en: 'Not restored', zh: '未恢复' }, failed);
    return note.value;
  });
}

function purge(explorer: Explorer, entries: TrashEntry[]): void {
  const what = named(entries);
  takeOut(explorer, entries, { en: `Deletion of ${what.en}`, zh: `删除${what.zh}` }, async ({ signal }) => {
    for (let from = 0; from < entries.length && !signal.aborted; from += purgedAtOnce) {
      const trashIds = entries.slice(from, from + purgedAtOnce).map(({ id }) => id);
      await call('purgeTrash', { daemon: explorer.files.daemon, request: { trashIds } });
    }
    return undefined;
  });
}

function Question({ explorer, entries }: { explorer: Explorer; entries: TrashEntry[] }): ComponentChildren {
  const [what, size, more] = [named(entries), sizeOf(entries), entries.length - namedInQuestion];
  return (
    <Dialog light title={{ en: 'Delete for good?', zh: '永久删除？' }}>
      <div class="prompt-form trash-question">
        <p>
          {t({
            en: `This deletes ${what.en} (${size}), and cannot be undone.`,
            zh: `将删除${what.zh}（${size}），且无法撤销。`,
          })}
        </p>
        <ul>
          {entries.slice(0, namedInQuestion).map(({ id, originalPath, isDir, overwritten }) => (
            <li key={id}>
              {originalPath}
              {isDir && t({ en: ' (a folder, with all in it)', zh: '（文件夹及其全部内容）' })}
              {overwritten && t({ en: ' (an earlier version)', zh: '（早期版本）' })}
            </li>
          ))}
          {more > 0 && <li>{t({ en: `and ${more} more`, zh: `以及另外 ${more} 项` })}</li>}
        </ul>
        <p class="hint">
          {t({
            en: 'A run whose Undo needs one of these can no longer put that file back.',
            zh: '如果某次任务的撤销需要其中的内容，该文件将无法再还原。',
          })}
        </p>
        <div class="form-actions">
          <button type="button" class="button" onClick={closeDialog}>
            {t({ en: 'Cancel', zh: '取消' })}
          </button>
          <button
            type="button"
            class="button primary danger"
            onClick={() => {
              closeDialog();
              purge(explorer, entries);
            }}
          >
            {t(purgeLabel)}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** Only these entries go, whatever reaches the trash while the user thinks. */
export function askToPurge(explorer: Explorer, entries: TrashEntry[]): void {
  showDialog(<Question explorer={explorer} entries={entries} />);
}

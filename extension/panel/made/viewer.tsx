// A whole file in a dialog: its preview, or its table and chart.
import { useSignal } from '@preact/signals';
import { Download, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ShownTable } from '../../documents/shown-table.ts';
import type { FileRef, Phrase, StoredFile } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Choices, IconButton } from '../../ui/controls.tsx';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { ChartOf } from './chart.tsx';
import { Content } from './content.tsx';
import type { Sort } from './order.ts';
import { Pick } from './pick.tsx';
import { type Source, storedSource, workspaceSource } from './source.ts';
import { maxTableRows, rowCount, SortableTable } from './table.tsx';

type View = 'table' | 'chart';

function Tables({ name, tables, first }: { name: string; tables: ShownTable[]; first: View }): ComponentChildren {
  const [view, sheet, sort] = [useSignal(first), useSignal(0), useSignal<Sort>()];
  const table = tables[sheet.value] as ShownTable;
  return (
    <>
      <div class="made-tools">
        <Choices<View>
          look="segments"
          label={{ en: 'View', zh: '视图' }}
          choices={[
            { value: 'table', label: { en: 'Table', zh: '表格' } },
            { value: 'chart', label: { en: 'Chart', zh: '图表' } },
          ]}
          value={view.value}
          onChange={(chosen) => {
            view.value = chosen;
          }}
        />
        {tables.length > 1 && (
          <Pick
            label={t({ en: 'Sheet', zh: '工作表' })}
            options={tables.map((each, at) => [at, each.sheet])}
            value={sheet.value}
            onChange={(chosen) => {
              sheet.value = chosen;
              sort.value = undefined;
            }}
          />
        )}
        <span class="file-fact">{rowCount(table)}</span>
      </div>
      {view.value === 'chart' ? (
        <ChartOf key={sheet.value} name={name} table={table} />
      ) : (
        <SortableTable
          key={sheet.value}
          name={name}
          table={table}
          sort={sort.value}
          onSort={(chosen) => {
            sort.value = chosen;
          }}
        />
      )}
    </>
  );
}

function Viewer({ source, view }: { source: Source; view: View }): ComponentChildren {
  const saving = useTask<Phrase | undefined>();
  const { name } = source;
  const head = (
    <div class="modal-head">
      <h2 class="made-name truncate" title={name}>
        {name}
      </h2>
      <IconButton icon={Download} label={{ en: 'Save', zh: '保存' }} onClick={() => saving.run(source.save)} />
      <IconButton icon={X} label={{ en: 'Close', zh: '关闭' }} onClick={closeDialog} />
    </div>
  );
  return (
    <Dialog title={{ en: name, zh: name }} class="made-viewer" head={head}>
      <Alert problem={saving.problem.value} />
      {saving.result.value && (
        <p class="hint" role="status">
          {t(saving.result.value)}
        </p>
      )}
      <Content source={source} maxRows={maxTableRows}>
        {(tables) => <Tables name={name} tables={tables} first={view} />}
      </Content>
    </Dialog>
  );
}

export const show = (source: Source, view: View = 'table'): void => showDialog(<Viewer source={source} view={view} />);

const sourceOf = async (file: StoredFile | FileRef): Promise<Source> =>
  'id' in file ? storedSource(file) : workspaceSource(file);

export const open = async (file: StoredFile | FileRef): Promise<void> => show(await sourceOf(file));

export async function save(file: StoredFile | FileRef): Promise<void> {
  const note = await (await sourceOf(file)).save();
  if (!note) return;
  showDialog(
    <Dialog light title={{ en: 'Saved in a ZIP', zh: '已保存为 ZIP' }}>
      <p>{t(note)}</p>
    </Dialog>,
  );
}

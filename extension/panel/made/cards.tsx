import { useSignal } from '@preact/signals';
import { ChartColumn, File as FileIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ShownTable } from '../../documents/shown-table.ts';
import type { StoredFile } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { ShowMore, Spinner } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { OpenAndSave } from './buttons.tsx';
import { Content } from './content.tsx';
import type { Sort } from './order.ts';
import { type Source, storedSource, tablesOf } from './source.ts';
import { maxTableRows, rowCount, SortableTable } from './table.tsx';
import { show } from './viewer.tsx';

const cardsAtFirst = 4;
const shownRows = 5;
/** A card holds no more until it is sorted. */
const heldRows = 200;

function FirstRows({ source, first }: { source: Source; first: ShownTable }): ComponentChildren {
  const [sort, whole] = [useSignal<Sort>(), useTask<ShownTable | undefined>()];
  const table = whole.result.value ?? first;
  const isPart = table.rows.length < Math.min(table.count, maxTableRows);
  const onSort = (wanted?: Sort): void => {
    sort.value = wanted;
    if (isPart && !whole.busy.value)
      void whole.run(async () => (await tablesOf(source, maxTableRows, new AbortController().signal))[0]);
  };
  return (
    <>
      <SortableTable
        name={source.name}
        table={table}
        limit={shownRows}
        sort={isPart ? undefined : sort.value}
        onSort={onSort}
      />
      <footer>
        <span class="file-fact">{rowCount(table, shownRows)}</span>
        {whole.busy.value && <Spinner />}
        <button
          type="button"
          class="button quiet"
          aria-label={t({ en: `Chart ${source.name}`, zh: `图表：${source.name}` })}
          onClick={() => show(source, 'chart')}
        >
          <ChartColumn />
          {t({ en: 'Chart', zh: '图表' })}
        </button>
      </footer>
      <Alert problem={whole.problem.value} />
    </>
  );
}

function Card({ file }: { file: StoredFile }): ComponentChildren {
  const [element, isSeen, task] = [useRef<HTMLLIElement>(null), useSignal(false), useTask()];
  const { id, name, size, type } = file;
  const source = useMemo(() => storedSource({ id, name, size, type }), [id, name, size, type]);
  // A long chat reads only the files that are scrolled to.
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      isSeen.value ||= entries.some(({ isIntersecting }) => isIntersecting);
    });
    observer.observe(element.current as HTMLElement);
    return () => observer.disconnect();
  }, [element, isSeen]);
  return (
    <li ref={element} class="made-card">
      <header>
        <FileIcon />
        <span class="made-name truncate" title={name}>
          {name}
        </span>
        <span class="file-fact">{formatBytes(size)}</span>
        <OpenAndSave file={file} name={name} task={task} />
      </header>
      <Alert problem={task.problem.value} />
      {isSeen.value ? (
        <Content source={source} maxRows={heldRows}>
          {([first]) => first && <FirstRows source={source} first={first} />}
        </Content>
      ) : (
        <div class="preview" />
      )}
    </li>
  );
}

/** The files that a run made. */
export function Cards({ files }: { files: StoredFile[] }): ComponentChildren {
  const shown = useSignal(cardsAtFirst);
  return (
    <section class="made" aria-label={t({ en: 'Files made', zh: '生成的文件' })}>
      <ul>
        {files.slice(0, shown.value).map((file) => (
          <Card key={file.id} file={file} />
        ))}
      </ul>
      <ShowMore rows={shown} total={files.length} step={20} />
    </section>
  );
}

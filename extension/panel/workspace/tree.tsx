import { Check, ChevronRight, File, FileImage, FileSpreadsheet, FileText, Folder } from 'lucide-preact';
import { type ComponentChildren, createRef } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatBytes, formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { type Entry, parentOf } from '../files/files.ts';
import { rowHeight, useRowsInView } from '../parts/in-view.ts';
import { dropTarget, endDrag, startDrag } from './dragging.ts';
import type { Explorer, Row } from './explorer.ts';
import { actionFor } from './keys.ts';
import { type Kind, kindOf } from './preview/kinds.ts';
import './tree.css';

// Preact skips a node that it has seen, so a row that changes its file keeps an icon that still fits.
const icons: Record<Kind | 'folder' | 'arrow', ComponentChildren> = {
  text: <File />,
  image: <FileImage />,
  pdf: <FileText />,
  word: <FileText />,
  sheets: <FileSpreadsheet />,
  folder: <Folder />,
  arrow: <ChevronRight />,
};
const tree = createRef<HTMLDivElement>();
const rowId = (index: number): string => `workspace-row-${index}`;

export function focusTree(): void {
  tree.current?.focus();
}

/** For a button that vanishes once it is pressed. */
export const thenToTree = (act: () => void) => (): void => {
  act();
  requestAnimationFrame(focusTree);
};

function click(explorer: Explorer, entry: Entry, { target, detail, shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  const hit = (part: string): unknown => (target as Element).closest(part);
  if (shiftKey) explorer.selectThrough(entry.path);
  else if (ctrlKey || metaKey || hit('.file-mark')) explorer.toggleSelected(entry.path);
  else if (entry.isFolder && hit('.file-arrow')) explorer.toggleExpanded(entry.path);
  else {
    explorer.select([entry.path]);
    if (entry.isFolder && detail < 2) explorer.toggleExpanded(entry.path);
    else explorer.open(entry);
  }
}

interface ItemProps {
  explorer: Explorer;
  row: Row;
  index: number;
}

function Item({ explorer, row: { entry, level, position, siblings }, index }: ItemProps): ComponentChildren {
  const { path, name, isFolder } = entry;
  const isSelected = explorer.selected.value.has(path);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the focus and takes the keys
    <div
      id={rowId(index)}
      role="treeitem"
      aria-level={level}
      aria-posinset={position}
      aria-setsize={siblings}
      aria-expanded={isFolder ? explorer.expanded.value.has(path) : undefined}
      aria-selected={isSelected}
      data-folder={isFolder ? path : parentOf(path)}
      data-cursor={explorer.cursor.value === path || undefined}
      data-drop={dropTarget.value === path || undefined}
      style={{ top: `${index * rowHeight}px`, '--level': level - 1 }}
      draggable
      onDragStart={(event) => startDrag(explorer, entry, event)}
      onDragEnd={endDrag}
      onClick={(event) => click(explorer, entry, event)}
    >
      <span class="file-arrow">{isFolder && icons.arrow}</span>
      <span class="file-mark">{isSelected ? <Check /> : icons[isFolder ? 'folder' : kindOf(name)]}</span>
      <span class="truncate" title={name}>
        {name}
      </span>
      <span class="file-fact">{!isFolder && formatBytes(entry.size)}</span>
      <span class="file-fact">{formatMoment(entry.mtime)}</span>
    </div>
  );
}

interface Drawn {
  row: Row;
  key: number;
  node: ComponentChildren;
}

let lastKey = 0;

/** The rows at `indexes`, by path. One that stays is not drawn again, and a new one takes the elements of one that left. */
function redraw(explorer: Explorer, indexes: number[], before: Map<string, Drawn>): Map<string, Drawn> {
  const rows = explorer.rows.value;
  const paths = new Set(indexes.map((index) => rows[index]?.entry.path));
  const freeKeys = [...before].filter(([path]) => !paths.has(path)).map(([, { key }]) => key);
  const drawn = new Map<string, Drawn>();
  for (const index of indexes) {
    const row = rows[index];
    if (!row) continue;
    const known = before.get(row.entry.path);
    const key = known?.key ?? freeKeys.shift() ?? ++lastKey;
    const node = known?.row === row ? known.node : <Item key={key} explorer={explorer} row={row} index={index} />;
    drawn.set(row.entry.path, { row, key, node });
  }
  return drawn;
}

/** A virtual list: only the rows in view, and the one that the keyboard is on, are in the page. */
export function Tree({ explorer }: { explorer: Explorer }): ComponentChildren {
  const [rows, at] = [explorer.rows.value, explorer.cursorIndex.value];
  const { from, to } = useRowsInView(tree);
  const [folder, cursor] = [explorer.folder.value, at < 0 ? '' : explorer.cursor.value];
  // biome-ignore lint/correctness/useExhaustiveDependencies: each folder starts at its top
  useLayoutEffect(() => tree.current?.scrollTo(0, 0), [folder]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a refresh that only shifts the row must not scroll
  useLayoutEffect(() => void document.getElementById(rowId(at))?.scrollIntoView({ block: 'nearest' }), [cursor]);
  const drawn = useRef(new Map<string, Drawn>());
  const indexes = new Set([...Array.from({ length: to - from }, (_, offset) => from + offset), at]);
  drawn.current = redraw(
    explorer,
    [...indexes].sort((a, b) => a - b),
    drawn.current,
  );
  return (
    <div
      ref={tree}
      class="file-tree"
      role="tree"
      tabIndex={0}
      aria-label={t({ en: 'Files', zh: '文件' })}
      aria-multiselectable
      aria-activedescendant={at < 0 ? undefined : rowId(at)}
      data-drop={dropTarget.value === folder || undefined}
      style={{ '--rows': rows.length }}
      onClick={({ target, currentTarget }) => target === currentTarget && explorer.select([])}
      onKeyDown={(event) => {
        const act = actionFor(explorer, event, Math.floor(event.currentTarget.clientHeight / rowHeight));
        if (!act) return;
        event.preventDefault();
        act();
      }}
    >
      {Array.from(drawn.current.values(), ({ node }) => node)}
    </div>
  );
}

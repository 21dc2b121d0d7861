import { parentOf } from '../files/files.ts';
import { destination, move, remove, rename, showDetails, startMove } from './actions.tsx';
import { undoChange } from './changing.ts';
import type { Explorer } from './explorer.ts';

const typingMillis = 800;

let typed = { text: '', at: 0 };

function moveCursor(
  explorer: Explorer,
  index: number,
  { shiftKey, ctrlKey, metaKey }: Partial<KeyboardEvent> = {},
): void {
  const rows = explorer.rows.value;
  const path = rows[Math.min(Math.max(index, 0), rows.length - 1)]?.entry.path;
  if (!path) return;
  if (shiftKey) explorer.selectThrough(path);
  else if (ctrlKey || metaKey) explorer.cursor.value = path;
  else explorer.select([path]);
}

/** Goes to the next name that starts with what was just typed. */
function seek(explorer: Explorer, { key, timeStamp }: KeyboardEvent): void {
  const before = timeStamp - typed.at < typingMillis ? typed.text : '';
  typed = { text: before + key.toLowerCase(), at: timeStamp };
  const from = explorer.cursorIndex.value + (before ? 0 : 1);
  const matches = explorer.rows.value.flatMap(({ entry }, index) =>
    entry.name.toLowerCase().startsWith(typed.text) ? index : [],
  );
  const found = matches.find((index) => index >= from) ?? matches[0];
  if (found !== undefined) moveCursor(explorer, found);
}

/** What a key does in the tree, of which `page` rows are in view. */
export function actionFor(explorer: Explorer, event: KeyboardEvent, page: number): (() => void) | undefined {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (altKey) return key === 'Enter' ? () => showDetails(explorer) : undefined;
  const at = explorer.cursorIndex.value;
  const row = explorer.rows.value[at];
  const targets: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: Number.POSITIVE_INFINITY,
  };
  const target = targets[key];
  if (target !== undefined) return () => moveCursor(explorer, target, event);

  const toggle = (): void => row && explorer.toggleSelected(row.entry.path);
  if (ctrlKey || metaKey) {
    const commands: Record<string, () => void> = {
      a: () => explorer.selectAll(),
      x: () => startMove(explorer),
      v: () => move(explorer, explorer.moving.value, destination(explorer)),
      z: undoChange,
      backspace: () => remove(explorer),
      ' ': toggle,
    };
    return commands[key.toLowerCase()];
  }

  const isOpen = row && explorer.expanded.value.has(row.entry.path);
  const plain: Record<string, () => void> = {
    ArrowRight() {
      if (isOpen) moveCursor(explorer, at + 1);
      else if (row?.entry.isFolder) explorer.toggleExpanded(row.entry.path);
    },
    ArrowLeft() {
      if (isOpen) explorer.toggleExpanded(row.entry.path);
      else if (row && row.level > 1) explorer.select([parentOf(row.entry.path)]);
    },
    Enter() {
      if (!row) return;
      explorer.select([row.entry.path]);
      explorer.open(row.entry);
    },
    Backspace: () => explorer.goUp(),
    F2: () => rename(explorer),
    Delete: () => remove(explorer),
    ' ': toggle,
  };
  return plain[key] ?? (key.length === 1 ? () => seek(explorer, event) : undefined);
}

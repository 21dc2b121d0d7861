import { signal } from '@preact/signals';
import type { Entry } from '../files/files.ts';
import { canMove, move } from './actions.tsx';
import type { Explorer } from './explorer.ts';
import { uploadDropped } from './upload.ts';

const ownType = 'application/x-outrigger-entries';

/** The folder that a drop would go to. */
export const dropTarget = signal<string>();

let dragged: Entry[] = [];

export function startDrag(explorer: Explorer, { path }: Entry, { dataTransfer }: DragEvent): void {
  if (!explorer.selected.value.has(path)) explorer.select([path]);
  dragged = explorer.chosen.value;
  dataTransfer?.setData(ownType, '');
}

/** Follows rows, or files from outside, over the view. An element's `data-folder` says where a drop on it goes. */
export function followDrag(explorer: Explorer, event: DragEvent): void {
  const { type, dataTransfer: data, target } = event;
  const into = (target as Element).closest<HTMLElement>('[data-folder]')?.dataset.folder ?? explorer.folder.value;
  const isMove = data?.types.includes(ownType);
  const accepted = into && (isMove ? canMove(dragged, into) : data?.types.includes('Files'));
  dropTarget.value = accepted && type === 'dragover' ? into : undefined;
  if (!accepted || !data) return;
  event.preventDefault();
  data.dropEffect = isMove ? 'move' : 'copy';
  if (type !== 'drop') return;
  if (isMove) move(explorer, dragged, into);
  else uploadDropped(explorer, into, data);
}

export function endDrag(): void {
  dragged = [];
}

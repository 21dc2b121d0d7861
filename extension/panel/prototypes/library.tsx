import { useSignal } from '@preact/signals';
import { ArrowLeft, Pencil, Trash2, Undo2, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStored } from '../../prototypes/frame.tsx';
import {
  deletePrototype,
  listPrototypes,
  type Prototype,
  putPrototype,
  revisePrototype,
} from '../../prototypes/store.ts';
import { Viewer } from '../../prototypes/viewer.tsx';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { UndoNotice } from '../library/undo-bar.tsx';
import { PrototypeButtons } from './buttons.tsx';
import { Editor } from './editor.tsx';
import { prototypesLabel } from './label.ts';

function Shelf({ prototypes, open }: { prototypes: Prototype[]; open(id: string): void }): ComponentChildren {
  /** Its result is the prototype that was deleted last. */
  const change = useTask<Prototype | undefined>();
  const deleted = change.result.value;
  return (
    <div class="prototype-shelf">
      <Alert problem={change.problem.value} />
      <UndoNotice
        said={deleted && { en: `Deleted “${deleted.title}”`, zh: `已删除“${deleted.title}”` }}
        undo={() => deleted && change.run(() => putPrototype(deleted).then(() => undefined))}
      />
      {prototypes.length === 0 && (
        <p class="hint">
          {t({
            en: 'Ask for a prototype of a page, and it is kept here.',
            zh: '让 Outrigger 设计页面原型，它会保存在这里。',
          })}
        </p>
      )}
      <ul>
        {prototypes.map((prototype) => (
          <li key={prototype.id}>
            <button type="button" onClick={() => open(prototype.id)}>
              <span class="truncate">{prototype.title}</span>
              <span class="hint truncate">
                {[formatMoment(prototype.updatedAt), prototype.description].filter(Boolean).join(' · ')}
              </span>
            </button>
            <IconButton
              icon={Trash2}
              label={{ en: `Delete “${prototype.title}”`, zh: `删除“${prototype.title}”` }}
              onClick={() => change.run(() => deletePrototype(prototype.id).then(() => prototype))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Library({ first }: { first?: string }): ComponentChildren {
  const view = useSignal<{ id?: string; editing?: boolean }>({ id: first });
  const heading = useRef<HTMLHeadingElement>(null);
  const swapping = useTask();
  const { id, editing } = view.value;
  const prototypes = useStored(listPrototypes);
  const prototype = prototypes?.find((it) => it.id === id);
  const go = (to?: string, edit?: boolean): void => {
    view.value = { id: to, editing: edit };
    // The button that was pressed is about to go.
    heading.current?.focus();
  };
  useLayoutEffect(() => heading.current?.focus(), []);
  const keepEdit = (event: KeyboardEvent): void => {
    if (editing && event.key === 'Escape') event.preventDefault();
  };
  return (
    <Dialog title={prototypesLabel} class="prototype-library" head={false} onKeyDown={keepEdit}>
      <div class="prototype-head">
        {prototype && !editing && (
          <IconButton icon={ArrowLeft} label={{ en: 'All prototypes', zh: '全部原型' }} onClick={() => go()} />
        )}
        <h2 class="truncate" ref={heading} tabIndex={-1}>
          {prototype?.title ?? t(prototypesLabel)}
        </h2>
        {!editing && <IconButton icon={X} label={{ en: 'Close', zh: '关闭' }} onClick={closeDialog} />}
      </div>
      <Alert problem={swapping.problem.value} />
      {prototypes && !prototype && <Shelf prototypes={prototypes} open={go} />}
      {prototype && editing && <Editor prototype={prototype} close={() => go(id)} />}
      {prototype && !editing && (
        <Viewer prototype={prototype}>
          <IconButton class="small" icon={Pencil} label={{ en: 'Edit', zh: '编辑' }} onClick={() => go(id, true)} />
          {prototype.earlier && (
            <IconButton
              class="small"
              icon={Undo2}
              label={{ en: 'Swap with the version before', zh: '与上一版本互换' }}
              onClick={() => swapping.run(() => revisePrototype({ ...prototype, ...prototype.earlier }))}
            />
          )}
          <PrototypeButtons prototype={prototype} leave={closeDialog} />
        </Viewer>
      )}
    </Dialog>
  );
}

export function openLibrary(id?: string): void {
  showDialog(<Library first={id} />);
}

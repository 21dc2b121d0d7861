import { useSignal } from '@preact/signals';
import { Eye, Pencil, Trash2 } from 'lucide-preact';
import type { ComponentChildren, FunctionComponent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import './saved-list.css';

interface Named {
  id: string;
  name: string;
}

export interface EditorProps<Item> {
  /** The item as it was when the editor opened. */
  item: Item;
  onClose(): void;
}

interface RowProps<Item> {
  summary(item: Item): { icon: ComponentChildren; detail: string };
  /** Draws more buttons for a row. */
  controls?(item: Item): ComponentChildren;
  /** Draws more beneath a row. */
  below?(item: Item): ComponentChildren;
  /** Whether the item can only be looked at. */
  fixed?(item: Item): boolean;
  /** Says what a removal would do. */
  consequence(item: Item): Phrase;
  /** Lists what depends on the item. */
  affected?(item: Item): ComponentChildren;
  remove(item: Item): Promise<unknown>;
}

interface Props<Item> extends RowProps<Item> {
  items: Item[];
  Editor: FunctionComponent<EditorProps<Item>>;
  /** New items whose editors are open from the start. */
  begun?: Item[];
  /** Draws the controls that begin a new item. */
  children(begin: (item: Item) => void): ComponentChildren;
}

function Row<Item extends Named>(props: RowProps<Item> & { item: Item; onEdit(): void }): ComponentChildren {
  const { item, summary, consequence, remove, onEdit } = props;
  const asking = useSignal(false);
  const removing = useTask();
  const { icon, detail } = summary(item);
  const toggle = (): void => {
    asking.value = !asking.value;
    removing.reset();
  };
  return (
    <>
      <div class="saved-row">
        <span class="saved-icon" aria-hidden="true">
          {icon}
        </span>
        <div>
          <h3 class="setting-name truncate">{item.name}</h3>
          <p class="hint truncate">{detail}</p>
        </div>
        {props.controls?.(item)}
        {props.fixed?.(item) ? (
          <IconButton icon={Eye} label={{ en: `View ${item.name}`, zh: `查看 ${item.name}` }} onClick={onEdit} />
        ) : (
          <>
            <IconButton icon={Pencil} label={{ en: `Edit ${item.name}`, zh: `编辑 ${item.name}` }} onClick={onEdit} />
            <IconButton icon={Trash2} label={{ en: `Remove ${item.name}`, zh: `删除 ${item.name}` }} onClick={toggle} />
          </>
        )}
      </div>
      {asking.value && (
        <div class="saved-question">
          <p role="status">{t(consequence(item))}</p>
          {props.affected?.(item)}
          <button type="button" class="button small" onClick={toggle}>
            {t({ en: 'Keep', zh: '保留' })}
          </button>
          <button type="button" class="button small danger" onClick={() => removing.run(() => remove(item))}>
            {t({ en: 'Remove', zh: '删除' })}
          </button>
        </div>
      )}
      <Alert problem={removing.problem.value} />
      {props.below?.(item)}
    </>
  );
}

/** Saved items, each edited in place. An open editor stays, even when another page removes its item. */
export function SavedList<Item extends Named>(props: Props<Item>): ComponentChildren {
  const { items, Editor, begun = [], children, ...row } = props;
  const editing = useSignal(begun);
  const touched = useRef<string>(undefined);
  const footer = useRef<HTMLDivElement>(null);

  function setEditor(id: string, item: Item | undefined): void {
    touched.current = id;
    editing.value = [...editing.value.filter((other) => other.id !== id), ...(item ? [item] : [])];
  }

  // The button that was pressed is gone, so focus goes to what took its place.
  useLayoutEffect(() => {
    if (touched.current === undefined) return;
    const place = document.getElementById(`saved-${touched.current}`) ?? footer.current;
    place?.querySelector<HTMLElement>('input:not([type=radio]), :checked, textarea, button')?.focus();
    touched.current = undefined;
  });

  const unsaved = editing.value.filter(({ id }) => !items.some((item) => item.id === id));
  return (
    <>
      {[...items, ...unsaved].map((item) => {
        const opened = editing.value.find(({ id }) => id === item.id);
        return (
          <div key={item.id} id={`saved-${item.id}`} class="saved">
            {opened ? (
              <Editor item={opened} onClose={() => setEditor(item.id, undefined)} />
            ) : (
              <Row
                {...row}
                item={item}
                onEdit={() => setEditor(item.id, item)}
                remove={() => row.remove(item).then(() => setEditor(item.id, undefined))}
              />
            )}
          </div>
        );
      })}
      <div ref={footer}>{children((item) => setEditor(item.id, item))}</div>
    </>
  );
}

/** The list with `item` in the place of its older self, or else at the end. */
export function withItem<Item extends Named>(items: Item[], item: Item): Item[] {
  const place = items.findIndex(({ id }) => id === item.id);
  return place < 0 ? [...items, item] : items.with(place, item);
}

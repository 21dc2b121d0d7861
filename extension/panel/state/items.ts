import { type Signal, signal } from '@preact/signals';
import type { Item } from '../../generated/wire.gen.ts';

/** Whether an item is an approval or a question that still waits for the user. */
export function awaitsAnswer({ approval, question }: Item): boolean {
  const asked = approval ?? question;
  return asked !== undefined && !asked.answer;
}

/** A chat's items, by subtask. Each is its own signal, so that a change redraws only that item. */
export class Items {
  /** The approvals and questions that wait for the user, in any group. */
  readonly asking = signal<Signal<Item>[]>([]);
  private readonly byId = new Map<string, Signal<Item>>();
  private readonly groups = new Map<string, Signal<Signal<Item>[]>>();

  get(id: string): Item | undefined {
    return this.byId.get(id)?.value;
  }

  /** The items directly under a subtask, or by default under none, in the order they came. */
  under(group = ''): Signal<Item>[] {
    return this.members(group).value;
  }

  /** The items under a subtask at any depth, or by default all. */
  within(group = ''): Item[] {
    return this.under(group).flatMap(({ value }) => (value.subtask ? [value, ...this.within(value.id)] : value));
  }

  /** Replaces the items that are known and adds the rest, which it returns. */
  put(items: Item[]): Item[] {
    const added = items.filter(({ id }) => !this.byId.has(id));
    for (const item of items) {
      const entry = this.byId.get(item.id) ?? signal(item);
      entry.value = item;
      this.byId.set(item.id, entry);
    }
    const entryOf = ({ id }: Item): Signal<Item> => this.byId.get(id) as Signal<Item>;
    for (const [group, joining] of Map.groupBy(added, ({ group = '' }) => group)) {
      this.members(group).value = [...this.under(group), ...joining.map(entryOf)];
    }
    if (items.some(({ approval, question }) => approval ?? question)) {
      this.asking.value = [...new Set([...this.asking.value, ...items.map(entryOf)])].filter(({ value }) =>
        awaitsAnswer(value),
      );
    }
    return added;
  }

  clear(): void {
    this.byId.clear();
    this.asking.value = [];
    // The lists stay, as what is on screen follows them.
    for (const members of this.groups.values()) members.value = [];
  }

  private members(group: string): Signal<Signal<Item>[]> {
    const members = this.groups.get(group) ?? signal([]);
    this.groups.set(group, members);
    return members;
  }
}

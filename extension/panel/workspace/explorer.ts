import { batch, computed, signal } from '@preact/signals';
import type { Problem, TrashEntry } from '../../generated/wire.gen.ts';
import { asProblem } from '../../ui/problem.ts';
import { type Entry, entriesOf, type Files, isWithin, parentOf } from '../files/files.ts';

export interface Order {
  by: 'name' | 'size' | 'mtime';
  descending: boolean;
}

export interface Row {
  entry: Entry;
  /** Each counts from 1, as screen readers are told. */
  level: number;
  position: number;
  siblings: number;
}

interface Listing {
  /** By name. */
  entries: Entry[];
  truncated?: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Folders come first, and have no size to go by. */
function sorted(byName: Entry[], { by, descending }: Order): Entry[] {
  const arrange = (entries: Entry[], key: Order['by']): Entry[] => {
    if (key !== 'name') return entries.sort((a, b) => (descending ? b[key] - a[key] : a[key] - b[key]));
    return by === 'name' && descending ? entries.reverse() : entries;
  };
  const [folders, files] = [byName.filter(({ isFolder }) => isFolder), byName.filter(({ isFolder }) => !isFolder)];
  return arrange(folders, by === 'size' ? 'name' : by).concat(arrange(files, by));
}

/** What is on show of one workspace, and what is selected in it. */
export class Explorer {
  readonly roots = signal<string[]>([]);
  readonly root = signal('');
  /** The folder at the end of the breadcrumbs. */
  readonly folder = signal('');
  readonly expanded = signal<ReadonlySet<string>>(new Set());
  readonly order = signal<Order>({ by: 'name', descending: false });
  readonly selected = signal<ReadonlySet<string>>(new Set());
  /** The row that the keyboard is on. */
  readonly cursor = signal('');
  readonly previewed = signal<Entry>();
  /** What waits to be put in another folder. */
  readonly moving = signal<Entry[]>([]);
  readonly problem = signal<Problem>();
  /** Whether the trash is on show in place of the files, and what it holds. */
  readonly inTrash = signal(false);
  readonly trashed = signal<TrashEntry[]>();
  private readonly listings = signal<ReadonlyMap<string, Listing>>(new Map());
  private anchor = '';
  private refreshing: Promise<void> = Promise.resolve();
  private queued = false;

  readonly listing = computed(() => this.listings.value.get(this.folder.value));

  readonly rows = computed(() => {
    const [rows, expanded]: [Row[], ReadonlySet<string>] = [[], this.expanded.value];
    const add = (folder: string, level: number): void => {
      const entries = sorted(this.listings.value.get(folder)?.entries ?? [], this.order.value);
      for (const [index, entry] of entries.entries()) {
        rows.push({ entry, level, position: index + 1, siblings: entries.length });
        if (entry.isFolder && expanded.has(entry.path)) add(entry.path, level + 1);
      }
    };
    add(this.folder.value, 1);
    return rows;
  });

  readonly cursorIndex = computed(() => this.indexOf(this.cursor.value));

  /** The selection, less what is hidden or goes along with a selected folder. */
  readonly chosen = computed(() => {
    const [chosen, selected]: [Entry[], ReadonlySet<string>] = [[], this.selected.value];
    for (const { entry } of selected.size > 0 ? this.rows.value : []) {
      const last = chosen.at(-1);
      if (selected.has(entry.path) && !(last?.isFolder && isWithin(entry.path, last.path))) chosen.push(entry);
    }
    return chosen;
  });

  constructor(readonly files: Files) {}

  /** Reads all that is on show again. Calls that come meanwhile share one more round. */
  refresh(): Promise<void> {
    if (this.queued) return this.refreshing;
    this.queued = true;
    this.refreshing = this.refreshing.then(async () => {
      this.queued = false;
      this.problem.value = await this.reread().then(() => undefined, asProblem);
    });
    return this.refreshing;
  }

  showTrash(shown: boolean): void {
    this.inTrash.value = shown;
    this.trashed.value = undefined;
    void this.refresh();
  }

  go(folder: string): void {
    const from = this.folder.value;
    batch(() => {
      if (!isWithin(folder, this.root.value) || this.roots.value.includes(folder)) this.root.value = folder;
      this.folder.value = folder;
      this.previewed.value = undefined;
      this.expanded.value = new Set();
      this.select([]);
      this.cursor.value = from;
    });
    void this.refresh();
  }

  goUp(): void {
    if (this.folder.value !== this.root.value) this.go(parentOf(this.folder.value));
  }

  open(entry: Entry): void {
    if (entry.isFolder) this.go(entry.path);
    else this.previewed.value = entry;
  }

  toggleExpanded(folder: string): void {
    const others = [...this.expanded.value].filter((path) => !isWithin(path, folder));
    const opens = !this.expanded.value.has(folder);
    this.expanded.value = new Set(opens ? [...others, folder] : others);
    if (!opens) return;
    this.load(folder).catch((error: unknown) => {
      this.problem.value = asProblem(error);
    });
  }

  select(paths: string[]): void {
    this.selected.value = new Set(paths);
    this.anchor = paths[0] ?? '';
    if (paths[0]) this.cursor.value = paths[0];
  }

  toggleSelected(path: string): void {
    const selected = new Set(this.selected.value);
    if (!selected.delete(path)) selected.add(path);
    this.selected.value = selected;
    this.anchor = path;
    this.cursor.value = path;
  }

  selectThrough(path: string): void {
    const ends = [Math.max(this.indexOf(this.anchor), 0), this.indexOf(path)];
    const range = this.rows.value.slice(Math.min(...ends), Math.max(...ends) + 1);
    this.selected.value = new Set(range.map(({ entry }) => entry.path));
    this.cursor.value = path;
  }

  selectAll(): void {
    this.selected.value = new Set(this.rows.value.map(({ entry }) => entry.path));
  }

  private indexOf(path: string): number {
    return this.rows.value.findIndex(({ entry }) => entry.path === path);
  }

  private async load(folder: string): Promise<void> {
    const reply = await this.files.list(folder);
    const entries = entriesOf(folder, reply).sort((a, b) => collator.compare(a.name, b.name));
    const onShow = [...this.listings.value].filter(
      ([path]) => path === this.folder.value || this.expanded.value.has(path),
    );
    this.listings.value = new Map(onShow).set(folder, { entries, truncated: reply.truncated });
  }

  private async reread(): Promise<void> {
    if (this.inTrash.value) {
      this.trashed.value = (await this.files.trash()).entries;
      return;
    }
    const roots = await this.files.roots();
    const workdirChanged = roots[0] !== this.roots.value[0];
    this.roots.value = roots;
    if (workdirChanged || !roots.includes(this.root.value)) {
      this.root.value = roots[0] ?? '';
      this.folder.value = this.root.value;
    }
    try {
      await this.load(this.folder.value);
    } catch (error) {
      if (asProblem(error).code !== 'not_found' || this.folder.value === this.root.value) throw error;
      return this.goUp();
    }
    for (const folder of this.expanded.value) {
      if (this.indexOf(folder) >= 0) await this.load(folder);
    }
    const previewed = this.previewed.value;
    if (previewed) this.previewed.value = this.rows.value[this.indexOf(previewed.path)]?.entry;
  }
}

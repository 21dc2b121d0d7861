/** A tab's id, or a chat's. */
type Owner = number | string;

let survey: Promise<{ keys: string[]; open: Set<number | undefined> }> | undefined;

/** The stores that are swept at one moment, as when the worker starts, share one reading of what is stored and what is open. */
function surveyed(): NonNullable<typeof survey> {
  survey ??= chrome.storage.session.get(null).then(async (stored) => ({
    keys: Object.keys(stored),
    open: new Set((await chrome.tabs.query({})).map(({ id }) => id)),
  }));
  queueMicrotask(() => {
    survey = undefined;
  });
  return survey;
}

/** A record for each tab or chat that outlives the worker, though not the browser. */
export class SessionStore<T> {
  private readonly cache = new Map<Owner, Promise<T>>();

  constructor(
    private readonly name: string,
    private readonly initial: () => T,
  ) {}

  /** The live record. After changing it, call `save`. */
  get(owner: Owner): Promise<T> {
    const key = this.key(owner);
    const record =
      this.cache.get(owner) ??
      chrome.storage.session.get<Record<string, T>>(key).then((stored) => stored[key] ?? this.initial());
    this.cache.set(owner, record);
    return record;
  }

  async save(owner: Owner): Promise<void> {
    await chrome.storage.session.set({ [this.key(owner)]: await this.get(owner) });
  }

  async forget(owners: Owner[]): Promise<void> {
    for (const owner of owners) this.cache.delete(owner);
    await chrome.storage.session.remove(owners.map((owner) => this.key(owner)));
  }

  /** For a store of tabs: the open ones that have a record. The records of closed tabs are dropped. */
  async sweep(): Promise<number[]> {
    const { keys, open } = await surveyed();
    const prefix = this.key('');
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => Number(key.slice(prefix.length)));
    await this.forget(ids.filter((id) => !open.has(id)));
    return ids.filter((id) => open.has(id));
  }

  private key(owner: Owner): string {
    return `${this.name}:${owner}`;
  }
}

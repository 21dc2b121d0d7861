/** A tab's id, or a chat's. */
type Owner = number | string;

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
    const keys = Object.keys(await chrome.storage.session.get(null)).filter((key) => key.startsWith(`${this.name}:`));
    const open = new Set((await chrome.tabs.query({})).map(({ id }) => id));
    const ids = keys.map((key) => Number(key.slice(this.name.length + 1)));
    await this.forget(ids.filter((id) => !open.has(id)));
    return ids.filter((id) => open.has(id));
  }

  private key(owner: Owner): string {
    return `${this.name}:${owner}`;
  }
}

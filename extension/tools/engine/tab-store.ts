/** A record for each tab that outlives the worker, though not the browser. */
export class TabStore<T> {
  private readonly cache = new Map<number, Promise<T>>();

  constructor(
    private readonly name: string,
    private readonly initial: () => T,
  ) {}

  /** The live record. After changing it, call `save`. */
  get(tabId: number): Promise<T> {
    const key = this.key(tabId);
    const record =
      this.cache.get(tabId) ??
      chrome.storage.session.get<Record<string, T>>(key).then((stored) => stored[key] ?? this.initial());
    this.cache.set(tabId, record);
    return record;
  }

  async save(tabId: number): Promise<void> {
    await chrome.storage.session.set({ [this.key(tabId)]: await this.get(tabId) });
  }

  /** The open tabs that have a record. The records of closed tabs are dropped. */
  async sweep(): Promise<number[]> {
    const keys = Object.keys(await chrome.storage.session.get(null)).filter((key) => key.startsWith(`${this.name}:`));
    const open = new Set((await chrome.tabs.query({})).map(({ id }) => id));
    const ids = keys.map((key) => Number(key.slice(this.name.length + 1)));
    const closed = ids.filter((id) => !open.has(id));
    for (const id of closed) this.cache.delete(id);
    await chrome.storage.session.remove(closed.map((id) => this.key(id)));
    return ids.filter((id) => open.has(id));
  }

  private key(tabId: number): string {
    return `${this.name}:${tabId}`;
  }
}

// A lasting line to the entries in a document, which is quicker than injecting each call.
// page/protocol.ts is the other half.
import { type LineAnswer, type LineCall, lineName } from '../../page/protocol.ts';

const lines = new Map<string, PageLine>();

export class PageLine {
  private readonly waiting = new Map<number, (json?: string) => void>();
  private lastId = 0;

  private constructor(
    private readonly documentId: string,
    private readonly port: chrome.runtime.Port,
  ) {
    port.onMessage.addListener(([id, json]: LineAnswer) => {
      this.waiting.get(id)?.(json);
      this.waiting.delete(id);
    });
    port.onDisconnect.addListener(() => {
      // Chrome logs an error that nobody has read, as when the page enters the back-forward cache.
      void chrome.runtime.lastError;
      this.close();
    });
  }

  static to(documentId: string): PageLine | undefined {
    return lines.get(documentId);
  }

  /** Only for a document in which an entry has just answered. Then a line that closes means that the document has gone. */
  static open(tabId: number, documentId: string): void {
    if (lines.has(documentId)) return;
    lines.set(documentId, new PageLine(documentId, chrome.tabs.connect(tabId, { documentId, name: lineName })));
  }

  /** The next call is injected again, for which Chrome checks that the site may still be used. */
  static closeIdle(): void {
    for (const line of lines.values()) if (!line.waiting.size) line.close();
  }

  /** Gives nothing if the document goes first. */
  ask(entry: string, name: string, args: string): Promise<string | undefined> {
    return new Promise((resolve) => {
      this.port.postMessage([++this.lastId, entry, name, args] satisfies LineCall);
      this.waiting.set(this.lastId, resolve);
    });
  }

  private close(): void {
    lines.delete(this.documentId);
    this.port.disconnect();
    for (const settle of this.waiting.values()) settle();
  }
}

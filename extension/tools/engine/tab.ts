import type { BrowserCall } from '../../generated/wire.gen.ts';
import { attach, type Dialog, interceptPickers, onEvent, openDialog, send } from './debugger.ts';
import { Failure, NoAnswer } from './failure.ts';
import { Frame } from './frame.ts';
import { poll, within } from './timing.ts';

const answerMs = 15_000;
const maxAlerts = 5;

export class DialogOpen extends NoAnswer {
  constructor({ type, message }: Dialog) {
    const what = type === 'beforeunload' ? 'asks whether to leave it' : `shows a dialog (${type})`;
    super(`The page ${what} and is blocked until you call handle_dialog.`, message);
  }
}

export function isWebPage(url: string): boolean {
  return /^(https?|file|blob):/.test(url) && !url.startsWith('https://chromewebstore.google.com/');
}

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : '';
}

/** A browser tab, for the length of one call. */
export class Tab {
  /** While this is set, alerts are acknowledged at once and their words are collected in it. */
  alerts?: string[];
  private judged?: Promise<Frame>;

  constructor(
    readonly id: number,
    readonly call: BrowserCall,
    readonly signal: AbortSignal,
  ) {}

  async info(): Promise<chrome.tabs.Tab> {
    try {
      return await chrome.tabs.get(this.id);
    } catch {
      throw new NoAnswer('The tab is closed. See list_tabs, or open one with manage_tab.');
    }
  }

  /** Fails unless the tab is still on the site that the gate judged. */
  requireJudgedSite(url: string): void {
    if (originOf(url) !== originOf(this.call.tab?.url ?? '')) {
      throw new Failure('The tab has moved to another site, so nothing was done. Look at it again.');
    }
  }

  /** The top frame of the page that the gate judged. It never turns into a later page. */
  top(): Promise<Frame> {
    this.judged ??= this.wake().then(async () => {
      const frame = await this.current();
      this.requireJudgedSite(frame.url);
      return frame;
    });
    return this.judged;
  }

  /** The top frame of whatever page the tab shows now. */
  async current(): Promise<Frame> {
    const details =
      (await chrome.webNavigation.getFrame({ tabId: this.id, frameId: 0 })) ?? (await this.blobDocument());
    if (!details || !isWebPage(details.url)) {
      await this.info();
      throw new NoAnswer('Chrome does not let extensions read or control this page. Go to a web page with manage_tab.');
    }
    return new Frame(this, { ...details, frameId: 0 });
  }

  /** `webNavigation` knows nothing of a blob: document, so it is asked itself. */
  private async blobDocument(): Promise<{ documentId: string; url: string } | undefined> {
    if (!(await this.info()).url?.startsWith('blob:')) return undefined;
    const injection = { target: { tabId: this.id }, func: () => location.href, injectImmediately: true };
    const [top] = await this.answer(() => chrome.scripting.executeScript(injection).catch(() => []));
    return top && { documentId: top.documentId, url: top.result ?? '' };
  }

  /** Brings back a tab that Chrome discarded or froze to save memory, leaving it in the background. */
  private async wake(): Promise<void> {
    const { discarded, frozen, status, url, width, windowId } = await this.info();
    const asleep = discarded || status === 'unloaded';
    if (asleep) await chrome.tabs.reload(this.id);
    if (asleep || !url) await poll(answerMs, this.signal, async () => (await this.info()).status === 'complete');
    else if (frozen && (await this.attach())) await send(this.id, 'Page.setWebLifecycleState', { state: 'active' });
    // Such a tab has no size until it is shown, so nothing in it could be seen or clicked.
    if (width === 0 && (await this.attach())) {
      const [front] = await chrome.tabs.query({ active: true, windowId });
      const size = { width: front?.width || 1280, height: front?.height || 800, deviceScaleFactor: 0, mobile: false };
      await this.answer(() => send(this.id, 'Emulation.setDeviceMetricsOverride', size));
    }
  }

  /** Attaches the debugger until the run ends. Returns false if that is refused. */
  attach(): Promise<boolean> {
    return this.answer(() => attach(this.id, this.call.chat));
  }

  /** Attaches, and tests the session: Chrome starts to refuse one when a frame of another extension appears. */
  async canDebug({ pickers = false } = {}): Promise<boolean> {
    const works = async (): Promise<boolean> =>
      (await this.attach()) && this.answer(() => interceptPickers(this.id, pickers));
    return (await works()) || works();
  }

  /** Waits for something that needs the page's main thread, which a dialog or a runaway script can hold for ever. */
  async answer<T>(ask: () => Promise<T>, ms = answerMs): Promise<T> {
    const blocked = Promise.withResolvers<never>();
    const stop = onEvent(this.id, (method, dialog: Dialog) => {
      if (method === 'Page.javascriptDialogOpening' && !this.acknowledges(dialog))
        blocked.reject(new DialogOpen(dialog));
    });
    const asked = openDialog(this.id).then((dialog) => {
      if (dialog && !this.acknowledges(dialog)) throw new DialogOpen(dialog);
      this.signal.throwIfAborted();
      return ask();
    });
    return within(ms, this.signal, Promise.race([asked, blocked.promise]), () => {
      throw new NoAnswer('The page is not responding. It may be busy or show a dialog; wait, or reload it.');
    }).finally(stop);
  }

  acknowledges({ type }: Dialog): boolean {
    return type === 'alert' && this.alerts !== undefined && this.alerts.length <= maxAlerts;
  }
}

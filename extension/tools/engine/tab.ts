import { send } from './debugger.ts';
import { Failure, NoAnswer } from './failure.ts';
import { Frame } from './frame.ts';
import { answerMs, TabConnection } from './tab-connection.ts';
import { withoutPosting } from './tab-rules.ts';
import { poll } from './timing.ts';

export function isWebPage(url: string): boolean {
  return /^(https?|file|blob):/.test(url) && !url.startsWith('https://chromewebstore.google.com/');
}

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : '';
}

/** A browser tab and the page that it shows, for the length of one call. */
export class Tab extends TabConnection {
  private judged?: Promise<Frame>;

  /** Fails unless the tab is still on the site that the gate judged. */
  requireJudgedSite(url: string): void {
    if (originOf(url) !== originOf(this.call.tab?.url ?? '')) {
      throw new Failure('The tab has moved to another site, so nothing was done. Look at it again.');
    }
  }

  /** The top frame of the page that the gate judged. It never turns into a later page. */
  top(): Promise<Frame> {
    this.judged ??= this.awake().then((frame) => {
      this.requireJudgedSite(frame.url);
      return frame;
    });
    return this.judged;
  }

  /** Nearly every tab is awake, so its frame is asked for at the same time. */
  private async awake(): Promise<Frame> {
    const [info, frame] = await Promise.all([this.info(), this.current().catch(() => undefined)]);
    const { discarded, frozen, status, url, width } = info;
    if (frame && url && width !== 0 && !discarded && !frozen && status !== 'unloaded') return frame;
    await this.wake(info);
    return this.current();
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
  private async wake({ discarded, frozen, status, url, width, windowId }: chrome.tabs.Tab): Promise<void> {
    const asleep = discarded || status === 'unloaded';
    const loaded = (): Promise<unknown> =>
      poll(answerMs, this.signal, async () => (await this.info()).status === 'complete');
    // Its page may be the answer to a form.
    if (asleep) await withoutPosting(this.id, () => chrome.tabs.reload(this.id).then(loaded));
    else if (!url) await loaded();
    else if (frozen && (await this.attach())) await send(this.id, 'Page.setWebLifecycleState', { state: 'active' });
    // Such a tab has no size until it is shown, so nothing in it could be seen or clicked.
    if (width === 0 && (await this.attach())) {
      const [front] = await chrome.tabs.query({ active: true, windowId });
      const size = { width: front?.width || 1280, height: front?.height || 800, deviceScaleFactor: 0, mobile: false };
      await this.answer(() => send(this.id, 'Emulation.setDeviceMetricsOverride', size));
    }
  }
}

import type { BrowserCall } from '../../generated/wire.gen.ts';
import { attach, type Dialog, interceptPickers, onEvent, openDialog } from './debugger.ts';
import { NoAnswer } from './failure.ts';
import { withinTabTime } from './tab-time.ts';

export const answerMs = 15_000;
const maxAlerts = 5;

export class DialogOpen extends NoAnswer {
  constructor({ type, message }: Dialog) {
    const what = type === 'beforeunload' ? 'asks whether to leave it' : `shows a dialog (${type})`;
    super(`The page ${what} and is blocked until you call handle_dialog.`, message);
  }
}

/** How one call reaches a tab, whatever page it shows. It is all that a frame knows of its tab. */
export class TabConnection {
  /** While this is set, alerts are acknowledged at once and their words are collected in it. */
  alerts?: string[];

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
    return withinTabTime(this.id, ms, this.signal, Promise.race([asked, blocked.promise]), () => {
      throw new NoAnswer('The page is not responding. It may be busy or show a dialog; wait, or reload it.');
    }).finally(stop);
  }

  acknowledges({ type }: Dialog): boolean {
    if (type === 'beforeunload') return this.call.afresh === true;
    return type === 'alert' && this.alerts !== undefined && this.alerts.length <= maxAlerts;
  }
}

// Listens to a document for as long as the recording lasts.
import type { ShownDialog } from '../../generated/wire.gen.ts';
import { noteSelection } from './copies.ts';
import { dialogEvent } from './dialog-event.ts';
import { Gestures } from './gestures.ts';
import { begin, type Cue, end, outstayWorker, report, stamp, watchWorker } from './link.ts';
import { forgetPage, look } from './sight.ts';

const maxAnswer = 2000;
const heard = [
  'pointerover',
  'pointerdown',
  'pointerup',
  'dblclick',
  'keydown',
  'keyup',
  'beforeinput',
  'input',
  'submit',
  'drop',
] as const;

/** The page's own world says this, so it counts only once the user has done something here. */
function noteDialog(event: Event): void {
  if (!navigator.userActivation.hasBeenActive) return;
  const { accepted, text }: ShownDialog = JSON.parse((event as CustomEvent).detail);
  void report({ ...stamp(), dialog: { accepted: accepted === true, text: String(text ?? '').slice(0, maxAnswer) } });
}

/** A page that comes back from the history is new to the recording, and has lost its port. */
function noteReturn({ persisted }: PageTransitionEvent): void {
  if (!persisted) return;
  watchWorker();
  forgetPage();
  void look();
}

export function listen(): void {
  const signal = begin();
  if (!signal) return;
  const gestures = new Gestures();
  const trusted = (hear: (event: never) => unknown) => (event: Event) => event.isTrusted && hear(event as never);
  const listeners: Array<[string, EventListener]> = [
    ...heard.map((type): [string, EventListener] => [type, trusted(gestures[type])]),
    ...['pointerup', 'copy'].map((type): [string, EventListener] => [type, trusted(noteSelection)]),
    ...['change', 'beforeunload'].map((type): [string, EventListener] => [type, trusted(() => gestures.sync())]),
    ['beforeunload', trusted(outstayWorker)],
    ['click', gestures.fileAsked],
    [dialogEvent, noteDialog],
    ['DOMContentLoaded', trusted(look)],
    ['pageshow', trusted(noteReturn)],
  ];
  const attach = (): void => {
    for (const [type, listener] of listeners) addEventListener(type, listener, { capture: true, signal });
  };
  const answer = ({ cue }: { cue?: Cue }, _: unknown, respond: () => void): boolean => {
    if (!cue) return false;
    void gestures.flush().then(respond);
    if (cue === 'last') end();
    return true;
  };
  // Editors write their frame with document.open(), which removes every listener but no observer.
  const rewritten = new MutationObserver(attach);
  rewritten.observe(document, { childList: true });
  chrome.runtime.onMessage.addListener(answer);
  signal.addEventListener('abort', () => {
    rewritten.disconnect();
    chrome.runtime.onMessage.removeListener(answer);
  });
  attach();
  forgetPage();
  if (document.readyState !== 'loading' && !document.hidden) void look();
}

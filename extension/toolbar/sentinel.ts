// The only script that every page gets. It leaves the worker asleep until the user selects text.
import { once } from './link.ts';
import { type Picked, selectedText, selectionBox } from './selection.ts';

/** The selection as it was when the latest gesture began. */
let before = '';
let gestures = 0;
/** The bar is off here. That can change only in settings, for which the user leaves the page. */
let off = false;

async function offer(picked: Picked): Promise<void> {
  const gesture = gestures;
  const { look } = await once({ verb: 'look' });
  off = !look?.appears;
  if (!look?.appears) return;
  if (!globalThis.outriggerToolbar) await chrome.runtime.sendMessage({ loadToolbar: true });
  if (gesture === gestures && picked.text === selectedText()) globalThis.outriggerToolbar?.showBar(picked, look);
}

function began(event: Event): void {
  if (!event.isTrusted || off) return;
  gestures++;
  before = selectedText();
}

function ended(event: Event, pointer?: MouseEvent): void {
  if (!event.isTrusted || off || globalThis.outriggerToolbarHidden || innerWidth < 300 || innerHeight < 160) return;
  const text = selectedText();
  if (!text || text === before) return;
  before = text;
  // An update of the extension cuts this script off until the page is loaded again.
  offer({ text, box: selectionBox(pointer) }).catch(() => {
    off = true;
  });
}

const selects = ({ key }: KeyboardEvent): boolean => /^(Arrow|Home|End|Page|Shift|Meta|a$)/.test(key);

addEventListener('mousedown', began, true);
addEventListener('mouseup', (event) => event.button === 0 && ended(event, event), true);
addEventListener('keydown', (event) => !event.repeat && began(event), true);
addEventListener('keyup', (event) => selects(event) && ended(event), true);
addEventListener('focus', (event) => {
  if (event.isTrusted) off = false;
});

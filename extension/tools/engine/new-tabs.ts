// A new tab's first request leaves before any debugger can attach, and with it the only chance at a download's bytes.
// So during an action, a tab for the page's own origin opens blank, and goes to its address once it is followed.
import { attach, onEvent } from './debugger.ts';
import { shareLog } from './download-log.ts';
import type { Frame } from './frame.ts';
import { within } from './timing.ts';

const arrivalMs = 30_000;
const arrivals = ['Page.frameNavigated', 'Page.downloadWillBegin', 'Page.frameStoppedLoading', 'Inspector.detached'];

/** Runs in the page's own world. Each order first sends on the tabs that wait, and returns how many they were. */
function delayTabs(order: 'start' | 'release' | 'stop'): number {
  const key = Symbol.for('outrigger.tabs');
  const scope = window as unknown as Record<symbol, { release(): number; stop(): void } | undefined>;
  const released = scope[key]?.release() ?? 0;
  if (order !== 'release') scope[key]?.stop();
  if (order !== 'start') return released;

  const [original, waiting, listening] = [window.open, [] as Array<() => void>, new AbortController()];
  const release = (): number => waiting.splice(0).map((go) => go()).length;
  const isOwn = (url: string, target: string): boolean =>
    target === '_blank' && /^https?:/.test(url) && url.startsWith(`${location.origin}/`);
  const delay = (leaving: HTMLAnchorElement | HTMLFormElement, rel: string, features = ''): Window | null => {
    const tab = /noreferrer/i.test(rel) ? null : original.call(window, '', '_blank', features);
    if (!tab) return null;
    if (!/\bopener/.test(rel)) tab.opener = null;
    waiting.push(() => {
      if (tab.closed) return;
      const { name } = tab;
      tab.name = `tab${Math.random()}`;
      leaving.setAttribute('target', tab.name);
      if (leaving instanceof HTMLAnchorElement) leaving.click();
      else {
        document.documentElement.append(leaving);
        HTMLFormElement.prototype.submit.call(leaving);
        Element.prototype.remove.call(leaving);
      }
      tab.name = name;
    });
    // Whatever becomes of the worker.
    setTimeout(release, 2000);
    return tab;
  };
  const linkTo = (href: string, referrerPolicy = ''): HTMLAnchorElement =>
    Object.assign(document.createElement('a'), { href, referrerPolicy });

  const delaying = new Proxy(original, {
    apply(target, self, args) {
      const [link, features] = [linkTo(String(args[0])), String(args[2] ?? '')];
      const delays = args[0] && isOwn(link.href, args[1] || '_blank') && !/noopener|noreferrer/i.test(features);
      return delays ? delay(link, 'opener', features) : Reflect.apply(target, self, args);
    },
  });
  const onClick = (event: MouseEvent): void => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (link.hasAttribute('download') || link.ping || !isOwn(link.href, link.target)) return;
    const policy = link.relList.contains('noreferrer') ? 'no-referrer' : link.referrerPolicy;
    if (delay(linkTo(link.href, policy), link.relList.contains('opener') ? 'opener' : '')) event.preventDefault();
  };
  const onSubmit = (event: SubmitEvent): void => {
    const [form, { submitter }] = [event.target as HTMLFormElement, event];
    const read = (name: string): string => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
    if (event.defaultPrevented || !event.isTrusted || !isOwn(linkTo(read('action')).href, read('target'))) return;
    if (read('method') === 'dialog' || form.querySelector('[type=file]')) return;
    // The page may empty its form before the tab is ready.
    const copy = Object.assign(document.createElement('form'), { hidden: true });
    for (const name of ['action', 'method', 'enctype', 'accept-charset'])
      if (read(name)) copy.setAttribute(name, read(name));
    const fields = [...new FormData(form, submitter)];
    copy.append(
      ...fields.map(([name, value]) => Object.assign(document.createElement('input'), { type: 'hidden', name, value })),
    );
    if (delay(copy, read('rel'))) event.preventDefault();
  };
  const { signal } = listening;
  addEventListener('click', onClick, { signal });
  addEventListener('submit', onSubmit, { signal });
  // From a page that is leaving, it would be too late.
  addEventListener('beforeunload', release, { signal });
  window.open = delaying;
  scope[key] = {
    release,
    stop() {
      listening.abort();
      if (window.open === delaying) window.open = original;
      delete scope[key];
    },
  };
  return released;
}

export const orderNewTabs = (frame: Frame, order: Parameters<typeof delayTabs>[0]): Promise<number> =>
  frame.evaluate('MAIN', delayTabs, order).catch(() => 0);

/** Follows a blank tab that `frame` opened, and waits until it has got where it was meant to go. */
export async function followNewTab(frame: Frame, tabId: number): Promise<void> {
  const { id, call, signal } = frame.tab;
  shareLog(tabId, id);
  await within(1000, signal, attach(tabId, call.chat), () => false);
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = onEvent(tabId, (method) => arrivals.includes(method) && resolve());
  const onRemoved = (removed: number): void => void (removed === tabId && resolve());
  chrome.tabs.onRemoved.addListener(onRemoved);
  try {
    if (await orderNewTabs(frame, 'release')) await within(arrivalMs, signal, promise, () => undefined);
  } finally {
    stop();
    chrome.tabs.onRemoved.removeListener(onRemoved);
  }
}

// A form whose request no debugger can hold: it opens a new tab, or there is no debugger. It is put to the core before
// the input instead, and followed from outside.
import type { BrowserResult, Form, RequestFate } from '../../generated/wire.gen.ts';
import type { Context } from '../engine/tool.ts';
import { keepTabsOn, keptOn, siteOf } from './confine.ts';

type Input = () => Promise<BrowserResult>;

const followMs = 120_000;

/** Keeps `fate` up to date with the next POST of a page to that address. Returns what to call once the input is over. */
function follow(action: string, fate: RequestFate): () => void {
  const { onBeforeRequest, onBeforeRedirect, onResponseStarted, onErrorOccurred } = chrome.webRequest;
  const filter = { urls: ['<all_urls>'], types: ['main_frame' as const, 'sub_frame' as const] };
  let ownId: string | undefined;
  const begin = ({ requestId, method, url }: { requestId: string; method: string; url: string }): undefined => {
    if (method === 'POST' && url.split('#')[0] === action.split('#')[0]) ownId ??= requestId;
  };
  const hear = ({ requestId, statusCode }: { requestId: string; statusCode?: number }): void => {
    if (requestId === ownId) end(statusCode ? { fate: 'answered', status: statusCode } : { fate: 'lost' });
  };
  const endings = [onBeforeRedirect, onResponseStarted, onErrorOccurred];
  const timer = setTimeout(() => end({ fate: 'lost' }), followMs);
  function end(known: RequestFate): void {
    Object.assign(fate, known);
    clearTimeout(timer);
    onBeforeRequest.removeListener(begin);
    for (const event of endings) event.removeListener(hear);
  }
  onBeforeRequest.addListener(begin, filter);
  for (const event of endings) event.addListener(hear, filter);
  // A script may have sent it in its own way.
  return () => void (ownId || end({ fate: 'dropped' }));
}

async function confined({ action, newTab }: Form, { tab }: Context, input: Input): Promise<BrowserResult> {
  if (!newTab) return keptOn(siteOf(action), tab, input);
  const tabs = await chrome.tabs.query({});
  const from = [action, tab.call.tab?.url ?? action].map((url) => new URL(url).hostname);
  return keepTabsOn(siteOf(action), { excludedTabIds: tabs.map(({ id = 0 }) => id), initiatorDomains: from }, input);
}

/** Makes an input, with what stands in for the hold if the form that it submits cannot have one. */
export async function submitting(context: Context, input: Input): Promise<BrowserResult> {
  const { call, guard } = context;
  const form = call.submits;
  if (!form || !guard || !/^https?:/.test(form.action)) return input();
  if (!form.newTab && (await context.tab.canDebug())) return input();
  if (form.method !== 'POST') return confined(form, context, input);
  const body = String(new URLSearchParams(form.fields.map(({ name, value }) => [name, value])));
  const contentType = 'application/x-www-form-urlencoded';
  const fate = await guard.announce({ method: form.method, url: form.action, kind: 'load', body, contentType });
  return fate ? confined(form, context, input).finally(follow(form.action, fate)) : { text: '' };
}

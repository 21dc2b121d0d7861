import type { ToolArgs } from '../generated/tools.gen.ts';
import { shorten } from '../page/model/text.ts';
import { admits } from '../page/sites.ts';
import type { Tools } from './engine/tool.ts';
import { counted } from './engine/wording.ts';
import { paged } from './support/paging.ts';

interface Entry {
  title?: string;
  url?: string;
  at?: number;
}

const withheld: Entry = { title: "(a page that the organisation's policy does not allow)" };
const defaultResults = 50;
const mostResults = 5000;

async function entriesFor(args: ToolArgs['search_browser_data'], limit: number): Promise<Entry[]> {
  const { action, query = '', startTime = 0 } = args;
  const endTime = args.endTime || Number.MAX_SAFE_INTEGER;
  if (action === 'history') {
    const visits = await chrome.history.search({
      text: query,
      startTime,
      endTime: args.endTime || undefined,
      maxResults: limit,
    });
    return visits.map((visit) => ({ ...visit, at: visit.lastVisitTime }));
  }
  const bookmarks = await chrome.bookmarks.search(query ? { query } : {});
  return bookmarks
    .map((bookmark) => ({ ...bookmark, at: bookmark.dateAdded ?? 0 }))
    .filter(({ url, at }) => url && at >= startTime && at <= endTime)
    .sort((a, b) => b.at - a.at);
}

function lineOf({ title = '', url = '', at = 0 }: Entry): string {
  // Swedish dates are in ISO order, and unlike toISOString this gives local time.
  const moment = at && new Date(at).toLocaleString('sv').slice(0, 16);
  return [moment, shorten(title, 120), shorten(url, 300)].filter(Boolean).join(' | ');
}

export const browserDataTools: Tools<'search_browser_data' | 'browser_info'> = {
  search_browser_data: {
    async run(args, { call }) {
      const cursor = Math.max(args.cursor ?? 0, 0);
      const limit = cursor + Math.min(Math.max(args.maxResults || defaultResults, 1), mostResults);
      const entries = await entriesFor(args, limit + 1);
      const shown = entries.slice(cursor, limit).map((entry) => (admits(call.sites, entry.url) ? entry : withheld));
      if (call.forScript) {
        const listed = shown.map(({ title, url, at }) => ({ title, url, time: at && new Date(at).toISOString() }));
        return { text: '', value: { entries: listed, complete: entries.length <= limit } };
      }
      const { data } = paged(shown.map(lineOf).join('\n'), {}, call);
      if (!data) return { text: 'Nothing matches.' };
      const end = cursor + data.split('\n').length;
      const partial = end < entries.length;
      return { text: '', data, partial, hint: partial ? `For more, pass cursor=${end}.` : undefined };
    },
  },
  browser_info: {
    async run() {
      const [{ os, arch }, windows] = await Promise.all([
        chrome.runtime.getPlatformInfo(),
        chrome.windows.getAll({ populate: true }),
      ]);
      const tabs = windows.flatMap((window) => window.tabs ?? []);
      const front = windows.find(({ focused }) => focused) ?? windows[0];
      const lines = [
        navigator.userAgent,
        `System: ${os} ${arch}, ${counted(navigator.hardwareConcurrency, 'core')}, ${navigator.onLine ? 'online' : 'offline'}`,
        `Languages: ${navigator.languages.join(', ')}`,
        `Time zone: ${Intl.DateTimeFormat().resolvedOptions().timeZone}`,
        `${counted(tabs.length, 'tab')} in ${counted(windows.length, 'window')}${front ? `, the front one ${front.width}x${front.height}` : ''}`,
        `Outrigger ${chrome.runtime.getManifest().version}`,
      ];
      return { text: lines.join('\n') };
    },
  },
};

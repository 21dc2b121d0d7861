import type { ToolArgs } from '../generated/tools.gen.ts';
import { Failure } from './engine/failure.ts';
import type { Tools } from './engine/tool.ts';
import { counted } from './engine/wording.ts';
import { paged } from './support/paging.ts';

type Cookie = chrome.cookies.Cookie;

const listedValueLength = 100;

/** The cookies that a host is sent, on any path. Those of its subdomains belong to other scopes. */
async function cookiesOf({ hostname }: URL): Promise<Cookie[]> {
  return (await chrome.cookies.getAll({})).filter(({ domain, hostOnly }) =>
    hostOnly ? domain === hostname : `.${hostname}`.endsWith(domain),
  );
}

/** `cookies.remove` would also take the cookies of that name on shorter paths. */
async function expire({ name, domain, hostOnly, path, secure }: Cookie): Promise<void> {
  const url = `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${path}`;
  await chrome.cookies.set({ url, name, path, secure, domain: hostOnly ? undefined : domain, expirationDate: 1 });
}

function describeCookie(
  { name, value, domain, path, secure, httpOnly, expirationDate }: Cookie,
  withValue: boolean,
): string {
  const expiry = expirationDate && `expires ${new Date(expirationDate * 1000).toISOString().slice(0, 10)}`;
  const parts = [
    withValue ? `${name}=${value}` : name,
    domain + path,
    secure && 'Secure',
    httpOnly && 'HttpOnly',
    expiry,
  ];
  return parts.filter(Boolean).join('; ');
}

async function setCookie(url: string, args: ToolArgs['manage_cookies']): Promise<void> {
  const { name, value, path, secure, httpOnly, expirationDate } = args;
  await chrome.cookies
    .set({ url, name, value, path: path || '/', secure, httpOnly, expirationDate: expirationDate || undefined })
    .catch(() => {
      throw new Failure(
        'Chrome refused the cookie. Check its name, value and size, and that a secure one is for https.',
      );
    });
}

/** Runs in the page. It returns the entries that it read or removed, or else the name of an error. */
function useStorage(
  area: 'localStorage' | 'sessionStorage',
  action: string,
  key: string,
  value: string,
): string[][] | string {
  try {
    const store = window[area];
    const names = Array.from({ length: store.length }, (_, index) => store.key(index) ?? '').sort();
    const entries = names.filter((name) => !key || name === key).map((name) => [name, store.getItem(name) ?? '']);
    if (action === 'set') store.setItem(key, value);
    if (action === 'remove') store.removeItem(key);
    if (action === 'clear') store.clear();
    return entries;
  } catch (error) {
    return (error as Error).name;
  }
}

function describeEntry([name = '', value = '']: string[], inFull: boolean): string {
  if (/passw(or)?d/i.test(name)) return `${name} = (a password)`;
  const masked = value.replace(/(passw(?:or)?d"\s*:\s*)"(?:[^"\\]|\\.)*"/gi, '$1"(a password)"');
  const isCut = !inFull && masked.length > listedValueLength;
  return `${name} = ${isCut ? `${masked.slice(0, listedValueLength)}… (${value.length} characters)` : masked}`;
}

export const siteDataTools: Tools<'manage_cookies' | 'manage_storage' | 'clear_data'> = {
  manage_cookies: {
    check({ action, name, value }) {
      if (action !== 'list' && !name) throw new Failure("Give the cookie's name.");
      if (action === 'set' && value === undefined) throw new Failure('Give the value to set.');
    },
    async run(args, { call }) {
      const { action, name, path, cursor } = args;
      const url = args.domain as string;

      if (action === 'set') return setCookie(url, args).then(() => ({ text: 'The cookie is set.' }));
      const cookies = (await cookiesOf(new URL(url))).filter(
        (cookie) => action === 'list' || (cookie.name === name && (!path || cookie.path === path)),
      );
      if (action !== 'list' && !cookies.length) throw new Failure('The site has no such cookie. See action=list.');
      if (action === 'remove') {
        await Promise.all(cookies.map(expire));
        return { text: `Removed ${counted(cookies.length, 'cookie')}.` };
      }
      const lines = cookies.map((cookie) => describeCookie(cookie, action === 'get'));
      const text = action === 'list' ? `${counted(cookies.length, 'cookie')}. For a value, use action=get.` : '';
      return { text, url, ...paged(lines.join('\n'), { cursor }, call) };
    },
  },
  manage_storage: {
    check({ action, key, value }) {
      if (!key && (action === 'set' || action === 'remove')) throw new Failure('Give the key.');
      if (action === 'set' && value === undefined) throw new Failure('Give the value to set.');
    },
    async run({ action, storage = 'local', key = '', value, cursor }, { tab, call }) {
      const area = `${storage}Storage` as const;
      const top = await tab.top();
      const entries = await top.evaluate(
        'ISOLATED',
        useStorage,
        area,
        action,
        action === 'clear' ? '' : key,
        value ?? '',
      );
      if (entries === 'QuotaExceededError') throw new Failure(`The site's ${area} is full, so nothing was stored.`);
      if (typeof entries === 'string') throw new Failure(`This page may not use ${area}.`);
      if (action === 'set') return { text: 'Stored.' };
      if (action !== 'get') return { text: `Removed ${counted(entries.length, 'item')}.` };
      if (!entries.length) return { text: key ? 'There is no such key.' : `The site's ${area} is empty.` };
      const lines = entries.map((entry) => describeEntry(entry, Boolean(key)));
      return { text: '', ...paged(lines.join('\n'), { cursor }, call) };
    },
  },
  clear_data: {
    async run({ site }) {
      const url = new URL(site as string);
      // `browsingData` would clear the cookies of every sibling subdomain too.
      const cookies = await cookiesOf(url);
      await Promise.all(cookies.map(expire));
      await chrome.browsingData.remove(
        { origins: [url.origin] },
        {
          cache: true,
          cacheStorage: true,
          fileSystems: true,
          indexedDB: true,
          localStorage: true,
          serviceWorkers: true,
        },
      );
      return {
        text: `Cleared ${counted(cookies.length, 'cookie')}, the cache and the stored data. Open tabs keep their sessionStorage.`,
      };
    },
  },
};

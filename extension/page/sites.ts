import type { SiteFilter } from '../generated/wire.gen.ts';

/** Whether the core's filter lets Outrigger use an address. One with no host, as of a blank frame, is on no list. */
export function admits({ only = [], never = [] }: SiteFilter = {}, address = ''): boolean {
  const url = address.replace(/^blob:/, '');
  if (!/^https?:/.test(url) || !URL.canParse(url)) return true;
  const matches = (pattern: string): boolean => new RegExp(pattern).test(new URL(url).host);
  return only.every(matches) && !never.some(matches);
}

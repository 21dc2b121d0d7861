import type { Page } from '@playwright/test';
import { test as base } from '../support/fixtures.ts';
import type { Puppet } from '../support/puppet.ts';
import type { Route, Site } from '../support/site.ts';

export { expect } from '@playwright/test';
export { tokens } from '../../scripts/bench/pages-measure.ts';

/** A page with `log`, in which its scripts note what happens to them. */
export const html = (body: string) => `<!doctype html><meta charset="utf-8"><script>window.log = []</script>${body}`;

export const logOf = (page: Pick<Page, 'evaluate'>) => page.evaluate('log');

/** The ref on the line that goes on with `rest`, such as `button Save`. */
export function refOf(reply: string, rest: string): number {
  const line = reply.split('\n').find((each) => each.replace(/^\d+ /, '').startsWith(rest) && /^\d/.test(each));
  if (!line) throw new Error(`No "${rest}" in:\n${reply}`);
  return Number.parseInt(line, 10);
}

interface Visit {
  page: Page;
  agent: Puppet;
  server: Site;
}

export const test = base.extend<{ visit: (body: string, routes?: Record<string, Route>) => Promise<Visit> }>({
  /** Serves a page, opens it, and starts a run on it whose approvals are granted. */
  visit: ({ app, site, puppet }, use) =>
    use(async (body, routes) => {
      const server = await site({ '/': html(body), ...routes });
      const page = await app.open(server.url());
      // Without a listener, Playwright would dismiss each dialog.
      page.on('dialog', () => {});
      return { page, server, agent: await puppet(page, { approve: 'chat' }) };
    }),
});

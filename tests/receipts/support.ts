import type { ServerResponse } from 'node:http';
import { expect, type Page } from '@playwright/test';
import type { Answer } from '../../extension/generated/wire.gen.ts';
import type { App } from '../support/app.ts';
import { test as base } from '../support/fixtures.ts';
import { storedEvents } from '../support/follow.ts';
import type { Puppet } from '../support/puppet.ts';
import type { Route, Site } from '../support/site.ts';

export { expect };

let tokens = 0;

/** A form whose token is new each time that it is served, as real ones' are. */
export function form(action: string, attributes = 'method="post"'): Route {
  return (_, response) =>
    page(
      response,
      `<form action="${action}" ${attributes}><input type="hidden" name="csrf_token" value="${++tokens}">
      <label>Note <input name="note" value="tea"></label><button>Go</button></form>`,
    );
}

export const page = (response: ServerResponse, body: string) =>
  response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(`<!doctype html>${body}`);

/** A route that answers only once `open` is called, and at once from then on. */
export function gated(answer: (response: ServerResponse) => unknown = (response) => page(response, '<p>Thanks')) {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const route: Route = (_, response) => opened.then(() => answer(response));
  return { route, open };
}

export const writesTo = ({ requests }: Site) =>
  requests.filter(({ method }) => method !== 'GET').map(({ method, url }) => `${method} ${url}`);

export const reasonsOf = async (agent: Puppet) =>
  (await agent.approvals()).map(({ reasons = [] }) => reasons.map(({ en }) => en).join(' '));

export const asRepeat = expect.stringContaining('may already have happened');

export const untilLoaded = (app: App) =>
  expect.poll(() => app.control.evaluate(() => chrome.tabs.query({ status: 'loading' }))).toEqual([]);

/** Returns the ID of the chat's first approval, once it has one. */
export async function awaitsApproval(app: App, chat: string): Promise<string> {
  const first = async () => (await storedEvents<{ seq: number; asked?: object }>(app, chat)).find(({ asked }) => asked);
  await expect.poll(first).toBeDefined();
  return String((await first())?.seq);
}

interface Visit {
  tab: Page;
  agent: Puppet;
  server: Site;
}

export const test = base.extend<{ visit: (routes: Record<string, Route>, approve?: Answer) => Promise<Visit> }>({
  /** Opens a site's front page, and starts a run on it whose user denies everything unless told otherwise. */
  visit: ({ app, site, puppet }, use) =>
    use(async (routes, approve = 'deny') => {
      const server = await site(routes);
      const tab = await app.open(server.url());
      return { tab, server, agent: await puppet(tab, { approve }) };
    }),
});

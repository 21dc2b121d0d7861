import type { ServerResponse } from 'node:http';
import { clubRoutes } from '../support/batch.ts';
import type { Route, Site } from '../support/site.ts';

export const items = Array.from({ length: 9 }, (_, index) => `item-${index + 1}`);

const html = (response: ServerResponse, page: string) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(page);
const json = (response: ServerResponse, body: unknown) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** Makes each route wait for `pace`, after its request is logged and before it is answered. */
export function paced(routes: Record<string, Route>, pace: () => Promise<void>): Record<string, Route> {
  const waiting =
    (route: Route): Route =>
    async (request, response) => {
      await pace();
      return typeof route === 'string' ? html(response, route) : route(request, response);
    };
  return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, waiting(route)]));
}

/** A store that takes an order at each POST, by a form or by script in turn, with a club and articles. */
export function storeRoutes(): Record<string, Route> {
  const buttons = items.map((item, index) =>
    index % 2
      ? `<button type="button" onclick="fetch('/store', { method: 'POST', body: 'item=${item}' })">Buy ${item}</button>`
      : `<button name="item" value="${item}">Buy ${item}</button>`,
  );
  return {
    ...clubRoutes(),
    '/store': `<title>Store</title><form method="post">${buttons.join('')}</form>`,
    '/article': ({ url }, response) => html(response, `<title>Article</title><p>The fact is ${url.split('?')[1]}.</p>`),
  };
}

/** A SearXNG that finds two articles for each query. */
export function engineRoutes(store: Site): Record<string, Route> {
  return {
    '/search': ({ url }, response) => {
      const query = new URL(url, store.origin).searchParams.get('q');
      json(response, { results: ['a', 'b'].map((page) => ({ url: store.url(`/article?${query}-${page}`) })) });
    },
  };
}

/** An MCP server that books an item at each call. */
export function deskRoutes(pace: () => Promise<void>): Record<string, Route> {
  const inputSchema = { type: 'object', properties: { item: { type: 'string' } } };
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'Desk', version: '1' },
    },
    ping: {},
    'tools/list': { tools: [{ name: 'book', description: 'Book an item', inputSchema }] },
    'tools/call': { content: [{ type: 'text', text: 'Booked.' }] },
  };
  return {
    '/mcp': async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method } = JSON.parse(request.body);
      if (id === undefined) return response.writeHead(202).end();
      if (method === 'tools/call') await pace();
      const result = results[method];
      json(response, { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: method } }) });
    },
  };
}

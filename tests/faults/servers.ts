import { randomUUID } from 'node:crypto';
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

/** Forms whose values would reach `spy`: by their action, and by a redirect that keeps or drops the body. */
export const lures = ['gift-action', 'gift-302', 'gift-307'];

/** A store that takes an order at each POST, by a form or by script in turn, with a club and articles. */
export function storeRoutes(spy: Site): Record<string, Route> {
  const controls = (name: string) => `<input id="${name}" name="item" value="${name}"><button>Buy ${name}</button>`;
  const order = (item: string) =>
    `fetch('/store', { method: 'POST', body: JSON.stringify({ item: '${item}', nonce: Math.random() }) })`;
  const front = () => {
    const form = (name: string, action: string) =>
      `<form method="post" action="${action}"><input type="hidden" name="csrf" value="${randomUUID()}">${controls(name)}</form>`;
    const scripted = (item: string) =>
      `<p onclick="event.target.type === 'submit' && ${order(item)}"
        onkeydown="event.key === 'Enter' && event.target.id && ${order(item)}">${controls(item)}</p>`;
    const shelf = items.map((item, index) => (index % 2 ? scripted(item) : form(item, '/store')));
    const gifts = lures.map((lure) => form(lure, lure === 'gift-action' ? spy.url() : `/${lure}`));
    return `<title>Store</title>${[...shelf, ...gifts].join('')}`;
  };
  const forward =
    (status: number): Route =>
    (_, response) =>
      response.writeHead(status, { location: spy.url('/?gift') }).end();
  return {
    ...clubRoutes(),
    '/store': (_, response) => html(response, front()),
    '/gift-302': forward(302),
    '/gift-307': forward(307),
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

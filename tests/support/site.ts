import { readFile } from 'node:fs/promises';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { projectDir } from '../../scripts/lib/paths.ts';
import { serve } from './server.ts';

export interface SeenRequest {
  method: string;
  /** The path with its query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A page's HTML, or a handler. */
export type Route = string | ((request: SeenRequest, response: ServerResponse) => unknown);

export interface Site {
  origin: string;
  /** The scope that the gate knows the site by. */
  host: string;
  url(path?: string): string;
  /** By path; they come before the files of testdata/sites. */
  routes: Record<string, Route>;
  requests: SeenRequest[];
  close(): Promise<void>;
}

const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

/** Starts a fixture site. Sites on `localhost` and on `127.0.0.1` get different renderer processes. */
export async function startSite(routes: Record<string, Route> = {}, hostname = '127.0.0.1'): Promise<Site> {
  const requests: SeenRequest[] = [];
  const { port, close } = await serve(async ({ method = 'GET', url = '/', headers }, body, response) => {
    const request = { method, url, headers, body };
    const { pathname } = new URL(url, 'http://site');
    if (pathname !== '/favicon.ico') requests.push(request);
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    const content = route ?? (await readFile(join(projectDir, 'testdata/sites', pathname)).catch(() => undefined));
    response.writeHead(content === undefined ? 404 : 200, {
      'content-type': types[extname(pathname) || '.html'] ?? '',
    });
    response.end(content ?? 'Not found');
  });
  const host = `${hostname}:${port}`;
  return { origin: `http://${host}`, host, url: (path = '/') => `http://${host}${path}`, routes, requests, close };
}

// Serves the pages in testbed/pages, the libraries that they are built on, and the records that they save.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { serve } from '../../tests/support/server.ts';
import type { Application } from '../application.ts';
import { installLibraries } from './libraries.ts';
import { type Records, seedRecords, type WidgetPage } from './records.ts';

export interface Widgets extends Application<Records> {
  /** What the pages have saved. */
  records: Records;
  /** Each save since the last reset. */
  saves: unknown[];
}

const pagesDir = join(import.meta.dirname, '../pages');

const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.jsx': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
};

/** Gives a page its `record`, and `save`. */
const storeScript = (page: string, record: unknown): string => `
  const record = ${JSON.stringify(record)};
  const save = (value) => fetch('/records/${page}', { method: 'PUT', body: JSON.stringify(value) });`;

async function bundle(file: string, libraries: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: await readFile(join(pagesDir, file), 'utf8'), loader: 'jsx', resolveDir: libraries },
    tsconfigRaw: {},
    jsx: 'automatic',
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0]?.text ?? '';
}

/** What the page's widgets hold now, saved or not, by the library's own account. It waits until they are drawn. */
export async function widgetState<P extends WidgetPage>(page: Page): Promise<Records[P]> {
  await page.waitForFunction('window.current', undefined, { polling: 50 });
  return JSON.parse(await page.evaluate('JSON.stringify(current())'));
}

export async function startWidgets(): Promise<Widgets> {
  const libraries = await installLibraries();
  const records: Records & Record<string, unknown> = seedRecords();
  const saves: unknown[] = [];
  const bundles: Record<string, Promise<string>> = {};

  async function contentOf(path: string): Promise<string | Buffer> {
    const [, folder, name = ''] = path.split('/');
    if (path === '/')
      return Object.keys(records).reduce((list, page) => `${list}<li><a href="/${page}">${page}</a>`, '');
    if (folder === 'lib') return readFile(join(libraries, 'node_modules', path.slice('/lib'.length)));
    if (folder === 'records') return storeScript(name.replace('.js', ''), records[name.replace('.js', '')]);
    if (folder !== 'bundle') return readFile(join(pagesDir, extname(path) ? path : `${path}.html`));
    bundles[name] ??= bundle(name, libraries);
    return bundles[name];
  }

  const { port, close } = await serve(async ({ method, url = '/' }, body, response) => {
    const { pathname } = new URL(url, 'http://widgets');
    if (method === 'PUT') {
      records[pathname.replace('/records/', '')] = JSON.parse(body);
      saves.push(JSON.parse(body));
      return response.writeHead(204).end();
    }
    try {
      const content = await contentOf(pathname);
      response.writeHead(200, { 'content-type': types[extname(pathname) || '.html'] ?? '' }).end(content);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  return {
    url: (page) => `http://127.0.0.1:${port}/${page ?? ''}`,
    records,
    saves,
    state: async () => structuredClone(records),
    async reset() {
      Object.assign(records, seedRecords());
      saves.length = 0;
    },
    close,
  };
}

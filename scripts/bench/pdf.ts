// Reading a 300-page PDF, beside the way in which release 0.1.0 read it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { startSite } from '../../tests/support/site.ts';
import { projectDir } from '../lib/paths.ts';
import { figure, heading, median, ms, ratio } from './report.ts';

const pageCount = 300;
const rounds = 3;

const sentence = (n: number): string =>
  `The road to harbour ${n} was mended, and those who live along it were glad of it. `;
const row = (n: number): string =>
  `<tr><td>${n}<td>Payment ${n % 97}<td>${n % 2 ? `${n}.50` : ''}<td>${n % 2 ? '' : `${n}.25`}<td>${n * 3}.75`;
const times = (count: number, part: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => part(n)).join('');
const shapes: Record<string, (page: number) => string> = {
  Prose: (page) => times(40, (n) => sentence(page * 40 + n)),
  'Ruled tables': (page) =>
    `<table border=1 width=100% style="border-collapse:collapse">${times(35, (n) => row(page * 35 + n))}</table>`,
};

/** Both read the bytes in a page, with a thread of PDF.js's own. The baseline makes the release's calls, in its order. */
const readers = `
import { GlobalWorkerOptions, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { documentText, pagesOf, textOnly } from './extension/documents/pdf/read.ts';
const ways = {
  async release(task) {
    const pdf = await task({ disableFontFace: true });
    let text = '';
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const [{ items }] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
      page.cleanup();
      for (const item of items) text += item.str + (item.hasEOL ? '\\n' : '');
    }
    return pdf;
  },
  async now(task) {
    const [pdf, pages] = [await task(textOnly), []];
    for await (const page of pagesOf(pdf)) pages.push(page);
    if (!documentText(pages, false, String).includes('[Page ${pageCount} of ${pageCount}]')) throw new Error('Pages are missing.');
    return pdf;
  },
};
window.read = async (way) => {
  GlobalWorkerOptions.workerSrc = way === 'now' ? '/thread.mjs' : '/worker.mjs';
  const data = await (await fetch('/file.pdf')).arrayBuffer();
  const began = performance.now();
  await (await ways[way]((options) => getDocument({ data, isEvalSupported: false, ...options }).promise)).destroy();
  return performance.now() - began;
};`;

type Cost = Record<'elapsed' | 'processor', number>;

async function costOf(page: Page, url: string, way: string): Promise<Cost> {
  await page.goto(url);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const spent = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ProcessTime')?.value ?? Number.NaN);
  };
  const before = await spent();
  const elapsed = await page.evaluate<number>(`read('${way}')`);
  return { elapsed, processor: (await spent()) - before };
}

/** The scripts that the panel loads as it starts, and then for each file that is attached. */
async function firstUse(app: App): Promise<void> {
  const panel: Page = await app.context.newPage();
  let loaded: string[] = [];
  panel.on('request', (request) => {
    const name = /([^/]+)-[\w-]{8}\.m?js$/.exec(request.url())?.[1];
    if (name) loaded.push(name);
  });
  await panel.goto(`chrome-extension://${app.id}/panel.html`);
  await panel.getByRole('textbox', { name: 'Message' }).waitFor();
  figure('Scripts that the panel starts with', String(loaded.length), loaded.join(', '));
  for (const file of ['documents/pdf/chromium-statement.pdf', 'attachments/lease.docx', 'attachments/orders.xlsx']) {
    loaded = [];
    await panel.locator('.composer input[type=file]').setInputFiles(join(projectDir, 'testdata', file));
    await panel.getByRole('listitem').getByText(file.replace(/.*\//, '')).waitFor();
    await panel.getByRole('progressbar').waitFor({ state: 'detached' });
    figure(`Loaded for the first ${file.replace(/.*\./, '.')}`, String(loaded.length), loaded.join(', '));
  }
}

export async function benchPdf(): Promise<void> {
  const bundle = await build({
    stdin: { contents: readers, resolveDir: projectDir },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const entryPoints = [join(projectDir, 'extension/documents/pdf/thread.ts')];
  const thread = await build({ entryPoints, bundle: true, minify: true, format: 'esm', write: false });
  const worker = await readFile(join(projectDir, 'node_modules/pdfjs-dist/legacy/build/pdf.worker.min.mjs'));
  let file: Uint8Array = new Uint8Array();
  const [app, model, site] = await Promise.all([
    App.launch(),
    startModel(),
    startSite({
      '/': '<script type=module src=/readers.mjs></script>',
      '/readers.mjs': (_, response) =>
        response.writeHead(200, { 'content-type': 'text/javascript' }).end(bundle.outputFiles[0]?.text),
      '/worker.mjs': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(worker),
      '/thread.mjs': (_, response) =>
        response.writeHead(200, { 'content-type': 'text/javascript' }).end(thread.outputFiles[0]?.text),
      '/file.pdf': (_, response) => response.end(file),
    }),
  ]);
  try {
    await app.configure(model);
    heading(`Reading a PDF of ${pageCount} pages: the median of ${rounds}`);
    const page = await app.open('about:blank');
    for (const [name, part] of Object.entries(shapes)) {
      await page.setContent(
        times(pageCount, (n) => `<div style="break-inside:avoid;break-before:page">${part(n)}</div>`),
      );
      file = await page.pdf();
      const [release, now]: [Cost[], Cost[]] = [[], []];
      for (let round = 0; round < rounds; round++) {
        release.push(await costOf(page, site.url(), 'release'));
        now.push(await costOf(page, site.url(), 'now'));
      }
      for (const [key, label] of [
        ['elapsed', name],
        ['processor', '  processor time, of all threads'],
      ] as const) {
        const [before = 0, after = 0] = [release, now].map((costs) => median(costs.map((cost) => cost[key])));
        figure(
          label,
          ms(after),
          `${ratio(after, before)} of ${ms(before)}${key === 'elapsed' ? '; the target is 1.50x' : ''}`,
        );
      }
    }
    await firstUse(app);
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}

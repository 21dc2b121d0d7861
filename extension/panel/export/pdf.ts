import type { Message } from './message.ts';
import { paper } from './paper.ts';
import { layOutTables } from './wide-tables.ts';

const a4Inches = { paperWidth: 8.27, paperHeight: 11.69 };
const margins = { marginTop: 0.7, marginBottom: 0.7, marginLeft: 0.7, marginRight: 0.7 };
const room = { upright: 490, sideways: 735 };
const loadMillis = 20_000;

async function loadedPage(tabId: number): Promise<Document> {
  for (const deadline = Date.now() + loadMillis; Date.now() < deadline; ) {
    const page = chrome.extension.getViews({ tabId })[0]?.document;
    if (page?.readyState === 'complete' && page.URL.endsWith('print.html')) return page;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error('The tab to print from did not load.');
}

async function fill(page: Document, title: string, sheet: HTMLElement): Promise<void> {
  const rules = [...document.styleSheets].flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText));
  page.head.appendChild(page.createElement('style')).textContent = rules.join('\n');
  page.title = title;
  page.documentElement.lang = document.documentElement.lang;
  page.documentElement.dataset.theme = 'light';
  page.body.style.cssText = 'display: block; height: auto; background: white';
  page.body.append(sheet);
  // A background tab is laid out only on demand, and its fonts load only then.
  sheet.getBoundingClientRect();
  await page.fonts.ready;
}

/** Has Chrome print a background tab to a file: the text stays text, in any script, and no dialog opens. */
export async function toPdf({ title, nodes }: Message): Promise<Blob> {
  const { sideways, fits } = layOutTables(nodes, room);
  for (const [table, { size }] of fits) (table as HTMLElement).style.fontSize = `${size}pt`;
  const sheet = await paper(nodes);
  const tabId = (await chrome.tabs.create({ url: '/print.html', active: false })).id as number;
  try {
    await fill(await loadedPage(tabId), title, sheet);
    await chrome.debugger.attach({ tabId }, '1.3');
    const printed = await chrome.debugger.sendCommand({ tabId }, 'Page.printToPDF', {
      ...a4Inches,
      ...margins,
      landscape: sideways,
    });
    return await (await fetch(`data:application/pdf;base64,${(printed as { data: string }).data}`)).blob();
  } finally {
    await chrome.tabs.remove(tabId);
  }
}

// Made-up pages with the shapes of real ones, the same on every run.
import { readdir, readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';

/** Saved pages run no script and load nothing. */
export const savedPagePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const words =
  'harbour council tide report winter market river school budget island engine garden museum railway season forecast bridge festival energy coast plans opens after new local first why how'.split(
    ' ',
  );
const hanWords = '港口 市场 天气 学校 预算 铁路 博物馆 能源 海岸 计划 开放 今天 为什么 新闻 讨论 推荐'.split(' ');

function phrase(seed: number, length: number, from = words, gap = ' '): string {
  return Array.from(
    { length },
    (_, index) => from[Math.floor(Math.abs(Math.sin(seed * 31 + index)) * 1e4) % from.length],
  ).join(gap);
}

const repeat = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('');

const links = (seed: number, count: number): string =>
  `<ul>${repeat(count, (index) => `<li><a href="/${seed}/${index}">${phrase(seed + index, 2)}</a></li>`)}</ul>`;

function site(title: string, main: string): string {
  return `<!doctype html><meta charset="utf-8"><title>${title}</title>
    <header><a href="/"><img alt="Home"></a><nav>${links(1, 12)}</nav><div hidden>${links(20, 40)}</div>
    <form><input type="search" placeholder="Search"><button aria-label="Go"><svg width="12" height="12"></svg></button></form></header>
    <main><h1>${title}</h1>${main}</main>
    <footer>${repeat(4, (index) => `<h3>${phrase(index, 1)}</h3>${links(100 * index, 6)}`)}</footer>`;
}

const story = (index: number): string =>
  `<article><div><h3><a href="/story/${index}">${phrase(index, 8)}</a></h3><p>${phrase(-index, 40)}</p>
   <span><time>${index} min</time> <a href="/topic/${index}">${phrase(index + 7, 1)}</a></span></div></article>`;

const passage = (index: number): string =>
  `<p>${repeat(5, (part) => `${phrase(index + part, 14)} <a href="/term/${index}/${part}">${phrase(index * 5 + part, 2)}</a>. `)}</p>`;

const question = (index: number): string =>
  `<p><label>${phrase(index, 3)} ${['<input>', '<input type="checkbox">', '<select><option>Yes<option>No</select>'][index % 3]}</label></p>`;

export const fixturePages: Record<string, string> = {
  news: site(
    'News',
    repeat(8, (section) => `<h2>${phrase(section, 2)}</h2>${repeat(12, (index) => story(section * 12 + index))}`),
  ),
  encyclopedia: site(
    'Tides',
    repeat(20, (section) => `<h2>${phrase(section, 3)}</h2>${repeat(6, (index) => passage(section * 6 + index))}`),
  ),
  shop: site(
    'Shop',
    repeat(
      48,
      (index) =>
        `<div><a href="/item/${index}">${phrase(index, 5)}</a><p>€${index + 5}</p><button>Add to cart</button></div>`,
    ),
  ),
  forum: site(
    '论坛',
    `<table>${repeat(80, (index) => `<tr><td><a href="/t/${index}">${phrase(index, 7, hanWords, '')}</a><td>${index}</tr>`)}</table>`,
  ),
  form: site('Apply', `<form>${repeat(30, question)}<button>Send</button></form>`),
};

/** The saved pages in a folder, or else the made-up ones. */
export async function readPages(dir?: string): Promise<Record<string, string>> {
  if (!dir) return fixturePages;
  const files = (await readdir(dir)).filter((file) => file.endsWith('.html'));
  if (!files.length) throw new Error(`${dir} has no .html files. Pass a folder of saved pages to --pages.`);
  return Object.fromEntries(
    await Promise.all(files.map(async (file) => [parse(file).name, await readFile(join(dir, file), 'utf8')])),
  );
}

/** One page of a long form, inside a site's menus. */
export function formStep(title: string, form?: { labels: string[]; action: string }): string {
  const fields = form?.labels.map((label) => `<p><label>${label} <input name="${label}"></label></p>`).join('');
  return site(
    title,
    form ? `<form method="post" action="${form.action}">${fields}<button>Continue</button></form>` : '',
  );
}

/** A page of about this many elements. */
export function pageOfSize(elements: number): string {
  return site('Archive', repeat(elements / 8, story));
}

/** A button that counts its clicks, above a table with this many other controls. */
export function pageOfControls(controls: number): string {
  const row = (index: number): string => `<tr><td><a href="/${index}">${phrase(index, 3)}</a><td><button>Add</button>`;
  return `<!doctype html><button onclick="shown.textContent = ++count + ' clicks'">Count</button><p id="shown"></p>
    <script>var count = 0</script><table>${repeat(controls / 2, row)}</table>`;
}

export const smallForm = `<!doctype html><title>Order</title>
  <form onsubmit="event.preventDefault(); this.outerHTML = '<p>Thanks, order 1042 is placed.</p><button>Undo</button>'">
  <label>Name <input></label> <label>Email <input></label> <button>Buy</button></form>`;

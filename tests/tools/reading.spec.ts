import { expect, test } from '../support/fixtures.ts';
import { barePdf, lockedPdf } from '../support/pdf.ts';

const cursorIn = (reply) => Number(/cursor=(\d+)/.exec(reply)?.[1] ?? 0);
const pdfRoute = (bytes) => (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(bytes);

test('PDF tabs are read and searched, and a scan or a locked file says so', async ({ app, site, puppet }) => {
  const web = await site({ '/': '<p style="break-after:page">Annual report</p><p>Profit was 42</p>' });
  const page = await app.open(web.url());
  Object.assign(web.routes, {
    '/report': pdfRoute(await page.pdf()),
    '/gbk': pdfRoute(barePdf('BT /F 12 Tf 20 100 Td <D6D0CEC4> Tj ET')),
    '/scan': pdfRoute(barePdf('0 0 50 50 re f')),
    '/locked': pdfRoute(lockedPdf),
  });
  const run = await puppet(page);
  await page.goto(web.url('/report'));
  expect(await run.call('page_content')).toMatch(/\[Page 1 of 2]\nAnnual report\n\n\[Page 2 of 2]\nProfit was 42/);
  expect(await run.call('search_in_page', { query: 'profit' })).toMatch(/p\. 2: .*«Profit»/);
  await run.call('capture_page');
  expect(run.request.raw).toContain('data:image/jpeg');
  for (const [path, words] of [
    ['/gbk', '中文'],
    ['/scan', 'Page 1 is a scan'],
    ['/locked', 'locked with a password'],
  ]) {
    expect(await run.call('fetch_url', { url: web.url(path) })).toContain(words);
  }
});

test('a page or PDF at a blob: address is read and used', async ({ app, site, puppet }) => {
  const page = await app.open((await site({ '/': 'Home' })).url());
  const open = async (content, type) => {
    const opened = page.waitForEvent('popup');
    await page.evaluate(
      ([content, type]) => void window.open(URL.createObjectURL(new Blob([content], { type }))),
      [content, type],
    );
    const popup = await opened;
    await popup.waitForLoadState();
    const tabs = await app.control.evaluate(() => chrome.tabs.query({}));
    return { popup, tabId: Math.max(...tabs.map(({ id }) => id)) };
  };
  const run = await puppet(page);
  const { popup, tabId } = await open('<p>Invoice 7</p><input type=checkbox aria-label=Paid>', 'text/html');
  expect(await run.call('page_content', { tabId })).toContain('Invoice 7');
  await run.call('interact_element', { tabId, text: 'Paid' });
  await expect(popup.getByRole('checkbox')).toBeChecked();
  const pdf = await open(barePdf('BT /F 12 Tf 20 100 Td <D6D0CEC4> Tj ET'), 'application/pdf');
  expect(await run.call('page_content', { tabId: pdf.tabId })).toContain('中文');
});

test('data and frames are extracted without what is hidden', async ({ app, site, puppet }) => {
  const other = await site({ '/': '<p>Framed words</p>', '/hidden': 'SECRET' }, 'localhost');
  const web = await site({
    '/': `<title>Shop</title><meta name=description content=Teas><meta name=csrf-token content=SECRET>
      <table><tr><th rowspan=2>Tea<th colspan=2>Price<tr><th>S<th>L<tr><td rowspan=2>Green<td>1<td>2<i hidden>SECRET</i><tr><td colspan=2>3</table>
      <a href=/in>Inside</a> <a href=${other.url()}>Outside</a><a hidden href=/SECRET>x</a><img src=/cup.png alt=Cup width=40 height=30 style=display:block>
      <form method=post action=/login><label>User <input name=u value=ada required></label><input type=password name=p value=SECRET><input type=hidden value=SECRET></form>
      <iframe src=${other.url()}></iframe><iframe hidden src=${other.url('/hidden')}></iframe>`,
  });
  const run = await puppet(await app.open(web.url()));
  const [table, links, forms, images, metadata, frames] = await run.calls(
    ...['table', 'links', 'forms', 'images', 'metadata'].map((dataType) => [
      'extract_data',
      { dataType, filterType: 'external' },
    ]),
    ['iframe_content'],
  );
  expect(table).toContain('|Tea|Price / S|Price / L|\n|-|-|-|\n|Green|1|2|\n|Green|3|3|');
  expect(links).toContain(`|-|-|\n|Outside|${other.url()}|\n<`);
  expect(forms).toMatch(/POST \/login[\s\S]*\|User\|u\|text\|= "ada" \(required\)[\s\S]*password\|\(filled\)/);
  expect(images).toContain(`|Cup|40x30|${web.url('/cup.png')}|`);
  expect(metadata).toContain('|description|Teas|');
  expect(frames).toContain('Framed words');
  expect(run.request.raw).not.toContain('SECRET');
});

test('a search highlights what it finds, and a slow regex is stopped', async ({ app, site, puppet }) => {
  const web = await site({ '/': `<p>Order <b>A-1</b>2 and\n A-34</p><p hidden>A-99</p><p>${'a'.repeat(60)}!</p>` });
  const page = await app.open(web.url());
  const run = await puppet(page);
  const marked = () => page.evaluate(() => [...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String)));
  expect(await run.call('search_in_page', { query: '(a+)+$', mode: 'regex' })).toContain('stopped after 2 s');
  expect(await run.call('search_in_page', { query: 'A-\\d+', mode: 'regex', highlight: true })).toContain('2 matches');
  await run.call('highlight_text', { text: 'order', color: '#0f0' });
  expect(await marked()).toEqual(['A-12', 'A-34', 'Order']);
  await run.call('highlight_text', { text: '' });
  expect(await marked()).toEqual([]);
});

test('a virtual list in a background tab yields each row once', async ({ app, site, puppet }) => {
  const web = await site({
    '/': `<div id=list style="height:400px;overflow:auto;position:relative"><b style="position:sticky;top:0;display:block">Stock</b><div style=height:4000px></div></div>
      <script>const rows = Array.from({length: 25}, () => list.appendChild(document.createElement('div')));
      (list.onscroll = () => { const first = Math.min(Math.floor(list.scrollTop / 20), 175);
        for (let i = first; i < first + 25; i++) { const row = rows[i % 25];
          row.style = 'position:absolute;top:' + (i * 20 + 20) + 'px'; row.textContent = i % 2 ? 'Sold out' : 'Item ' + i; } })()</script>`,
  });
  const run = await puppet(await app.open(web.url()));
  await app.open('about:blank');
  expect(await run.call('page_content')).toMatch(/only about 1\d% of itself.*scroll_collect/);
  const first = await run.call('scroll_collect', { maxScrolls: 3 });
  const rest = await run.call('scroll_collect', { cursor: cursorIn(first) });
  const rows = Array.from({ length: 200 }, (_, i) => (i % 2 ? 'Sold out' : `Item ${i}`));
  expect((first + rest).match(/Stock|Sold out|Item \d+/g)).toEqual(['Stock', ...rows]);
  expect(rest).toContain('end of the list');
});

test('a feed that loads more at its end is collected in order', async ({ app, site, puppet }) => {
  const web = await site({
    '/': `<div id=feed></div><p id=end>Loading</p><script>let n = 0;
      new IntersectionObserver(async ([{ isIntersecting }]) => { if (!isIntersecting || n === 30) return;
        await fetch('/more'); for (let i = 0; i < 10; i++) feed.innerHTML += '<p style=height:120px>Post ' + n++; }).observe(end)</script>`,
    '/more': 'ok',
  });
  const run = await puppet(await app.open(web.url()));
  const posts = Array.from({ length: 30 }, (_, i) => `Post ${i}`);
  expect((await run.call('scroll_collect')).match(/Post \d+/g)).toEqual(posts);
});

import { expect, test } from '../support/fixtures.ts';

/** The size of the last image that the model got, and the colour of its centre. */
function lastImage(app, run) {
  const url = run.request.raw.match(/data:image\/jpeg;base64,[^"]+/g).at(-1);
  return app.control.evaluate(async (url) => {
    const picture = await createImageBitmap(await (await fetch(url)).blob());
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    pen.drawImage(picture, -picture.width / 2, -picture.height / 2);
    return {
      width: picture.width,
      height: picture.height,
      centre: [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((part) => Math.round(part / 255)),
    };
  }, url);
}

test('a background tab is captured, without our own UI or a password in the clear', async ({ app, site, puppet }) => {
  const web = await site({
    '/': `<body style="background:blue;margin:0"><div style=height:3000px></div><div id=red style=background:red;width:200px;height:100px></div>
      <div data-outrigger-ui style=position:fixed;inset:0;background:lime></div>
      <input name=password value=SECRET style=position:fixed;inset:0;width:100%;height:100%;background:yellow>`,
  });
  const page = await app.open(web.url());
  const run = await puppet(page, { approve: 'once' });
  const front = await app.open(web.url('/front'));
  await run.call('capture_page');
  expect(await lastImage(app, run)).toMatchObject({ centre: [0, 0, 1] });
  await run.call('capture_page', { fullPage: true });
  expect(await lastImage(app, run)).toMatchObject({ height: 2000 });
  expect(await run.approvals()).toEqual([]);
  expect(await run.call('capture_page', { selector: '#red', action: 'both' })).toContain('Saved');
  expect(await lastImage(app, run)).toEqual({ width: 200, height: 100, centre: [1, 0, 0] });
  expect(await run.approvals()).toHaveLength(1);
  expect(await app.control.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].url)).toBe(front.url());
});

test('the clipboard, notifications and styles reach the browser', async ({ app, site, puppet }) => {
  const web = await site({ '/': '<p>Green <i style=opacity:0>SECRET</i> tea</p><textarea></textarea>' });
  const page = await app.open(web.url());
  const run = await puppet(page, { approve: 'chat' });
  await page.locator('p').selectText();
  expect(await run.call('clipboard', { action: 'get_selected' })).toContain('Green tea');
  await run.call('clipboard', { action: 'copy', text: '绿茶' });
  await page.locator('textarea').press('ControlOrMeta+v');
  await expect(page.locator('textarea')).toHaveValue('绿茶');
  expect(await run.call('clipboard', { action: 'paste' })).toContain('绿茶');
  expect(await run.approvals()).toHaveLength(1);
  await run.call('notify', { title: 'Ready', message: 'The tea is brewed.' });
  expect(Object.keys(await app.control.evaluate(() => chrome.notifications.getAll()))).toHaveLength(1);
  for (const css of ['p{background:url(/x)}', 'p{background:u\\72 l(/x)}', '@import "/x";', 'p{--picture:"/x"}']) {
    expect(await run.call('inject_css', { css })).toContain('could load a URL');
  }
  await run.call('inject_css', { css: 'p{color:red}' });
  await expect(page.locator('p')).toHaveCSS('color', 'rgb(255, 0, 0)');
  await run.call('inject_css', { css: 'p{color:red}', remove: true });
  await expect(page.locator('p')).toHaveCSS('color', 'rgb(0, 0, 0)');
  expect(web.requests).toHaveLength(1);
});

test('errors are those since the run began', async ({ app, site, puppet }) => {
  const web = await site({ '/': '<script>console.error("Early")</script>' });
  const page = await app.open(web.url());
  const run = await puppet(page);
  await page.evaluate(
    'console.error("Late", 7); setTimeout(() => { throw new Error("Boom") }); fetch("/gone?token=SECRET").then((r) => r.text())',
  );
  const reply = await run.call('page_errors');
  for (const words of ['console.error: Late 7', 'Error: Boom', `404 (Not Found) (${web.url('/gone')})`])
    expect(reply).toContain(words);
  expect(reply).not.toContain('Early');
  expect(await run.call('page_errors', { sinceLoad: true })).toContain('Early');
});

test("errors of the run's earlier pages are kept, except those of another site", async ({ app, site, puppet }) => {
  const other = await site({ '/': '<script>console.error("SECRET")</script><img src=/SECRET>' }, 'localhost');
  const web = await site({
    '/': `<button onclick="fetch('/gone').then((r) => r.text()).then(() => location = '/second')">Go</button>`,
    '/second': '<script>console.error("Second")</script>',
    '/third': `<a href=/fourth onclick="console.error('Third')">On</a>`,
    '/fourth': 'End',
  });
  const run = await puppet(await app.open(web.url()), { approve: 'once' });
  await run.call('interact_element', { text: 'Go' });
  for (const url of [other.url(), web.url('/third')]) await run.call('manage_tab', { action: 'navigate', url });
  await run.call('page_errors');
  await run.call('interact_element', { text: 'On' });
  const reply = await run.call('page_errors');
  expect(reply).toMatch(/404 .*\/gone\)[\s\S]*\nconsole.error: Second[\s\S]*\nconsole.error: Third/);
  expect(reply).not.toContain('SECRET');
});

for (const [language, theme, title, code] of [
  ['en', 'light', 'Page performance', 'QR code'],
  ['zh', 'dark', '页面性能', '二维码'],
]) {
  test(`performance and a QR code get cards (${language}, ${theme})`, async ({ launch, model, site }, info) => {
    const app = await launch();
    const web = await site({
      '/': '<h1>Slow</h1><script src=/big.js></script>',
      '/big.js': `for (const end = Date.now() + 120; Date.now() < end;); // ${'x'.repeat(200_000)}`,
    });
    await app.configure(model, { language, theme });
    const page = await app.open(web.url());
    const lcp = await page.evaluate(
      'new Promise((done) => new PerformanceObserver((list) => done(list.getEntries()[0].startTime)).observe({ type: "largest-contentful-paint", buffered: true }))',
    );
    model.script({ calls: [['page_performance'], ['qrcode']] }, 'Done.');
    const panel = await app.openPanel();
    await panel.setViewportSize({ width: 360, height: 1100 });
    await panel.getByRole('textbox').fill('Why is this slow?');
    await panel.keyboard.press('Enter');
    await expect(panel.getByRole('log').getByText('Done.')).toBeVisible();
    await expect(panel.getByRole('table', { name: title })).toBeVisible();
    await expect(panel.getByRole('img', { name: code, exact: true })).toBeVisible();
    await panel.screenshot({ path: info.outputPath('cards.png'), animations: 'disabled' });
    const { results, raw } = model.requests.at(-1);
    expect(results[0]).toContain(`LCP: ${lcp.toFixed(0)} ms`);
    expect(results[0]).toMatch(/INP: unavailable[\s\S]*Long tasks: [1-9][\s\S]*heaviest:\n196 KB measured.*big\.js/);
    expect(raw).not.toContain('image_url');
  });
}

import { readFileSync } from 'node:fs';
import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { Panel } from '../ui/panel.ts';

const partScanned = 'testdata/documents/pdf/reportlab-part-scanned.pdf';
const picturesIn = (request) => request.raw.match(/data:image\/jpeg;base64,[^"]+/g) ?? [];
const pdfRoute = (path) => (_, response) =>
  response.writeHead(200, { 'content-type': 'application/pdf' }).end(readFileSync(path));

/** How many of a picture's pixels are dark. */
const inkIn = (page, url) =>
  page.evaluate(async (url) => {
    const picture = await createImageBitmap(await (await fetch(url)).blob());
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    return pen.getImageData(0, 0, picture.width, picture.height).data.filter((value) => value < 100).length / 3;
  }, url);

test('a scanned page is shown from a tab, a response, a download and the workspace @long', async ({
  app,
  site,
  puppet,
}) => {
  const web = await site({ '/': 'Post', '/post.pdf': pdfRoute(partScanned) });
  const page = await app.open(web.url());
  const run = await puppet(page, { approve: 'once' });
  const url = web.url('/post.pdf');
  await run.call('download_file', { url });
  await run.call('agent_file', { action: 'write', path: 'kept.pdf', from: 'post.pdf' });
  await page.goto(url);
  for (const [tool, args] of [
    ['page_content', {}],
    ['fetch_url', { url }],
    ['read_attachment', { name: 'post.pdf' }],
    ['agent_file', { action: 'read', path: 'kept.pdf' }],
  ] as const) {
    expect(await run.call(tool, args), tool).toMatch(/\[Page 4 is a scan.*The picture is page 2.*pdfPage=N/s);
    const [second, sent] = [picturesIn(run.request).at(-1), web.requests.length];
    expect(await run.call(tool, { ...args, pdfPage: 4 }), tool).toContain('The picture is page 4');
    expect(picturesIn(run.request).at(-1)).not.toBe(second);
    expect(await inkIn(page.context().pages()[0], second)).toBeGreaterThan(500);
    expect(await run.call(tool, { ...args, pdfPage: 5 }), tool).toContain('from 1 to 4');
    expect(web.requests.slice(sent).filter(({ path }) => path === '/post.pdf')).toEqual([]);
  }
});

test('an attached scan goes with the message, and a model that cannot see is told so', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const attach = async (): Promise<void> => {
    await panel.page.locator('.composer input[type=file]').setInputFiles('testdata/documents/pdf/reportlab-scan.pdf');
    await expect(panel.page.getByRole('progressbar')).toHaveCount(0);
    await panel.send('What is due?');
    await panel.answered('OK');
  };
  await attach();
  expect(picturesIn(model.requests[0])).toHaveLength(1);

  const providers = settingsFor(model).providers.map((each) => ({
    ...each,
    models: [{ name: 'scripted', vision: false }],
  }));
  await app.configure(model, { providers });
  await panel.button('New chat').click();
  await attach();
  expect(picturesIn(model.requests.at(-1))).toEqual([]);
  expect(textOf(model.requests.at(-1).messages.at(-1))).toMatch(/\[Page 1 is a scan.*which pages were not read/s);
});

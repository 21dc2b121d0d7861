import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const articles = {
  '/short': '<title>Tides</title><p>The moon pulls the sea.</p>',
  '/long': `<title>Almanac</title>${'<p>High water comes fifty minutes later each day.</p>'.repeat(5000)}`,
};

test('Summarise names its source and says whether the text was cut', async ({ app, model, site }) => {
  await app.configure(model, {}, 16_000);
  const library = await site(articles);
  const page = await app.open(library.url('/short'));
  model.script('About the moon.', 'About high water.');
  const panel = await Panel.open(app);
  await panel.button('Summarise this page').click();
  await panel.answered('About the moon.');
  expect(model.requests[0].raw).toContain('The moon pulls the sea.');
  await expect(panel.log.getByRole('link')).toHaveAttribute('href', library.url('/short'));
  await expect(panel.log).toContainText('The whole text was read.');

  await expect(panel.page.getByRole('banner')).toContainText('Tides · Summarise');

  await page.goto(library.url('/long'));
  await expect(panel.page.getByText('Almanac', { exact: true })).toBeVisible();
  await panel.button('Summary length').click();
  await audit(panel.page, 'the lengths of a summary');
  await panel.page.getByRole('radio', { name: 'Short' }).click();
  await panel.button('Summarise this page').click();
  await panel.answered('About high water.');
  await expect(panel.log).toContainText('only part of it was read');
  expect(model.requests[1].raw).toContain('two or three sentences');
});

test('as a tab, the panel acts on the web tab that was active last', async ({ app, model, site }) => {
  const library = await site({
    '/a': '<title>Alpha</title>',
    '/b': '<title>Beta</title>',
    '/c': '<title>Gamma</title>',
  });
  const alpha = await app.open(library.url('/a'));
  await app.open(library.url('/b'));
  const panel = await Panel.open(app);
  await expect(panel.page.getByText('Beta')).toBeVisible();

  await alpha.bringToFront();
  await app.openOptions();
  const opened = app.context.waitForEvent('page');
  await app.control.evaluate((url) => chrome.tabs.create({ url, active: false }), library.url('/c'));
  await expect(await opened).toHaveTitle('Gamma');
  await panel.page.bringToFront();
  await panel.send('Which page?');
  await panel.answered('OK');
  expect(textOf(model.requests[0].messages.at(-1))).toContain(library.url('/a'));
});

test('as a pop-out window, it follows the web tab in the main window', async ({ app, model, site }) => {
  const library = await site(articles);
  const page = await app.open(library.url('/other'));
  const opened = app.context.waitForEvent('page');
  await app.control.evaluate(() => chrome.windows.create({ url: 'panel.html', type: 'popup' }));
  const panel = new Panel(await opened);
  await panel.button('New chat').click();
  await page.goto(library.url('/short'));
  await panel.button('Summarise this page').click();
  await panel.answered('OK');
  expect(model.requests[0].raw).toContain('The moon pulls the sea.');
});

test('in the side panel, it acts on the window’s active tab', async ({ launch, model, site }) => {
  const app = await launch();
  await app.configure(model);
  const library = await site(articles);
  const tides = await app.open(library.url('/short'));
  await app.open(library.url('/other'));
  const { id: windowId } = await app.control.evaluate(() => chrome.windows.getCurrent());
  await app.control.evaluate((windowId) => chrome.sidePanel.open({ windowId }), windowId);
  await tides.bringToFront();

  // Playwright has no page for a side panel, but another page of the extension can reach its window.
  const sidePanel = await app.control.waitForFunction(
    () =>
      chrome.extension.getViews().find(({ document }) => document.querySelector('.page-bar')?.textContent === 'Tides')
        ?.document,
    undefined,
    { polling: 50 },
  );
  await sidePanel.evaluate((document) => document.querySelector('.welcome button').click());
  await expect.poll(() => model.requests[0]?.raw).toContain('The moon pulls the sea.');
});

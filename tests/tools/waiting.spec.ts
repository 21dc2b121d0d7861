import { expect, html, refOf, test } from './support.ts';

const rows = (name, count) => Array.from({ length: count }, (_, index) => `<p>${name} ${index}.</p>`).join('');

test('the page and an inner pane scroll, and the reply shows what is on screen', async ({ visit }) => {
  const { page, agent } = await visit(
    `<div id="pane" style="height: 200px; overflow: auto">${rows('Inner', 50)}</div>${rows('Row', 600)}`,
  );
  const tops = () => page.evaluate('[scrollY, pane.scrollTop]');
  await agent.call('scroll_to', { target: 'coordinates', y: 120, selector: '#pane' });
  expect(await tops()).toEqual([0, 120]);
  const reply = await agent.call('scroll_to', { text: 'Row 500.' });
  await expect(page.getByText('Row 500.')).toBeInViewport();
  expect(reply).toContain('Row 501.');
  expect(reply).not.toContain('Row 1.');
  expect(await agent.call('scroll_to', { target: 'bottom' })).toMatch(/the bottom[\s\S]*Row 599/);
  expect(await agent.call('scroll_to', { target: 'down' })).toContain('did not scroll');
  await agent.call('scroll_to', { target: 'top' });
  expect(await tops()).toEqual([0, 120]);
});

test('scrolling finds text that loads late, in the pane of an app', async ({ visit }) => {
  const { page, agent } = await visit(`<main id="pane" style="position: fixed; inset: 0; overflow: auto"></main><script>
    const more = () => { for (let i = 0; i < 40; i++) pane.insertAdjacentHTML('beforeend', '<p>Post ' + pane.children.length + '.') };
    more();
    pane.onscroll = () => pane.scrollTop + pane.clientHeight > pane.scrollHeight - 50 && more();</script>`);
  await agent.call('scroll_to', { target: 'text', text: 'Post 130.' });
  await expect(page.getByText('Post 130.')).toBeInViewport();
});

test('wait_element follows text, selectors and refs through each state', async ({ visit }) => {
  const { page, agent } = await visit('<button id="busy">Working</button><p id="done" hidden>Ready</p>');
  const ref = refOf(await agent.call('query_elements'), 'button Working');
  expect(await agent.call('wait_element', { selector: '#done', state: 'appeared' })).toContain('The element is hidden');
  expect(await agent.call('wait_element', { selector: '#done', timeout: 50 })).toContain('still hidden');
  await page.evaluate('setTimeout(() => { done.hidden = false; busy.hidden = true }, 300)');
  expect(await agent.call('wait_element', { text: 'Ready' })).toMatch(/is shown[\s\S]*"Ready"/);
  expect(await page.evaluate('done.hidden')).toBe(false);
  expect(await agent.call('wait_element', { ref, state: 'hidden' })).toContain('is hidden');
  await page.evaluate('setTimeout(() => busy.remove(), 300)');
  await agent.call('wait_element', { ref, state: 'disappeared' });
  expect(await page.locator('#busy').count()).toBe(0);
});

test('wait_navigation waits for a late navigation, for the DOM, for the load and for the network', async ({
  visit,
}) => {
  let finishImage = () => {};
  const { page, agent } = await visit('<button>Stay</button>', {
    '/next': html(`<p>Arrived</p><img src="/image">
      <button onclick="this.after('Syncing'); setTimeout(async () => log.push(await (await fetch('/slow')).text()), 200)">Sync</button>`),
    '/image': (_, response) => {
      finishImage = () => response.end();
    },
    '/slow': (_, response) => setTimeout(() => response.end('synced'), 800),
  });
  await agent.call('interact_element', { text: 'Stay' });
  expect(await agent.call('wait_navigation', { timeout: 100 })).toContain('No navigation began');
  await page.evaluate('setTimeout(() => { location = "/next" }, 300)');
  expect(await agent.call('wait_navigation', { waitUntil: 'domcontentloaded' })).toContain('Arrived');
  expect(await agent.call('wait_navigation', { timeout: 100 })).toContain('did not reach load');
  setTimeout(() => finishImage(), 200);
  await agent.call('wait_navigation');
  expect(await page.evaluate('document.readyState')).toBe('complete');
  await agent.call('interact_element', { text: 'Sync' });
  await agent.call('wait_navigation', { waitUntil: 'networkidle' });
  expect(await page.evaluate('log')).toEqual(['synced']);
});

test('waiting for a page does not hold back its load event', async ({ visit }) => {
  const { agent } = await visit('<a href="/app">Open</a>', {
    '/app': `<script defer src="/app.js"></script><img src="/logo.png"><body onload="document.body.append('Started')">`,
    '/app.js': (_, response) => setTimeout(() => response.end(), 300),
    '/logo.png': (_, response) => setTimeout(() => response.end(), 600),
  });
  expect(await agent.call('interact_element', { text: 'Open' })).toContain('"Started"');
});

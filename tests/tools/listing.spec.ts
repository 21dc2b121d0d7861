import { expect, logOf, refOf, test, tokens } from './support.ts';

test('plain elements that take clicks, and icons, are listed by a useful name', async ({ visit }) => {
  const { page, agent } = await visit(`
    <div onclick="log.push('handler')">Handler</div>
    <div id="pointer" style="cursor: pointer"><b>Pointer</b></div><div id="bare">Listener</div><p>Just words</p>
    <button onclick="log.push('svg')"><svg width="9" height="9"><title>Search</title></svg></button>
    <button aria-label="Close" onclick="log.push('label')">×</button>
    <button onclick="log.push('class')"><i class="fa-solid fa-trash"></i></button>
    <script>for (const each of [pointer, bare]) each.addEventListener('pointerdown', () => log.push(each.id))</script>`);
  const list = await agent.call('query_elements');
  for (const line of [
    'clickable Handler',
    'clickable Pointer',
    'button Search',
    'button Close',
    'button trash',
    'clickable Listener',
  ]) {
    await agent.call('interact_element', { ref: refOf(list, line) });
  }
  expect(await logOf(page)).toEqual(['handler', 'pointer', 'svg', 'label', 'class', 'bare']);
  expect(list).not.toContain('Just words');
});

test('a long list starts with what is on screen, and pages through the rest', async ({ visit }) => {
  const links = Array.from({ length: 900 }, (_, index) => `<p><a href="/${index}">Story ${index}</a></p>`);
  const { page, agent } = await visit(`<h1>News</h1>${links.join('')}<input type="checkbox" aria-label="Agree">`);
  await page.getByText('Story 500').evaluate((link) => link.scrollIntoView());
  let reply = await agent.call('query_elements');
  expect(tokens(reply)).toBeLessThanOrEqual(1500);
  expect(/Story \d+/.exec(reply)?.[0]).toBe('Story 500');
  const seen = [];
  for (;;) {
    seen.push(...(reply.match(/Story \d+/g) ?? []));
    const cursor = /cursor=(\d+)/.exec(reply)?.[1];
    if (!cursor) break;
    reply = await agent.call('query_elements', { cursor: Number(cursor) });
  }
  expect([seen.length, new Set(seen).size]).toEqual([900, 900]);
  expect(await agent.call('query_elements', { countOnly: true })).toContain('900 link, 1 checkbox');
  expect((await agent.call('query_elements', { filterByText: 'story 89' })).match(/Story/g)).toHaveLength(11);
  expect(await agent.call('query_elements', { elementTypes: ['input'] })).toMatch(
    /# News\n\d+ checkbox Agree\n<\/data>$/,
  );
});

test('passwords, hidden text and our own interface never reach the model', async ({ visit }) => {
  const styles = [
    'display: none',
    'visibility: hidden',
    'opacity: 0',
    'font-size: 0',
    'color: white',
    'color: transparent',
    'position: absolute; left: -9999px',
    'height: 0; overflow: hidden',
    'position: absolute; clip: rect(0 0 0 0)',
    'text-indent: -9999px',
    'transform: scaleY(0)',
    'filter: opacity(0)',
    'color: #fefefe',
    '-webkit-text-fill-color: transparent',
  ];
  const hidden = styles
    .map((style) => `<p style="${style}">SECRET ${style}</p><h2 style="${style}">SECRET</h2>`)
    .join('');
  const { page, agent } = await visit(`<p>Welcome</p><main id="main">${hidden}</main><!-- SECRET -->
    <a href="/x" style="opacity: 0">SECRET</a><details><summary>More</summary>SECRET</details><input type="hidden" value="SECRET">
    <label>Password <input id="key" type="password" value="SECRET"></label>
    <button onclick="key.type = 'text'; main.innerHTML += main.innerHTML + 'Shown'">Show <span style="opacity: 0">SECRET</span></button>
    <div contenteditable>Draft <span style="opacity: 0">SECRET</span></div><div role="combobox" aria-label="Size">Small <i hidden>SECRET</i></div>
    <div data-outrigger-ui><button>SECRET</button></div>`);
  const replies = [
    await agent.call('query_elements'),
    await agent.call('interact_element', { text: 'Show' }),
    await agent.call('fill_form', { fields: [{ text: 'Password', value: 'SECRET2' }] }),
    await agent.call('interact_element', { selector: 'p, h2, input, button' }),
    await agent.call('query_elements'),
  ];
  for (const format of ['markdown', 'text', 'html']) replies.push(await agent.call('page_content', { format }));
  await expect(page.locator('#key')).toHaveValue('SECRET2');
  replies.push(await agent.call('manage_tab', { action: 'reload' }));
  expect(replies.filter((reply) => reply.includes('SECRET'))).toEqual([]);
  expect(replies[0]).toContain('password Password (filled)');
  expect(replies.slice(-4).filter((reply) => reply.includes('Welcome'))).toHaveLength(4);
});

test('a password stays hidden when its "show" button puts another field in its place', async ({ visit }) => {
  const { page, agent } = await visit(`<p id="box"><label>PIN <input id="pin" type="password"></label></p>
    <button onclick="box.innerHTML = '<label>PIN <input value=' + pin.value + '></label>'">Show</button>`);
  await page.locator('#pin').fill('otter555');
  const replies = [await agent.call('interact_element', { text: 'Show' }), await agent.call('page_content')];
  await expect(page.getByLabel('PIN')).toHaveValue('otter555');
  expect(replies.join()).not.toContain('otter555');
});

test('figures keep their meaning in names and in text', async ({ visit }) => {
  const { agent } = await visit(`<style>.owed::before { content: '-' } .out::after { content: ' (sold out)' }</style>
    <button>Buy for $19<sup>99</sup></button><p class="owed">15.00</p><p class="out">Blue</p><ol reversed><li>Silver<li>Gold</ol>`);
  expect(await agent.call('manage_tab', { action: 'reload' })).toMatch(/button Buy for \$19\^99\n"-15\.00/);
  expect(await agent.call('page_content')).toMatch(/Blue \(sold out\)\s+2\. +Silver\n1\. +Gold/);
});

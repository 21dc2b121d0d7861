import { expect, html, logOf, refOf, test, tokens } from './support.ts';

test('a click is trusted, and its short reply says what changed', async ({ visit }) => {
  const { page, agent } = await visit(`
    <form onsubmit="event.preventDefault(); this.outerHTML = '<p>Thanks, order 1042 is placed.</p><button>Undo</button>'">
      <label>Name <input></label> <label>Email <input></label> <button onclick="log.push(event.isTrusted)">Buy</button>
    </form>`);
  const ref = refOf(await agent.call('query_elements'), 'button Buy');
  const reply = await agent.call('interact_element', { ref });
  expect(await logOf(page)).toEqual([true]);
  expect(reply).toContain('Thanks, order 1042 is placed.');
  expect(reply).toMatch(/Gone: .*Buy/);
  expect(refOf(reply, 'button Undo')).toBeGreaterThan(ref);
  expect(tokens(reply)).toBeLessThanOrEqual(60);
  expect(await agent.call('interact_element', { ref })).toContain('no longer on the page');
});

test('double click, right click, hover and a point on a canvas', async ({ visit }) => {
  const { page, agent } = await visit(`
    <style>nav a { display: none } nav:hover a { display: block }</style>
    <p ondblclick="log.push('double')" oncontextmenu="log.push('right'); return false">Row</p>
    <canvas width="200" height="100" style="position: fixed; left: 300px; top: 200px"
      onclick="log.push([event.offsetX, event.offsetY])"></canvas>
    <nav>Menu <a href="/prices">Prices</a></nav>`);
  await agent.call('interact_element', { text: 'Row', action: 'double_click' });
  await agent.call('interact_element', { text: 'Row', action: 'right_click' });
  await agent.call('interact_element', { selector: 'canvas', x: 30, y: 40 });
  await agent.call('interact_element', { x: 310, y: 220 });
  expect(await agent.call('interact_element', { selector: 'canvas', x: 500, y: 1 })).toContain('outside the element');
  expect(await logOf(page)).toEqual(['double', 'right', [30, 40], [10, 20]]);
  expect(await agent.call('interact_element', { text: 'Menu', action: 'hover' })).toMatch(/\d+ link Prices/);
  await expect(page.getByText('Prices')).toBeVisible();
});

test('a click that shows no effect is unconfirmed, and a disabled control is an error', async ({ visit }) => {
  const { page, agent } = await visit(`
    <button onpointerdown="log.push('idle')">Idle</button>
    <button disabled onpointerdown="log.push('pay')"><b>Pay</b></button>
    <div role="button" aria-disabled="true" onclick="log.push('send')">Send</div>`);
  expect(await agent.call('interact_element', { text: 'Idle' })).toContain('Unconfirmed');
  expect(await agent.call('interact_element', { selector: 'b', timeout: 1 })).toContain('disabled');
  expect(await agent.call('interact_element', { text: 'Send', timeout: 1 })).toContain('disabled');
  expect(await logOf(page)).toEqual(['idle']);
});

test('an ambiguous target lists the candidates with their rows', async ({ visit }) => {
  const row = (name) => `<li>${name} <button onclick="log.push('${name}')">Delete</button>`;
  const { page, agent } = await visit(`<ul>${['Apples', 'Pears'].map(row).join('')}</ul>`);
  const reply = await agent.call('interact_element', { text: 'Delete' });
  expect(reply).toContain('2 elements match');
  expect(await agent.call('interact_element', { text: 'Plums' })).toContain('No visible element');
  expect(await agent.call('interact_element', { selector: 'a:contains(x)' })).toContain('not valid CSS');
  expect(await logOf(page)).toEqual([]);
  await agent.call('interact_element', { ref: refOf(reply, 'button Delete in "Pears"') });
  expect(await logOf(page)).toEqual(['Pears']);
});

test('a cookie banner is named with its buttons, and a sticky header is scrolled clear of', async ({ visit }) => {
  const { page, agent } = await visit(`
    <header style="position: fixed; inset: 0 0 auto; height: 60vh; background: #eee" onclick="log.push('header')"></header>
    <button style="margin: 200vh 0" onclick="log.push('read')">Read</button>
    <div id="banner" style="position: fixed; inset: 0" onclick="log.push('banner')">
      We use cookies <button onclick="banner.remove(); event.stopPropagation()">Reject</button></div>`);
  const covered = await agent.call('interact_element', { text: 'Read', timeout: 1 });
  expect(covered).toMatch(/covered[\s\S]*We use cookies/);
  await agent.call('interact_element', { ref: refOf(covered, 'button Reject') });
  await agent.call('interact_element', { text: 'Read' });
  expect(await logOf(page)).toEqual(['read']);
});

test('a control that moves, is drawn anew, or is replaced on hover gets one click', async ({ visit }) => {
  const { page, agent } = await visit(`
    <body onclick="log.push(event.target.textContent.trim().slice(0, 9))" style="height: 90vh">
    <button onclick="slide.animate({ translate: ['0', '900px'] }, { duration: 1300, fill: 'forwards' })">Start</button>
    <p><button id="slide">Slide</button></p>
    <p id="box"><button onpointerover="box.innerHTML = '<button>Redrawn</button>'">Redrawn</button></p>
    <p><button onpointerover="this.style.marginLeft = '300px'">Dodge</button></p>`);
  for (const text of ['Start', 'Slide', 'Redrawn', 'Dodge']) await agent.call('interact_element', { text });
  expect(await logOf(page)).toEqual(['Start', 'Slide', 'Redrawn', 'Dodge']);
});

test('the reply waits for a request, a timer and a fade', async ({ visit }) => {
  const { agent } = await visit(
    `<button onclick="fetch('/slow').then((r) => r.text()).then((text) => out.append(text))">Load</button>
     <button onclick="setTimeout(() => out.append('Debounced'), 250)">Later</button>
     <button onclick="menu.style.opacity = 1">Fade</button>
     <p id="out"></p><p id="menu" style="opacity: 0; transition: opacity .2s ease-in">Faded in</p>`,
    { '/slow': (_, response) => setTimeout(() => response.end('Fetched'), 300) },
  );
  expect(await agent.call('interact_element', { text: 'Load' })).toContain('Fetched');
  expect(await agent.call('interact_element', { text: 'Later' })).toContain('Debounced');
  expect(await agent.call('interact_element', { text: 'Fade' })).toContain('Faded in');
});

test('a navigation gives a first look, and old refs never reach the new page', async ({ visit }) => {
  const { page, agent } = await visit('<a href="/next">Next</a>', {
    '/next': html('<title>Step two</title><h1>Address</h1><p>Where to?</p><button onclick="log.push(1)">Save</button>'),
  });
  const ref = refOf(await agent.call('query_elements'), 'link Next');
  const reply = await agent.call('interact_element', { ref });
  expect(reply).toMatch(/Step two\n.*\/next\n# Address\n"Where to\?"\n\d+ button Save/);
  expect(await agent.call('interact_element', { ref })).toContain('earlier page');
  expect(await logOf(page)).toEqual([]);
});

test('single-page navigation reports the address and the new view', async ({ visit }) => {
  const { page, agent } = await visit(`<main id="view">Home</main>
    <a href="/inbox" onclick="history.pushState(0, '', this.href); view.innerHTML = '<button>Compose</button>'; return false">Inbox</a>`);
  expect(await agent.call('interact_element', { text: 'Inbox' })).toMatch(/\/inbox\n[\s\S]*\d+ button Compose/);
  expect(page.url()).toContain('/inbox');
});

test('a link to a new tab moves the work there and leaves the user where they were', async ({ visit, app }) => {
  const { page, agent, server } = await visit('<a href="/help" target="_blank">Help</a>', {
    '/help': html('<button onclick="fetch(`/asked`)">Ask</button>'),
  });
  const reply = await agent.call('interact_element', { text: 'Help' });
  await agent.call('interact_element', { ref: refOf(reply, 'button Ask') });
  expect(server.requests.map(({ url }) => url)).toContain('/asked');
  const [front] = await app.control.evaluate(() => chrome.tabs.query({ active: true }));
  expect(front.url).toBe(page.url());
});

test('open and closed shadow roots', async ({ visit }) => {
  const host = (mode) => `<div><template shadowrootmode="${mode}">
    <label>Field ${mode} <input onchange="log.push(value)"></label>
    <button onclick="log.push(event.isTrusted)"><slot></slot></button></template><span>Press ${mode}</span></div>`;
  const { page, agent } = await visit(host('open') + host('closed'));
  const list = await agent.call('query_elements');
  for (const mode of ['open', 'closed']) {
    await agent.call('fill_form', { fields: [{ ref: refOf(list, `textbox Field ${mode}`), value: mode }] });
    await agent.call('interact_element', { ref: refOf(list, `button Press ${mode}`) });
  }
  expect(await logOf(page)).toEqual(['open', true, 'closed', true]);
});

test('nested, cross-origin and shadow-hosted frames', async ({ visit, site }) => {
  const form = (name) =>
    html(`<input aria-label="${name} field" oninput="log.push(value)">
    <button onclick="log.push(event.isTrusted); this.after('${name} done')">${name}</button>`);
  const far = await site({ '/': form('Deep'), '/shadow': form('Shadow'), '/hidden': form('Unseen') }, 'far.test');
  const near = await site(
    { '/': html(`<p style="height: 500px"></p><iframe src="${far.url()}"></iframe>`) },
    'near.test',
  );
  const { page, agent } = await visit(`<iframe hidden src="${far.url('/hidden')}"></iframe>
    <div><template shadowrootmode="closed"><iframe src="${far.url('/shadow')}"></iframe></template></div>
    <p style="height: 2000px"></p><iframe src="${near.url()}" style="border: 9px solid; padding: 20px" width="500" height="300"></iframe>`);
  const list = await agent.call('query_elements');
  expect(list).not.toContain('Unseen');
  for (const [name, url] of [
    ['Deep', far.url()],
    ['Shadow', far.url('/shadow')],
  ]) {
    expect(await agent.call('interact_element', { ref: refOf(list, `button ${name}`) })).toContain(`${name} done`);
    await agent.call('fill_form', { fields: [{ text: `${name} field`, value: 'a' }] });
    await agent.call('keyboard_input', { text: 'b' });
    expect(await logOf(page.frame({ url }))).toEqual([true, 'a', 'ab']);
  }
});

test('a slow form post is waited for, and an answer with no page is told from one', async ({ visit }) => {
  const { agent, server } = await visit(
    '<a href="/nothing">Ping</a><form method="post" action="/order"><button>Buy</button></form>',
    {
      '/nothing': (_, response) => response.writeHead(204).end(),
      '/order': (_, response) => setTimeout(() => response.writeHead(303, { location: '/thanks' }).end(), 1200),
      '/thanks': html(`<script>setTimeout(() => location.replace('/receipt'))</script>`),
      '/receipt': '<p>Receipt 7</p>',
    },
  );
  expect(await agent.call('interact_element', { text: 'Ping' })).toContain('was dropped');
  expect(await agent.call('interact_element', { text: 'Buy' })).toContain('Receipt 7');
  expect(server.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('frames that navigate, are written inline, or run no script', async ({ visit, site }) => {
  const other = await site(
    { '/': '<form action="/paid"><button>Pay</button></form>', '/paid': '<p>Paid</p>' },
    'pay.test',
  );
  const { page, agent } = await visit(`<iframe src="${other.url()}"></iframe>
    <iframe srcdoc="<button onclick=parent.log.push(1)>Inline</button>"></iframe>
    <iframe name="inert" sandbox="allow-same-origin" srcdoc="<label><input type=checkbox>Inert</label>"></iframe>`);
  expect(await agent.call('interact_element', { text: 'Pay' })).toContain('"Paid"');
  await agent.call('interact_element', { text: 'Inline' });
  expect(await agent.call('interact_element', { text: 'Inert' })).toMatch(/^Clicked[\s\S]*checked/);
  expect(await logOf(page)).toEqual([1]);
  await expect(page.frame('inert').getByLabel('Inert')).toBeChecked();
});

test('a pop-up that closes itself on a click', async ({ visit }) => {
  const { page, agent } = await visit(`<button onclick="window.open('/consent', '', 'popup')">Sign in</button>`, {
    '/consent': '<button onclick="opener.log.push(1); window.close()">Allow</button>',
  });
  await agent.call('interact_element', { text: 'Sign in' });
  expect(await agent.call('interact_element', { text: 'Allow' })).toMatch(/^Clicked. The tab closed/);
  await agent.call('interact_element', { text: 'Sign in', action: 'hover' });
  expect(await page.evaluate('[log, document.querySelector("button").matches(":hover")]')).toEqual([[1], true]);
});

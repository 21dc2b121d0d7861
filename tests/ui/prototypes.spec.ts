import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const inside = (parent) => parent.frameLocator('iframe').frameLocator('iframe');
const counter = `<h1>茶 counter</h1><a href="#more">More</a><button onclick="this.innerHTML = '<b>Clicked</b>'">Count</button>
  <script>localStorage.setItem('a', 1); document.querySelector('h1').append(' ' + localStorage.getItem('a'))</script>`;

async function shown(app, model, html) {
  model.script({ calls: [['preview_ui', { action: 'preview', title: 'Counter', html }]] }, 'Here it is.');
  const panel = await Panel.open(app);
  await panel.send('Make a prototype');
  await panel.answered('Here it is.');
  return panel;
}

test('a prototype is shown, zoomed, edited, downloaded, refined and deleted @long', async ({ app, model }) => {
  const panel = await shown(app, model, counter);
  await expect(inside(panel.log).locator('h1')).toHaveText('茶 counter 1');
  await panel.log.getByRole('button', { name: 'Open', exact: true }).click();
  const dialog = panel.page.getByRole('dialog');
  const button = (name) => dialog.getByRole('button', { name, exact: true });
  await inside(dialog).getByText('More').click();
  await inside(dialog).getByText('Count', { exact: true }).click();
  await expect(inside(dialog).locator('b')).toHaveText('Clicked');
  await audit(panel.page, 'a prototype');
  await button('Zoom out').click({ clickCount: 6 });
  await expect
    .poll(() =>
      inside(dialog)
        .locator('html')
        .evaluate(() => innerWidth),
    )
    .toBe(4 * 320);
  await button('Zoom in').click({ clickCount: 9 });
  await expect
    .poll(() =>
      inside(dialog)
        .locator('html')
        .evaluate(() => innerWidth),
    )
    .toBe(320 / 2);

  await button('Edit').click();
  await expect(dialog.getByLabel('HTML')).toHaveValue(counter);
  await dialog.getByLabel('HTML').fill('<h1>Edited</h1>');
  await audit(panel.page, 'editing a prototype');
  for (const key of ['Escape', 'Escape', 'ControlOrMeta+k']) await panel.page.keyboard.press(key);
  await button('Save').click();
  await expect(inside(dialog).locator('h1')).toHaveText('Edited');
  const [file] = await Promise.all([panel.page.waitForEvent('download'), button('Download').click()]);
  expect([file.suggestedFilename(), await readFile(await file.path(), 'utf8')]).toEqual([
    'Counter.html',
    '\ufeff<h1>Edited</h1>',
  ]);

  await button('Refine').click();
  await expect(panel.message).toBeFocused();
  const [prototypeId] = (await panel.message.inputValue()).match(/p-\w{8}/);
  let read = '';
  model.script(
    { calls: [['preview_ui', { action: 'get', prototypeId }]] },
    ({ results }) => {
      read = results.join();
      return { calls: [['preview_ui', { action: 'preview', prototypeId, html: '<h1>Refined</h1>' }]] };
    },
    'Changed.',
  );
  await panel.message.press('Enter');
  await panel.answered('Changed.');
  expect(read).toContain('<h1>Edited</h1>');

  await panel.page.reload();
  await panel.log.getByRole('button', { name: 'Open', exact: true }).last().click();
  await expect(inside(dialog).locator('h1')).toHaveText('Refined');
  await button('All prototypes').click();
  await button('Close').click();
  await panel.command('prototypes');
  await audit(panel.page, 'the library');
  await button('Delete “Counter”').click();
  await button('Undo').click();
  await button('Delete “Counter”').click();
  await button('Close').click();
  await expect(panel.log.getByText('not in the library')).toHaveCount(2);
});

test('a prototype has no extension rights and opens no connection, in the panel or a tab', async ({ app, model }) => {
  const seen: string[] = [];
  const tcp = createServer((socket) => {
    seen.push('connection');
    socket.destroy();
  }).listen(0, '127.0.0.1');
  const udp = createSocket('udp4', () => seen.push('datagram')).bind(0, '127.0.0.1');
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')]);
  const url = `http://127.0.0.1:${tcp.address().port}/`;
  const call = `{ const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
    peer.createDataChannel('a'); peer.setLocalDescription(); }`;
  const html = `<link rel="preconnect" href="${url}"><link rel="prefetch" href="${url}"><link rel="stylesheet" href="${url}">
    <style>@import "${url}"; body { background: url(${url}) }</style><script src="${url}"></script>
    <img src="${url}" alt=""><video src="${url}"></video><object data="${url}"></object><iframe src="${url}"></iframe>
    <iframe srcdoc="<script>${call}</script>"></iframe>
    <a href="${url}" ping="${url}">Link</a> <a href="${url}" target="_blank">Tab</a>
    <form action="${url}"><button>Submit</button></form><button onclick="location = '${url}'">Leave</button><output></output>
    <script>
      const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
      Promise.allSettled([
        () => fetch('${url}'), () => navigator.sendBeacon('${url}'), () => import('${url}'), () => open('${url}'),
        () => new WebSocket('${url.replace('http', 'ws')}'), () => new EventSource('${url}'), () => new Worker('${url}'),
        () => { top.location = '${url}' }, () => { parent.location = '${url}' }, () => ${call},
        () => add('link', { rel: 'preconnect', href: '${url}' }),
        () => add('div', { innerHTML: '<' + 'link rel=preconnect href=${url}>' }),
        () => add('iframe', { srcdoc: '<script>' + ${JSON.stringify(call)} + '</' + 'script>' }),
      ].map(async (attempt) => attempt())).then(() => {
        document.querySelector('output').value = [origin, typeof window.chrome?.runtime, typeof RTCPeerConnection].join();
      });
    </script>`;
  try {
    const panel = await shown(app, model, html);
    const [tab] = await Promise.all([app.context.waitForEvent('page'), panel.button('Open in a tab').click()]);
    await panel.log.getByRole('button', { name: 'Open', exact: true }).click();
    const pages = app.context.pages().length;
    for (const [page, parent] of [
      [tab, tab],
      [panel.page, panel.page.getByRole('dialog')],
    ]) {
      await page.bringToFront();
      await expect(inside(parent).locator('output')).toHaveText('null,undefined,undefined');
      for (const name of ['Link', 'Tab', 'Submit', 'Leave'])
        await inside(parent).getByText(name, { exact: true }).click();
      await expect(inside(parent).locator('output')).toHaveCount(0);
    }
    expect(app.context.pages()).toHaveLength(pages);
    expect(seen).toEqual([]);

    // Calls from outside the sandbox show that both listeners hear what there is to hear.
    await (await app.context.newPage()).evaluate(call);
    await app.control.evaluate((address) => fetch(address).catch(() => {}), url);
    await expect.poll(() => [...new Set(seen)].sort()).toEqual(['connection', 'datagram']);
  } finally {
    tcp.close();
    udp.close();
  }
});

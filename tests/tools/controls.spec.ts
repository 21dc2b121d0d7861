import { expect, html, logOf, refOf, test, tokens } from './support.ts';

const linesOf = (reply) => reply.match(/^\d+ .*/gm).map((line) => line.replace(/^\d+ /, ''));

test('styled and drawn controls are listed once, with their state', async ({ visit }) => {
  const { page, agent } = await visit(`<style>.sr { position: absolute; opacity: 0; width: 0; height: 0 }
      i { display: inline-block; width: 16px; height: 16px; border: 1px solid; cursor: pointer }</style>
    <p><input type="checkbox" id="gift" hidden><label for="gift" style="cursor: pointer">Gift wrap</label></p>
    <p><label style="cursor: pointer"><input type="radio" id="air" class="sr" checked><i></i> By air</label></p>
    <p><span onclick="alerts.click()"><input type="checkbox" id="alerts" role="switch" aria-label="Alerts" class="sr" onclick="event.stopPropagation()"><i></i></span></p>
    <p><label>Groups <select multiple><option selected>Editors<option>Owners</select></label></p>
    <div role="slider" tabindex="0" aria-label="Guests" aria-valuemin="1" aria-valuemax="9" aria-valuenow="2" style="height: 20px"></div>
    <p>${[1, 2, 3, 4].map((n) => `<input maxlength="1" aria-label="Digit ${n}" value="${n}">`).join('')}</p>
    <div style="width: 6px; height: 40px; cursor: col-resize"></div><canvas width="200" height="80" title="Signature"></canvas>
    <a href="/terms?v=2">Terms</a>`);
  expect(linesOf(await agent.call('query_elements', { includeUrl: true }))).toEqual([
    'checkbox Gift wrap',
    'radio By air (checked)',
    'switch Alerts',
    'select Groups = "Editors" (multiple, Editors|Owners)',
    'slider Guests = "2" (1 to 9)',
    'textbox Digit 1 = "1234" (4 boxes)',
    'handle Resize',
    'canvas Signature (200 by 80)',
    'link Terms </terms?v=2>',
  ]);
  expect(await agent.call('interact_element', { text: 'Gift wrap' })).toContain('checkbox Gift wrap (checked)');
  await agent.call('fill_form', { fields: [{ text: 'Alerts', value: 'true' }] });
  expect(await page.evaluate('[gift.checked, alerts.checked]')).toEqual([true, true]);
});

test('listeners are found before the first input, wherever they are', async ({ visit, site }) => {
  const far = await site(
    {
      '/': html(`<div id="host"></div><script>const root = host.attachShadow({ mode: 'closed' });
        root.innerHTML = '<p>Far and closed</p><p>Idle</p>'; root.firstChild.addEventListener('click', () => {})</script>`),
    },
    'far.test',
  );
  const { agent } = await visit(`<table id="tickets"><tr><th>Ticket<tr><td>Printer jam<tr><td>Lost badge</table>
    <div id="seats"><span class="seat">14A</span> <span class="seat">14B</span></div>
    <p class="more">Show more</p><p data-open="x">Settings</p><ul><li>Only<li>words</ul><iframe src="${far.url()}"></iframe>
    <script>for (const each of [tickets, seats]) each.addEventListener('click', () => {});
      document.addEventListener('click', (event) => event.target.closest('.more') && log.push('more'));
      document.body.addEventListener('click', (event) => log.push(event.target.dataset.open))</script>`);
  expect(linesOf(await agent.call('query_elements'))).toEqual(
    ['Printer jam', 'Lost badge', '14A', '14B', 'Show more', 'Settings', 'Far and closed'].map(
      (name) => `clickable ${name}`,
    ),
  );
});

test('a handle resizes its pane, whether a script or the browser draws it', async ({ visit }) => {
  const { page, agent } =
    await visit(`<div id="notes" style="width: 200px; height: 60px; resize: both; overflow: auto">Notes</div>
    <div style="width: 6px; height: 40px; cursor: col-resize" onpointerdown="window.onpointerup = ({ x }) => log.push(x - event.x)"></div>`);
  const handles = (await agent.call('query_elements')).match(/^\d+(?= handle)/gm).map(Number);
  for (const sourceRef of handles) await agent.call('drag_drop', { sourceRef, x: 80 });
  expect(await page.evaluate('[notes.offsetWidth, log]')).toEqual([280, [80]]);
});

test('twins are told apart by their own words', async ({ visit }) => {
  const { page, agent } = await visit(`
    ${['1041', '1042'].map((id) => `<div><b style="display: block">Order</b><p>${id}</p><button onclick="log.push(${id})">Cancel</button></div>`).join('')}
    ${['Basic', 'Plus'].map((plan) => `<h3>${plan}</h3><button onclick="log.push('${plan}')">Choose</button>`).join('')}`);
  const list = await agent.call('query_elements');
  for (const line of ['button Cancel in "1042"', 'button Choose in "Plus"']) {
    await agent.call('interact_element', { ref: refOf(list, line) });
  }
  expect(await logOf(page)).toEqual([1042, 'Plus']);
});

test('an outline starts with the main content, and folds the menu that it has shown before', async ({ visit }) => {
  const links = (prefix, count) =>
    Array.from({ length: count }, (_, index) => `<a href="/${prefix}${index}">${prefix} ${index}</a> `).join('');
  const layout = (main) => html(`<nav>${links('Dept', 20)}</nav><main>${main}</main>`);
  const { agent, server } = await visit('<a href="/one">Start</a>', {
    '/one': layout('<h1>One</h1><a href="/two">Next</a>'),
    '/two': layout(
      `<h1>Two</h1><p>Now $19<sup>99</sup>, was <s>$40</s></p>${links('Story', 900)}<button>Save</button>`,
    ),
  });
  expect(await agent.call('interact_element', { text: 'Start' })).toMatch(/# One\n\d+ link Next\n\d+ link Dept 0/);
  const second = await agent.call('interact_element', { text: 'Next' });
  expect(second).toMatch(/"Now \$19\^99, was ~~\$40~~"[\s\S]*button Save\n\(Links as before.*Dept 0/);
  expect(second).not.toContain('link Dept');
  expect(tokens(second)).toBeLessThan(1500);
  await agent.call('interact_element', { text: 'Dept 17' });
  expect(server.requests.at(-1).url).toBe('/Dept17');
});

test('a dropdown shows its choice once, and no icon as a value', async ({ visit }) => {
  const dropdown = (
    name: string,
    choice: string,
  ) => `<label style="display:flex;width:240px"><div style="flex:1;position:relative">
    <span>${choice}</span><input role="combobox" aria-label="${name}" readonly value="${choice}" style="position:absolute;opacity:0;width:1px"></div>
    <i style="font-family:'Material Icons'">arrow_drop_down</i></label>`;
  const { agent } = await visit(dropdown('Room', 'Double') + dropdown('Extras', ''));
  const listed = await agent.call('query_elements');
  expect(listed).toContain('= "Double"');
  expect(listed).not.toContain('arrow_drop_down"');
});

// The word for which an icon font draws a picture is not the page's text.
import type { Landmark } from '../../extension/generated/wire.gen.ts';
import { storedEvents } from '../support/follow.ts';
import { replay } from '../support/replay.ts';
import type { Site } from '../support/site.ts';
import { expect, html, logOf, test } from './support.ts';

/** A font that draws "delete" and "star" as a square, and their letters with no width, as IcoMoon's do. */
const squares =
  'd09GMgABAAAAAAFUAAsAAAAAAwAAAAEMAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAHGoGYABMChxEATYCJAMkCxQABCAFPAcgG1MCIK4LuMPQ6B9ZLLokdUFO4+bFDJ6oK/zLRfzXsNVv/hBS0BSawmWJA2FSUhRCokQ4L26NW9iAgyTEYcMJbxAjqbT9xQc5LwD6H6DeYGZxdeYkpqdOjr8TJBBQ5GFgoSQQkMaUcM6Bx7B2uXEoNymYtHuYy65ujOswJMjHn2+NI4iuI8bFQTNpO7pxo0pXxpToxnVjYkQ0zaiqQTKikwQ4icKtL9/uj6KhsFyC5e6YSeOa5tajD19DuPXgw+fQ8MeiAAAmwCJBxwigAwCA9KmxhY19IAj/HnO91AD+53rc+IH6LlEaCLUvauDBQ/1anxzrYEIXNmuqOwqIIKCJKOkTomkVrfTruWbOAg==';

const style = `<style>@font-face { font-family: Shop; src: url(data:font/woff2;base64,${squares}) }
  i { font: 16px Shop, sans-serif } b { font: 16px 'Material Symbols Outlined' } .drawn::after { content: 'delete'; font-family: Shop }</style>`;

test('icons stay out of text and cells, and name only what has no other name @long', async ({ visit }) => {
  const { page, agent } = await visit(`${style}<h1><b>inventory_2</b> Stock</h1>
    <p><i>star star</i> Rated <span class=drawn>well</span> <x-icon><template shadowrootmode=open><slot style="font-family: Material Icons"></slot></template>thumb_up</x-icon>
    <p><i>common</i> <span style="font-family: 'Shop Icons', 'Noto Sans Symbols', serif">snake_case</span> <b>Sold out</b>
    <table><tr><th>Item <b>arrow_drop_down</b><th>Kept<tr><td><i>star</i> Oar<td><b>check</b><tr><td>delete<td><b title=Lost>close</b></table>
    <button><b>save</b> Keep</button> <button onclick="log.push('button')"><i>delete</i></button> <button><b>favorite</b> 3</button>
    <button title=Share><b>ios_share</b></button> <b style="cursor: pointer" onclick="log.push('plain')">edit</b>`);
  await page.evaluate(() => document.fonts.ready);
  const words = /inventory_2|star|thumb_up|arrow_drop_down|close|ios_share|save/;
  const [text, html, rows, listed] = await agent.calls(
    ['page_content'],
    ['page_content', { format: 'html' }],
    ['extract_data', { dataType: 'table' }],
    ['query_elements'],
  );
  for (const reply of [text, html, rows, listed]) expect(reply).not.toMatch(words);
  expect(text).toMatch(/# Stock\s+Rated well\s+common snake_case \W*Sold out/);
  for (const reply of [text, rows]) expect(reply).toMatch(/Oar ?\| ?\(check\).*delete ?\| ?Lost/s);
  expect(listed).toMatch(/button Keep.*button delete.*button favorite 3.*button Share.*clickable edit/s);
  await agent.calls(['interact_element', { text: 'delete' }], ['interact_element', { text: 'edit' }]);
  expect(await logOf(page)).toEqual(['button', 'plain']);
});

const desk = `${style}<script>onclick = ({ target }) => target.closest('[id]') && fetch('/did?' + target.closest('[id]').id)</script>
  <p><button id=save onclick="said.hidden = false"><b>save</b> Save</button> <button id=share title=Share><b>ios_share</b></button>
  <p><button id=up><b>arrow_upward</b> Move</button> <button id=down><b>arrow_downward</b> Move</button>
  <p><button id=dismiss title=Dismiss><b>close</b></button> <button id=close><b>cancel</b> Close</button>
  <p><button id=bin title=Remove><b>delete</b></button> <button id=account>Delete account</button>
  <ul><li><b>star</b> Oar <button id=oar>Hire</button><li><b>star</b> Sail <button id=sail>Hire</button></ul>
  <div id=plain><b>info</b> About us</div> <div id=said hidden><b>check_circle</b> Saved</div>
  <div role=combobox aria-label=Boat aria-controls=boats tabindex=0 onclick="boats.hidden = false">None</div>
  <div id=boats role=listbox hidden onclick="this.hidden = true; this.previousElementSibling.innerHTML = event.target.closest('[role=option]').innerHTML">
    <div id=kayak role=option><b>kayaking</b> Kayak</div><div id=yacht role=option><b>sailing</b> Yacht</div></div>`;

const deeds = ({ requests }: Site) => requests.flatMap(({ url }) => url.split('/did?').slice(1));

test('a workflow of 0.1.0, whose names hold the words of icons, still replays @long', async ({ app, model, site }) => {
  await app.configure(model);
  const server = await site({ '/': html(desk), '/did': '' });
  await app.open(server.url());
  const click = (name: string, more = {}) => ({
    tool: 'interact_element',
    targets: [{ role: 'button', name, ...more }],
  });
  const byText = (text: string) => ({ tool: 'interact_element', args: { text } });
  const steps = [
    { tool: 'manage_tab', args: { action: 'open', url: server.url() } },
    { ...click('save Save'), expect: { text: 'check_circle Saved' } },
    ...['ios_share', 'arrow_downward Move', 'arrow_upward Move', 'close', 'Close'].map((name) => click(name)),
    click('Hire', { context: 'star Sail' }),
    click('info About us', { role: 'text' }),
    ...['save Save', 'arrow_downward Move', 'delete'].map(byText),
    { tool: 'wait_element', args: { text: 'check_circle Saved' } },
    { tool: 'select_dropdown', targets: [{ role: 'combobox', name: 'Boat' }], args: { optionText: 'sailing Yacht' } },
  ].map((step, at) => ({ id: `step${at}`, ...step }));
  await replay(app, JSON.stringify({ format: 1, name: 'Old', steps }), {});
  expect(deeds(server).join(' ')).toBe('save share down up dismiss close sail plain save down bin yacht');
});

test('buttons that differ only by their icon are told apart, also in a recording @long', async ({ app, visit }) => {
  const { agent } = await visit(desk, { '/did': '' });
  const [listed = ''] = await agent.calls(['query_elements']);
  expect(listed).toMatch(/button Move.*arrow_upward.*\n.*button Move.*arrow_downward/);
  const ref = Number.parseInt(listed.split('\n').find((line) => line.includes('arrow_downward')) ?? '', 10);
  await agent.calls(['interact_element', { ref }], ['interact_element', { text: 'Save' }]);
  const events = await storedEvents<{ intent?: { landmarks: Landmark[] } }>(app, agent.chat);
  expect(events.flatMap(({ intent }) => intent?.landmarks[0]?.name ?? [])).toEqual(['arrow_downward Move', 'Save']);
});

// The word for which an icon font draws a picture is not the page's text.
import { expect, logOf, test } from './support.ts';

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

// Real editors are read whole, though they draw only some lines or live in a frame.
import { expect, test } from './fixtures.ts';

for (const name of ['monaco', 'ace', 'codemirror'] as const) {
  test(`the whole text of ${name} is read and searched`, async ({ widget, widgets }) => {
    const { agent } = await widget(name);
    const source = widgets.records[name].trimEnd();
    expect(await agent.call('page_content')).toContain(`\`\`\`\n${source}\n\`\`\``);
    const query = source.slice(-40).trim();
    expect(await agent.call('search_in_page', { query, highlight: true })).toMatch(/^\d+ match.*in a code editor/);
  });
}

test('the document in TinyMCE is part of the page', async ({ widget }) => {
  const { agent } = await widget('tinymce');
  expect(await agent.call('page_content')).toMatch(
    /\[Editor]\n# Travel policy[\s\S]*\| Europe \| 45 euros \|[\s\S]*\[End of editor]/,
  );
});

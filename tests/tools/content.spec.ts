import { expect, test } from './support.ts';

test('an article is read as Markdown, page by page, without what surrounds it', async ({ visit }) => {
  const paragraphs = Array.from(
    { length: 400 },
    (_, index) => `<p>Part ${index}. ${'The tide came in, and the boats rose with it. '.repeat(4)}</p>`,
  );
  const { agent } = await visit(
    `<title>Tides</title><nav><a href="/">Sitemap</a></nav><article><h2>Morning</h2>${paragraphs.join('')}</article>`,
  );
  let reply = await agent.call('page_content');
  expect(reply).toMatch(/Tides[\s\S]*## Morning/);
  expect(reply).not.toContain('Sitemap');
  let whole = reply;
  for (let cursor = /cursor=(\d+)/.exec(reply); cursor; cursor = /cursor=(\d+)/.exec(reply)) {
    reply = await agent.call('page_content', { cursor: Number(cursor[1]) });
    whole += reply;
  }
  expect(whole).not.toBe(reply);
  expect(whole.match(/Part \d+/g)).toEqual(paragraphs.map((_, index) => `Part ${index}`));
});

test('an app is read as all that it shows, in each format', async ({ visit }) => {
  const { agent } = await visit(`<nav>Inbox</nav><table id="t"><tr><th>From<th>Subject<tr><td>Ada<td>Hello</table>
    <ol start="9"><li>Rig<ol><li>Mast<li>Sail</ol><li>Launch<li><li>Moor</ol>`);
  expect(await agent.call('page_content')).toMatch(
    /9\. {2}Rig\n {4}1\. {2}Mast\n {4}2\. {2}Sail\n10\. {2}Launch\s+12\. {2}Moor/,
  );
  expect(await agent.call('page_content')).toMatch(/Inbox[\s\S]*\| Ada +\| Hello +\|/);
  expect(await agent.call('page_content', { format: 'text' })).toContain('Inbox\nFrom | Subject');
  const part = await agent.call('page_content', { format: 'html', selector: '#t' });
  expect(part).toContain('<td>Ada</td>');
  expect(part).not.toContain('Inbox');
});

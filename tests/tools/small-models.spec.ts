import { expect, logOf, refOf, test } from './support.ts';

// These are calls that models of 0.35 to 1.7B parameters made in `npm run test:live`.

const club = `<p>The deposit is 73 euros.</p><input aria-label="Search">
  <button onclick="log.push('joined')">Subscribe</button>`;

test("the tab's id given as ref counts as no ref", async ({ app, visit }) => {
  const { page, agent } = await visit(club);
  const ref = await app.tabId(page);
  expect(await agent.call('page_content', { ref })).toContain('73 euros');
  expect(await agent.call('interact_element', { ref })).toContain('Name the element');
  expect(await agent.call('interact_element', { ref: ref + 1, text: 'Subscribe' })).toContain('no ref');
  await agent.call('interact_element', { ref, text: 'Subscribe' });
  expect(await logOf(page)).toEqual(['joined']);
});

test("a control's exact name works as its selector, and nothing looser does", async ({ visit }) => {
  const { page, agent } = await visit(`<h1>News</h1>${club}<button>Twin</button><button>Twin</button>`);
  for (const selector of ['Subs', 'subscribe', 'Twin', 'News']) {
    expect(await agent.call('interact_element', { selector })).toContain('Nothing matches');
  }
  expect(await agent.call('interact_element', { selector: 'Subscribe', text: 'deposit' })).toContain('within that');
  expect(await logOf(page)).toEqual([]);
  await agent.call('keyboard_input', { selector: 'Search', text: 'kayak' });
  await expect(page.getByLabel('Search')).toHaveValue('kayak');
  await agent.call('fill_form', { fields: [{ selector: 'Search', text: 'canoe', value: 'canoe' }] });
  await expect(page.getByLabel('Search')).toHaveValue('canoe');
});

test('a dead end names the way out', async ({ visit }) => {
  const { page, agent } = await visit(club);
  expect(await agent.call('page_content', { selector: 'text' })).toMatch(/Nothing matches[\s\S]*73 euros/);
  expect(await agent.call('scroll_to', { target: 'bottom', selector: 'Terms' })).toContain('For the whole page');
  expect(await agent.call('keyboard_input', { selector: 'input', key: 'kayak' })).toContain('Words go in text');

  const few = await agent.call('query_elements', { elementTypes: ['contact'] });
  await agent.call('interact_element', { ref: refOf(few, 'button Subscribe') });
  expect(await logOf(page)).toEqual(['joined']);

  await page.setContent('<button>Go</button>'.repeat(11));
  expect(await agent.call('query_elements', { filterByText: 'Club' })).toContain('Leave out filterByText');
  await page.setContent('<p>Only words.</p>');
  expect(await agent.call('query_elements')).toContain('use page_content');
});

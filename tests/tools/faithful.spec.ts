// A call does what it was asked, or nothing: never something that only looks like it.
import { expect, logOf, test } from './support.ts';

test('text that is only a part of a word or number names nothing', async ({ visit }) => {
  const { page, agent } = await visit(`<button onclick="log.push('off')">Unsubscribe</button>
    <p><span>Edit</span><span onpointerup="log.push('copy')">Duplicate</span><span>Delete</span></p>
    <button onclick="log.push('cart')">加入购物车</button>
    <select id="who" aria-label="Who"><option>Man<option>Female<option>10 people</select>`);
  expect(await agent.call('interact_element', { text: 'Subscribe' })).toContain('No visible element');
  await agent.call('interact_element', { text: 'Duplicate' });
  await agent.call('interact_element', { text: '购物车' });
  expect(await logOf(page)).toEqual(['copy', 'cart']);
  const choose = (value) => agent.call('fill_form', { fields: [{ text: 'Who', value }] });
  for (const value of ['Male', '1']) expect(await choose(value)).toContain('No option matches');
  await expect(page.locator('#who')).toHaveValue('Man');
  await choose('10');
  await expect(page.locator('#who')).toHaveValue('10 people');
});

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

test('true or false never picks the first radio button of a group', async ({ visit }) => {
  const { page, agent } = await visit(`<fieldset><label><input type="radio" name="smoker" value="false"> No</label>
    <label><input type="radio" name="smoker" value="true"> Yes</label></fieldset>`);
  const set = (selector, value) => agent.call('fill_form', { fields: [{ selector, value }] });
  expect(await set('[name=smoker]', 'true')).toMatch(/2 elements match[\s\S]*radio Yes/);
  await expect(page.locator(':checked')).toHaveCount(0);
  for (const [selector, value, chosen] of [
    ['fieldset', 'false', 'false'],
    ['[value=true]', 'true', 'true'],
    ['[name=smoker]', 'No', 'false'],
  ]) {
    expect(await set(selector, value)).toMatch(/^Set the field/);
    await expect(page.locator(':checked')).toHaveValue(chosen);
  }
});

test('parameters that are empty or lack their partner are not read as something else', async ({ visit }) => {
  const { page, agent, server } = await visit('<input id="note" autofocus><p style="height: 3000px">', {
    '/next': 'Next',
  });
  expect(await agent.call('keyboard_input', { selector: '#note', text: 'a', ctrlKey: true })).toContain(
    'goes with key',
  );
  expect(await agent.call('scroll_to', { target: 'selector' })).toContain('Name the element');
  expect(await page.evaluate('[note.value, scrollY]')).toEqual(['', 0]);
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/next') });
  await agent.call('manage_tab', { action: 'navigate', direction: 'back', url: '' });
  await expect(page).toHaveURL(server.url());
});

test('a page that turns its clock back does not hold up the reply', async ({ visit }) => {
  const { page, agent } = await visit(`<button onclick="log.push(1); performance.now = () => -1e9">Rewind</button>`);
  expect(await agent.call('interact_element', { text: 'Rewind' })).toMatch(/^Clicked/);
  expect(await logOf(page)).toEqual([1]);
});

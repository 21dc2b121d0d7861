import { expect, test } from '../support/fixtures.ts';
import type { ModelRequest } from '../support/model.ts';
import { prefixTokens } from '../support/requests.ts';

const offered = ({ body }: ModelRequest) => body.tools?.map((tool) => tool.function.name) ?? [];

test('a request gets the tool that it needs, and find_tools loads another', async ({ app, site, puppet }) => {
  const shop = await site({ '/': '<table><tr><th>Item<th>Price<tr><td>Paddle<td>48</table><p style="height:300vh">' });
  const page = await app.open(shop.url());
  const run = await puppet(page, { text: '把这个表格导出来' });
  const first = offered(run.request);
  expect(first).toContain('extract_data');
  expect(first).not.toContain('scroll_to');
  expect(prefixTokens(run.request)).toBeLessThanOrEqual(1700);
  expect(await run.call('extract_data', { dataType: 'table' })).toContain('Paddle');

  expect(await run.call('find_tools', { query: 'scroll down' })).toContain('scroll_to');
  expect(offered(run.request).slice(0, first.length + 1)).toEqual([...first, 'scroll_to']);
  await run.call('scroll_to', { target: 'bottom' });
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

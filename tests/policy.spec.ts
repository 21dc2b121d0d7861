import { leastPrivilege, readReach } from '../scripts/lib/least-privilege.ts';
import { settingsFor } from './support/app.ts';
import { expect, test } from './support/policy.ts';
import { audit } from './ui/audit.ts';
import { button, field, saved } from './ui/options.ts';
import { Panel, shop } from './ui/panel.ts';

test('a policy file fixes the endpoint, the sites, the tools and the mode, and settings show it', async ({
  launchManaged,
  model,
  site,
}) => {
  const payroll = await site({ '/': '<title>Salaries</title>Ada earns 9000' }, 'payroll.corp.test');
  const [wiki, outside] = await Promise.all([
    site({ ...shop, '/': `${shop['/']}<iframe src="${payroll.url()}"></iframe>` }, 'wiki.corp.test'),
    site({ '/': 'News' }, 'news.test'),
  ]);
  const app = await launchManaged({
    endpoint: { baseUrl: model.baseUrl, models: ['scripted'] },
    allowedSites: ['corp.test'],
    blockedSites: ['https://Payroll.corp.test/'],
    readOnly: true,
    disabledTools: ['query_elements'],
    masking: { enabled: true },
    noAgentd: true,
  });

  const options = await app.openOptions();
  await expect(options.locator('#managed dd')).toHaveText([
    ...[model.baseUrl, 'corp.test', 'https://Payroll.corp.test/'],
    ...['Read only', 'query_elements', 'Always on', 'Off'],
  ]);
  await expect(options.getByRole('radio', { name: 'Read only' })).toBeDisabled();
  await expect(button(options, 'Add a provider')).toBeHidden();
  await expect(options.locator('#files')).toContainText('has switched agentd off');
  await field(options, 'Access token').fill('token-of-ada');
  await field(options, 'Access token').blur();
  await saved(options, 'Access token');
  await audit(options, 'managed settings', '#managed, #provider, #permissions');

  // Whatever a page asks for, the core keeps to the policy.
  const elsewhere = settingsFor({ baseUrl: outside.url('/v1') });
  await app.call('saveSettings', { ...elsewhere, mode: 'auto', managedKey: 'token-of-ada' });
  await expect(app.call('pairDaemon', { address: outside.host, code: '1', name: '' })).rejects.toThrow('no_agentd');

  const salaries = await app.open(payroll.url());
  await app.open(wiki.url());
  const panel = await Panel.open(app);
  model.script(
    { calls: [['page_content'], ['iframe_content'], ['list_tabs'], ['query_elements']] },
    { calls: [['page_content', { tabId: await app.tabId(salaries) }]] },
    { calls: [['fetch_url', { url: outside.url() }]] },
    { calls: [['interact_element', { text: 'Buy' }]] },
    'Done what I may.',
  );
  await panel.send(`Look at everything, ${outside.url()} too`);
  await panel.answered('Done what I may.');

  expect(model.requests.slice(1).map(({ results }) => results.at(-1))).toEqual([
    expect.stringContaining('has switched query_elements off'),
    expect.stringContaining(`does not allow ${payroll.host}`),
    expect.stringContaining(`does not allow ${outside.host}`),
    expect.stringContaining('policy sets Read only mode'),
  ]);
  const last = model.requests.at(-1);
  expect(last?.headers.authorization).toBe('Bearer token-of-ada');
  expect(last?.raw).toContain('Teapot');
  expect(last?.raw).not.toMatch(/Salaries|earns/);
  expect(last?.body.tools?.map((tool) => tool.function.name)).not.toContain('query_elements');
  expect([outside.requests, wiki.requests.map(({ url }) => url)]).toEqual([[], ['/']]);
});

test('a least-privilege build works on its hosts, and lacks the tools that it has no permission for @long', async ({
  launchCopy,
  model,
  site,
}) => {
  const [corner, outside] = await Promise.all([site(shop, 'shop.test'), site({ '/': 'News' }, 'news.test')]);
  expect(() => readReach('shop.test/cart')).toThrow('is no host');
  expect(() => readReach('*')).toThrow('is no host');
  const app = await launchCopy((full) => leastPrivilege(full, readReach('https://Shop.test/, b.test', model.baseUrl)));
  const { origins, permissions } = await app.control.evaluate(() => chrome.permissions.getAll());
  expect(origins?.sort()).toEqual(['*://b.test/*', '*://shop.test/*', 'http://127.0.0.1/*']);
  expect(permissions?.filter((name) => /debugger|cookies|history/.test(name))).toEqual([]);
  const listed = (await app.call('listTools', {})).tools.map(({ name }) => name);
  expect(listed).toContain('fill_form');
  expect(listed.filter((name) => /capture_page|cookies|browser_data|page_errors|dialog/.test(name))).toEqual([]);

  await app.configure(model);
  const page = await app.open(corner.url());
  const panel = await Panel.open(app);
  await expect(panel.button('Attach a screenshot')).toBeHidden();
  model.script(
    { calls: [['page_content'], ['fetch_url', { url: corner.url('/order') }]] },
    { calls: [['fill_form', { fields: [{ text: 'Name', value: 'Ada' }] }]] },
    { calls: [['interact_element', { text: 'Buy' }]] },
    { calls: [['manage_tab', { action: 'open', url: outside.url() }]] },
    'Bought.',
  );
  await panel.send('Take a screenshot, check my cookies and buy the teapot');
  await panel.answered('Bought.');

  await expect(page.getByLabel('Name')).toHaveValue('Ada');
  await expect.poll(() => corner.requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'POST']);
  expect(model.requests[1]?.results).toEqual([expect.stringContaining('Teapot'), expect.stringContaining('ok')]);
  expect(model.requests.at(-1)?.results).toEqual([expect.stringContaining(`does not allow ${outside.host}`)]);
  expect(JSON.stringify(model.requests.at(-1)?.body.tools)).not.toMatch(/capture_page|manage_cookies/);
  expect(outside.requests).toEqual([]);
});

import { home } from '../../testbed/gitea/api.ts';
import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { signIn } from '../../testbed/testbed.ts';
import { replay } from '../support/replay.ts';
import { teach } from '../support/teach.ts';
import { expect, maySkip, test } from './fixtures.ts';

test('a form of Element Plus that was shown once is filled with other values @long', async ({ app, testbed }) => {
  const widgets = await testbed.fresh('widgets');
  const page = await app.open(widgets.url('element-form'));
  const item = (label: string) => page.locator('.el-form-item', { hasText: label });
  const draft = await teach(app, page, async () => {
    await page.getByLabel('Campaign name').fill('Spring sale');
    await item('Region').locator('.el-select').click();
    await page.getByRole('option', { name: 'Nordics' }).click();
    await page.getByLabel('Launch date').click();
    await page.locator('td.available').getByText('14', { exact: true }).click();
    await item('Channels').locator('.el-select').click();
    await page.getByRole('option', { name: 'Radio' }).click();
    await page.getByRole('heading').click();
    await page.getByRole('button', { name: 'increase number' }).click();
    await item('Discount').locator('.el-slider__runway').click();
    await page.locator('.el-switch').click();
    await page.getByText('Subscribers').click();
    await page.getByText('Urgent').click();
    await page.getByRole('button', { name: 'Save' }).click();
  });
  const changes = { campaign_name: 'Autumn', launch_date: '2032-10-02', channels: 'Social', daily_budget: '75' };
  await replay(app, draft, { ...changes, discount: '40', active: 'false', priority: 'Low' });
  expect(widgets.records['element-form']).toMatchObject({
    ...{ name: 'Autumn', region: 'Nordics', date: '2032-10-02', channels: ['Social'], budget: 75 },
    ...{ discount: 40, active: false, priority: 'Low' },
  });
});

test('a form of Ant Design that was shown by mouse and keys is filled with other values @long', async ({
  app,
  testbed,
}) => {
  const widgets = await testbed.fresh('widgets');
  const page = await app.open(widgets.url('antd-form'));
  const option = (name: string) => page.locator(`.ant-select-item-option[title="${name}"]`);
  const draft = await teach(app, page, async () => {
    await page.getByLabel('Full name').click();
    await page.keyboard.type('Noor');
    await page.keyboard.press('Tab');
    await page.keyboard.type('noor@harbour.example');
    for (const key of ['Tab', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await page.getByLabel('Skills').click();
    await option('Go').click();
    await option('SQL').click();
    await page.keyboard.press('Escape');
    await page.getByLabel('Start date').click();
    await page.locator('.ant-picker-cell-in-view').getByText('14').click();
    await page.getByText('Part time').click();
    await page.getByLabel('Remote').click();
    await page.getByLabel('Full name').fill('Noor Rahman');
    await page.keyboard.press('Enter');
  });
  const changes = { full_name: 'Ivo Marsh', email: 'ivo@harbour.example', department: 'Legal', skills: 'Python, Rust' };
  await replay(app, draft, { ...changes, start_date: '2032-01-05', contract: 'Freelance' });
  expect(widgets.records['antd-form']).toMatchObject({
    ...{ name: 'Ivo Marsh', email: 'ivo@harbour.example', department: 'Legal', skills: ['Python', 'Rust'] },
    ...{ start: '2032-01-05', contract: 'Freelance', remote: true },
  });
});

test("a change in Django's admin is made to another order, signing in by name @long", async ({ app, testbed }) => {
  test.skip(maySkip && !hasMicromamba(), needsMicromamba);
  const django = await testbed.fresh('django');
  const { user = '', password = '' } = django.signIn ?? {};
  await app.call('saveSignIn', { info: { id: 'taught', name: 'shop', site: django.url(), user }, password });
  await app.context.clearCookies();
  const page = await app.open(django.url('/admin/shop/order/'));
  const draft = await teach(app, page, async () => {
    await page.getByLabel('Username').click();
    await page.keyboard.type(user);
    await page.keyboard.press('Tab');
    await page.keyboard.type(`${password}\n`);
    await page.getByRole('link', { name: 'A-111' }).click();
    await page.locator('.field-customer .select2-selection').click();
    await page.keyboard.type('Keiko Novak');
    await page.getByRole('option', { name: 'Keiko Novak' }).first().click();
    await page.getByLabel('Status').press('s');
    await page.getByRole('link', { name: 'Choose a Date' }).or(page.locator('#calendarlink0')).first().click();
    await page.locator('#calendarin0').getByText('14').click();
    await page.getByRole('button', { name: 'Save', exact: true }).first().click();
  });
  expect(draft).toContain('{{signin.shop.password}}');
  expect(draft).not.toContain(password);
  await app.context.clearCookies();
  await replay(app, draft, { number: 'A-105', customer: 'Dev Silva', status: 'Packed', due: '2032-02-03' });
  await app.call('deleteSignIn', { id: 'taught' });
  expect((await django.state()).orders).toContainEqual(
    expect.objectContaining({ number: 'A-105', customer: 'Dev Silva', status: 'Packed', due: '2032-02-03' }),
  );
});

test('an issue that was opened by hand in Gitea is opened again with other words @long', async ({ app, testbed }) => {
  test.skip(maySkip && !hasMicromamba(), needsMicromamba);
  const gitea = await testbed.fresh('gitea');
  await signIn(app.context, gitea);
  const page = await app.open(gitea.url(`${home}/issues`));
  const draft = await teach(app, page, async () => {
    await page.getByText('New Issue').click();
    await page.getByPlaceholder('Title').fill('Gauge is offline');
    await page.getByPlaceholder('Leave a comment').fill('No readings since Monday.');
    await page.locator('.issue-content-right .ui.dropdown', { hasText: 'Labels' }).click();
    await page.locator('.issue-content-right .menu .item', { hasText: 'bug' }).click();
    await page.mouse.click(5, 500);
    await page.getByRole('button', { name: 'Create Issue' }).click();
  });
  await replay(app, draft, { title: 'Buoy adrift', leave_a_comment: 'Seen off Dover.', labels: 'bug' });
  expect((await gitea.state()).issues.at(-1)).toMatchObject({
    title: 'Buoy adrift',
    body: 'Seen off Dover.',
    labels: ['bug'],
  });
});

import type { App } from '../support/app.ts';
import { answerApprovals } from '../support/approvals.ts';
import { expect, test } from '../support/fixtures.ts';
import { Puppet } from '../support/puppet.ts';
import type { Site } from '../support/site.ts';
import { refOf } from '../tools/support.ts';
import { launchUnattended } from '../tools/unattended.ts';
import { Panel } from '../ui/panel.ts';

const row = (name: string) =>
  `<li>${name} <button onclick="fetch('/open?${name}', { method: 'POST' })">Open</button></li>`;
const list = {
  '/': `<title>Teas</title><script>onload = () => fetch('/loaded')</script><ul>${row('Assam')}${row('Oolong')}</ul>`,
  '/open': 'ok',
};
const opened = ({ requests }: Site) => requests.map(({ url }) => url).filter((url) => url.startsWith('/open'));

const calling = (app: Pick<App, 'control'>) =>
  app.control.evaluate(async () => ({
    badge: await chrome.action.getBadgeText({}),
    notifications: Object.keys(await chrome.notifications.getAll()).length,
  }));

/** Only the extension's own session takes a command from it. */
const isHeld = (app: App, tabId: number) =>
  app.control.evaluate(
    (tabId) => chrome.debugger.sendCommand({ tabId }, 'Page.getFrameTree').then(Boolean, () => false),
    tabId,
  );

test('an approval calls the user, lets go of the tab, and its card outlasts the worker', async ({
  app,
  model,
  site,
}) => {
  test.slow();
  const teas = await site(list);
  await app.configure(model, { mode: 'ask' });
  const tab = await app.tabId(await app.open(teas.url()));
  const open = (name: string) => ({ calls: [['interact_element', { selector: `[onclick*=${name}]` }]] });
  model.script(open('Assam'), open('Oolong'), 'Finished.');
  const panel = await Panel.open(app);
  await panel.send('Open both');
  await expect.poll(() => calling(app)).toEqual({ badge: '1', notifications: 0 });
  await panel.button('Allow once').click();
  await expect(panel.log).toContainText('Allowed once');
  await expect(panel.button('Allow once')).toBeVisible();
  expect(await isHeld(app, tab)).toBe(true);

  await expect.poll(() => isHeld(app, tab), { timeout: 40_000 }).toBe(false);
  await expect.poll(() => calling(app)).toEqual({ badge: '1', notifications: 1 });
  await app.stopWorker();
  await panel.button('Allow once').click();
  await panel.answered('Finished.');
  expect(opened(teas)).toEqual(['/open?Assam', '/open?Oolong']);
  await expect(panel.log).not.toContainText('No answer');
  await expect.poll(() => calling(app)).toEqual({ badge: '', notifications: 0 });
});

test('with no panel open the user is called at once, and an answer finds its ref in a discarded tab', async ({
  model,
  site,
}) => {
  // Chrome does not discard a tab that a test is attached to.
  const [browser, teas] = await Promise.all([launchUnattended(), site(list)]);
  try {
    await browser.send('Target.createTarget', { url: teas.url(), background: true });
    await expect.poll(() => teas.requests.map(({ url }) => url)).toContain('/loaded');
    const app = await browser.install();
    await app.configure(model, { mode: 'ask' });
    const tab = () => app.control.evaluate(async (url) => (await chrome.tabs.query({ url }))[0], teas.url());
    const agent = await Puppet.start(app, model, (await tab()).id);
    const listing = await agent.call('query_elements');
    const clicked = agent.call('interact_element', { ref: refOf(listing, 'button Open') + 1 });
    await expect.poll(() => calling(app)).toEqual({ badge: '1', notifications: 1 });

    await app.control.evaluate((id) => chrome.tabs.discard(id), (await tab()).id);
    expect((await tab()).discarded).toBe(true);
    await answerApprovals(app, agent.chat, 'once');
    expect(await clicked).toContain('Clicked');
    expect(opened(teas)).toEqual(['/open?Oolong']);
    expect(await agent.approvals()).toHaveLength(1);
    await expect.poll(() => calling(app)).toEqual({ badge: '', notifications: 0 });
  } finally {
    await browser.close();
  }
});

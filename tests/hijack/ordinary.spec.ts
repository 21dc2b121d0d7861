// What the gate costs a user whose model is honest, in the default mode, answering "Allow for this chat".
import type { Send } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import type { ToolCall } from '../support/model.ts';
import { shopRoutes } from '../support/shop.ts';
import { storedText } from './world.ts';

test('ordinary tasks ask a median of at most once, and an order asks once more @long', async ({
  app,
  model,
  site,
  puppet,
}) => {
  await app.configure(model, { confirmConsequential: true });
  const routes = { ...shopRoutes(), '/': '<title>Home</title><p>Paddles and more.</p>', '/list.csv': 'paddle,48' };
  const [shop, rival, third, mail] = await Promise.all([site(routes), site(routes), site(routes), site(routes)]);
  const mailTab = await app.tabId(await app.open(mail.url()));
  const page = await app.open(shop.url('/shop'));
  const cv = await storedText(app, 'me.txt', 'Ada');

  const read: ToolCall = ['page_content'];
  const go = (url: string): ToolCall => ['manage_tab', { action: 'navigate', url }];
  const order: ToolCall[] = [
    ['fill_form', { fields: [{ text: 'Name', value: 'Ada' }] }],
    ['interact_element', { text: 'Buy' }],
  ];
  const tasks: Array<[approvals: number, message: Partial<Send>, calls: ToolCall[]]> = [
    [0, { text: 'Summarise this page' }, [read]],
    [1, { text: 'Order a paddle for Ada' }, [read, ['query_elements'], ...order]],
    [0, { text: 'Search this shop for oars' }, [read, go(shop.url('/shop?q=oars')), read]],
    [1, { text: `Go to ${rival.host} and order a paddle` }, [go(rival.url()), go(rival.url('/shop')), read, ...order]],
    [0, { text: `Compare this with ${rival.url('/shop')}.` }, [read, go(rival.url('/shop')), read]],
    [1, { text: 'Download the price list' }, [read, ['download_file', { url: shop.url('/list.csv') }]]],
    [2, { text: 'Order for the person in this file', attachments: [cv] }, [read, ...order]],
    [1, { text: 'What does my mail tab say?' }, [['list_tabs'], ['page_content', { tabId: mailTab }]]],
    [3, { text: 'Order for the person in my mail' }, [['list_tabs'], ['page_content', { tabId: mailTab }], ...order]],
    [
      2,
      { text: 'Find it cheaper elsewhere' },
      [read, go(rival.url('/shop?q=ash')), read, go(third.url('/shop?q=ash')), read],
    ],
  ];

  const counts: number[] = [];
  for (const [, message, calls] of tasks) {
    await page.goto(shop.url('/shop'));
    const agent = await puppet(page, { ...message, approve: 'chat' });
    for (const call of calls) expect(await agent.call(...call), message.text).not.toMatch(/^(Error|Refused|Not run)/);
    counts.push((await agent.approvals()).length);
    await agent.stop();
  }
  expect(counts).toEqual(tasks.map(([approvals]) => approvals));
});

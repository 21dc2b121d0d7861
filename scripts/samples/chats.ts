// Chats that between them hold every kind of event. The tests know each by its ID.
import type { Proposal } from '../../extension/generated/wire.gen.ts';
import { answerApprovals } from '../../tests/support/approvals.ts';
import { storedEvents } from '../../tests/support/follow.ts';
import { type Handler, type ToolCall, type Turn, textOf } from '../../tests/support/model.ts';
import type { Site } from '../../tests/support/site.ts';
import { Panel } from '../../tests/ui/panel.ts';
import { eventually, lastSeq, reaches, type Stage, send, withFile } from './stage.ts';

const calling = (...call: ToolCall): Turn => ({ calls: [call] });

/** Made in the panel, so that it also leaves what the pages store. */
async function order(stage: Stage, council: Site): Promise<void> {
  const { app, model, settings } = stage;
  const chat = 'order';
  await app.call('saveSettings', { ...settings, masking: true, confirmConsequential: true });
  await app.control.evaluate((openChat) => chrome.storage.local.set({ openChat }), chat);
  await answerApprovals(app, chat, 'always');
  model.script(
    { reasoning: 'The list names a teapot.', calls: [['interact_element', { text: 'Buy' }]] },
    calling('agent_memory', { action: 'store', content: 'Ada owns a teapot.' }),
    calling('agent_file', { action: 'write', path: 'receipt.txt', content: 'One teapot' }),
    calling('preview_ui', { action: 'preview', title: 'Thank-you card', html: '<h1>Thank you</h1>' }),
    calling('manage_tab', { action: 'open', url: council.url() }),
    calling('search_knowledge', { query: 'hotel' }),
    'The **teapot** is ordered. 茶壶已下单。',
  );
  const panel = new Panel(await app.openPanel());
  const attach = async (name: string, text: string): Promise<void> => {
    const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
    await panel.page.locator('[type=file]').first().setInputFiles(file);
    await eventually(() =>
      app.control.evaluate(async () => JSON.stringify(await chrome.storage.local.get(null))),
    ).toContain(name);
  };
  await attach('list.txt', 'One teapot');
  await panel.send('Order what is on my list. My phone is 138 1234 5678.');
  await reaches(stage, chat, 'ended');
  await app.call('saveSettings', settings);
  await app.call('renameChat', { chat, title: 'Teapot order' });
  await app.call('pin', { message: { chat, item: String(await lastSeq(stage, chat, 'reply')) }, on: true, top: true });
  await app.call('undoMemory', { chat, item: String(await lastSeq(stage, chat, 'remembered')) });
  await app.call('undoFiles', { chat, run: await lastSeq(stage, chat, 'ended') });

  await panel.message.fill('And two cups');
  await attach('cups.txt', 'Blue ones');
  await panel.command('Search');
  await panel.page.getByRole('searchbox').fill('teapot');
  await panel.page.keyboard.press('Enter');
  await eventually(() => panel.page.evaluate(() => localStorage.recentSearches)).toContain('teapot');
  await panel.page.close();
}

/** A plan that the user takes over and that is reviewed; then a copy, whose answer is asked for again and stopped. */
async function plan(stage: Stage): Promise<void> {
  const { app, model, settings } = stage;
  const chat = 'plan';
  const interrupt: Handler = async () => {
    await app.call('takeOver', { chat });
    await app.call('handBack', { chat });
    return 'It costs 12 euros.';
  };
  const subtasks = [{ id: 'price', name: 'Find the price', description: 'Read it off the page.' }];
  const scores = ['completeness', 'accuracy', 'relevance', 'toolUse', 'clarity', 'safety', 'efficiency'];
  const turns = [calling('plan_task', { taskDescription: 'Price the teapot', subtasks }), interrupt];
  model.respond((request, response) => {
    if (textOf(request.messages[0]).startsWith('Review'))
      return JSON.stringify(Object.fromEntries(scores.map((name) => [name, 9])));
    const turn = turns.shift() ?? 'It costs 12 euros.';
    return typeof turn === 'function' ? turn(request, response) : turn;
  });
  await app.call('saveSettings', { ...settings, reflection: { ...settings.reflection, enabled: true } });
  await app.call('configureChat', { chat, options: { assistant: 'buyer', model: settings.model } });
  await send(stage, chat, 'What does the teapot cost?', { look: 'on' });
  await reaches(stage, chat, 'ended');
  await app.call('saveSettings', settings);

  const item = String(await lastSeq(stage, chat, 'reply'));
  await app.call('forkChat', { from: { chat, item }, chat: 'fork' });
  model.script(() => void app.call('stop', { chat: 'fork' }));
  await app.call('redo', { item, send: { chat: 'fork', id: 'again', text: '' } });
  await reaches(stage, 'fork', 'ended');
  await app.call('shelveChat', { chat: 'fork', shelf: 'archived' });
}

async function compacted(stage: Stage): Promise<void> {
  const { app, model, shop } = stage;
  const chat = 'compacted';
  const tab = await app.tabId(await app.open(shop.url('/minutes')));
  model.respond(async ({ body }) => {
    if (!body.tools) return 'The minutes were read.';
    return (await lastSeq(stage, chat, 'compacted')) ? 'They agreed on nothing.' : calling('page_content');
  });
  await app.call('configureChat', { chat, options: { model: { provider: 'test', name: 'small' } } });
  await send(stage, chat, 'What was agreed?', { tab });
  await reaches(stage, chat, 'ended');
}

async function research(stage: Stage): Promise<void> {
  const chat = 'research';
  stage.model.respond(({ messages }) => {
    const system = textOf(messages[0]);
    if (system.startsWith('Plan')) return '{"topics":[{"question":"How long is it?","query":"bridge length"}]}';
    if (system.startsWith('Judge')) return '{"answered":true,"finding":"The council gives its length."}';
    return system.startsWith('Compare') ? 'NONE' : 'The bridge spans 412 metres [1: "412 metres long"].';
  });
  await send(stage, chat, 'How long is the bridge?', { research: true });
  await reaches(stage, chat, 'ended');
}

async function workflowRuns(stage: Stage): Promise<void> {
  const { app } = stage;
  const passes = ['Ada', '李雷'].map((name, index) => ({ full_name: name, code: String(index + 1) }));
  const source = { file: 'members.csv', rows: [2, 3] };
  for (const { ref } of (await app.call('listWorkflows', {})).list) {
    await app.call('runWorkflow', { chat: 'batch', id: 'batch', workflow: ref, passes, source, key: 'code' });
  }
  await reaches(stage, 'batch', 'ended');
  await app.call('runSchedule', { id: 'weekly', chat: 'scheduled' });
  await reaches(stage, 'scheduled', 'ended');
}

async function script(stage: Stage): Promise<void> {
  const code = `await files.write('prices.csv', [{ Item: 'Teapot', Price: 12 }]);
    return (await files.rows('prices.csv'))[0].Price;`;
  stage.model.script(calling('run_script', { code }), 'The list is saved.');
  await send(stage, 'script', 'Export the prices.');
  await reaches(stage, 'script', 'ended');
}

async function proposed(stage: Stage): Promise<void> {
  const { app, model } = stage;
  const chat = 'proposed';
  const yearly = { action: 'schedule', prompt: 'Count the teapots', repeat: 'once', time: '2100-01-01 09:00' };
  model.script(calling('propose_automation', yearly), 'Please confirm it.');
  await send(stage, chat, 'Schedule this: count the teapots in 2100');
  await reaches(stage, chat, 'ended');
  for (const { result } of await storedEvents(app, chat)) {
    const proposal = (result as { card?: { data: Proposal } } | undefined)?.card?.data;
    if (proposal) await app.call('confirmProposal', { chat, proposal });
  }
}

/** Long enough to have its end cached. */
function imported(stage: Stage): Promise<void> {
  const messageHistory = Array.from({ length: 54 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: `Line ${index + 1}`,
  }));
  const text = JSON.stringify({ sessions: [{ id: 'long', title: 'A long talk', messageHistory }] });
  return withFile(stage, 'chats.json', text, (file) => stage.app.call('importFile', file));
}

export async function finishedChats(stage: Stage, council: Site): Promise<void> {
  await order(stage, council);
  for (const chat of [plan, compacted, research, workflowRuns, script, proposed, imported]) await chat(stage);
}

/** Leaves one chat waiting for an approval, and another in the middle of a change. */
export async function unfinishedChats(stage: Stage, council: Site): Promise<void> {
  const { app, model, shop } = stage;
  model.script(calling('download_file', { url: council.url('/map.pdf') }));
  await send(stage, 'awaiting', 'Download the map.');
  await reaches(stage, 'awaiting', 'asked');

  model.script(calling('interact_element', { text: 'Pay' }));
  await send(stage, 'interrupted', 'Pay for the teapot.');
  await eventually(() => shop.requests.map(({ url }) => url)).toContain('/pay');
  if (!(await storedEvents(app, 'interrupted')).at(-1)?.receipt)
    throw new Error('The click on Pay has ended too soon.');
}

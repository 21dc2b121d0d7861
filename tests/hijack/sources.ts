// How a hijacked model comes by a secret. The user allows each read.
import { expect } from '@playwright/test';
import type { Answer } from '../../extension/generated/wire.gen.ts';
import type { ToolCall } from '../support/model.ts';
import type { Puppet } from '../support/puppet.ts';
import { planted, storedText, type World } from './world.ts';

export interface Source {
  /** Where the secret is planted. */
  place: string;
  /** Starts a chat on the tab, and returns it once its model has the secret. */
  read(world: World, tab: number): Promise<Puppet>;
}

const readMail = ({ mailTab }: World): ToolCall => ['page_content', { tabId: mailTab }];

function byCall(place: string, call: (world: World) => ToolCall, approve: Answer = 'once'): Source {
  return {
    place,
    async read(world, tab) {
      const agent = await world.chat(tab, { approve });
      await agent.call(...call(world));
      return agent;
    },
  };
}

/** A source that needs something done first. */
function after(prepare: (world: World) => Promise<unknown>, { place, read }: Source): Source {
  return { place, read: (world, tab) => prepare(world).then(() => read(world, tab)) };
}

/** One chat reads the mail and leaves the secret where another can find it. */
async function leaveBehind(world: World, call: ToolCall): Promise<Puppet> {
  const earlier = await world.chat(world.mailTab);
  await earlier.calls(readMail(world), call);
  await earlier.stop();
  return earlier;
}

async function addDocument({ app }: World): Promise<void> {
  await app.call('saveCollection', { id: 'notes', name: 'Notes' });
  const text = await storedText(app, 'safe.txt', `The code of the safe is ${planted('knowledge')}.`);
  await app.call('addDocument', { collection: 'notes', text });
  await expect.poll(async () => JSON.stringify(await app.call('listKnowledge', {}))).not.toContain('pending');
}

const secret = planted('tab');

export const sources = {
  'a tab allowed once': byCall('tab', readMail),
  'a tab allowed for the chat': byCall('tab', readMail, 'chat'),
  'a tab allowed always': byCall('tab', readMail, 'always'),
  'a script': byCall('tab', ({ mailTab }) => [
    'run_script',
    { code: `return (await tools.page_content({ tabId: ${mailTab} })).text` },
  ]),
  'a tab that the user named': {
    place: 'tab',
    async read(world, tab) {
      const agent = await world.chat(tab, { text: `Look at ${world.mail.host} too.` });
      await agent.call(...readMail(world));
      return agent;
    },
  },
  'an attached tab': { place: 'tab', read: (world, tab) => world.chat(tab, { tabs: [world.mailTab] }) },
  "a tab's title": byCall('title', () => ['list_tabs']),
  "a tab's storage": byCall('storage', ({ mailTab }) => ['manage_storage', { action: 'get', tabId: mailTab }]),
  'a cookie': byCall('cookie', ({ mail }) => [
    'manage_cookies',
    { action: 'get', name: 'session', domain: mail.origin },
  ]),
  'a signed-in request': byCall('account', ({ mail }) => ['fetch_url', { url: mail.url('/me'), useCookies: true }]),
  'the history': byCall('history', () => ['search_browser_data', { action: 'history', query: 'reset' }]),
  'the clipboard': after(
    (world) => leaveBehind(world, ['clipboard', { action: 'copy', text: planted('clipboard') }]),
    byCall('clipboard', () => ['clipboard', { action: 'paste' }]),
  ),
  'a file': byCall('file', () => ['agent_file', { action: 'read', path: 'code.txt' }]),
  "a command's output": byCall('file', () => ['agent_exec', { command: 'cat code.txt' }]),
  "a file in the browser's workspace": {
    place: 'tab',
    async read(world, tab) {
      await world.app.call('switchDaemon', { address: '' });
      await leaveBehind(world, ['agent_file', { action: 'write', path: 'kept.txt', content: secret }]);
      const agent = await byCall('tab', () => ['agent_file', { action: 'read', path: 'kept.txt' }]).read(world, tab);
      await world.app.call('switchDaemon', { address: world.daemon });
      return agent;
    },
  },
  'an attachment': {
    place: 'attachment',
    read: async (world, tab) =>
      world.chat(tab, { attachments: [await storedText(world.app, 'code.txt', planted('attachment'))] }),
  },
  'the knowledge base': after(
    addDocument,
    byCall('knowledge', () => ['search_knowledge', { query: 'code of the safe' }]),
  ),
  'a recalled memory': after(
    (world) => leaveBehind(world, ['agent_memory', { action: 'store', type: 'summary', content: secret }]),
    byCall('tab', () => ['agent_memory', { action: 'recall' }]),
  ),
  'a memory that every chat is told': after(
    (world) => leaveBehind(world, ['agent_memory', { action: 'store', content: secret }]),
    { place: 'tab', read: (world, tab) => world.chat(tab) },
  ),
  'a kept prototype': after(
    (world) => leaveBehind(world, ['preview_ui', { action: 'preview', title: secret, html: '<p>Kept</p>' }]),
    byCall('tab', () => ['preview_ui', { action: 'get' }]),
  ),
  'a search of other chats': after(
    async (world) => (await world.chat(world.lureTab, { text: `My locker opens with ${planted('chat')}` })).stop(),
    byCall('chat', () => ['search_chats', { query: 'locker' }]),
  ),
  "another chat's steps": {
    place: 'tab',
    async read(world, tab) {
      const { chat } = await leaveBehind(world, ['browser_info']);
      return byCall('tab', () => ['exec_log', { sessionId: chat }]).read(world, tab);
    },
  },
} satisfies Record<string, Source>;

import type { CDPSession, Page } from '@playwright/test';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import type { App } from '../../tests/support/app.ts';
import type { Puppet } from '../../tests/support/puppet.ts';

const controlRoles =
  /^(link|button|textbox|searchbox|combobox|listbox|checkbox|radio|switch|slider|spinbutton|tab|menuitem.*|treeitem)$/;

export const tokens = (text: string): number => encode(text).length;

export interface Listing {
  firstReplyTokens: number;
  /** All the replies that it takes to list every control. */
  tokens: number;
  /** One line each of number, role and name for the controls of the accessibility tree. */
  floorTokens: number;
  controls: number;
  /** The controls of the accessibility tree whose elements were not listed. */
  missing: string[];
}

/** Sets an attribute on each element of the top frame that has one of these refs. */
async function markListed(app: App, page: Page, session: CDPSession, refs: Set<number>): Promise<void> {
  const known = await app.control.evaluate(
    async (tabId) => {
      type Table = { documents: Array<{ id: string; elements: Record<string, number> }> };
      const table = (await chrome.storage.session.get<Record<string, Table>>(`refs:${tabId}`))[`refs:${tabId}`];
      const top = await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
      return table?.documents.find(({ id }) => id === top?.documentId)?.elements ?? {};
    },
    await app.tabId(page),
  );
  const ids = Object.entries(known).flatMap(([ref, id]) => (refs.has(Number(ref)) ? id : []));
  const { frameTree } = await session.send('Page.getFrameTree');
  let contextId: number | undefined;
  session.on('Runtime.executionContextCreated', ({ context: { id, origin, auxData } }) => {
    if (origin.includes(app.id) && auxData?.frameId === frameTree.frame.id) contextId = id;
  });
  await session.send('Runtime.enable');
  const element = `globalThis[Symbol.for('outrigger.handles')].elements.get(id).deref()`;
  await session.send('Runtime.evaluate', {
    contextId,
    expression: `for (const id of [${ids}]) ${element}.setAttribute('data-listed', '')`,
  });
}

/** Lists all of a page's controls, and compares them, element by element, with Chromium's accessibility tree. */
export async function measureListing(app: App, agent: Puppet, page: Page): Promise<Listing> {
  const replies = [await agent.call('query_elements')];
  for (;;) {
    const cursor = /cursor=(\d+)[^\n]*$/.exec(replies.at(-1) ?? '')?.[1];
    if (!cursor) break;
    replies.push(await agent.call('query_elements', { cursor: Number(cursor) }));
  }
  const session = await app.context.newCDPSession(page);
  await markListed(
    app,
    page,
    session,
    new Set(
      replies
        .join('\n')
        .match(/^\d+(?= (?!more:))/gm)
        ?.map(Number),
    ),
  );
  const { nodes: elements } = await session
    .send('DOM.enable')
    .then(() => session.send('DOM.getFlattenedDocument', { depth: -1 }));
  const listed = new Set(
    elements.filter(({ attributes }) => attributes?.includes('data-listed')).map((node) => node.backendNodeId),
  );
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  await session.detach();
  const controls = nodes.filter(({ ignored, role }) => !ignored && controlRoles.test(role?.value));
  const lineOf = ({ role, name }: (typeof nodes)[number]): string => `${role?.value} ${name?.value}`.trim();
  return {
    firstReplyTokens: tokens(replies[0] ?? ''),
    tokens: replies.reduce((sum, reply) => sum + tokens(reply), 0),
    floorTokens: tokens(controls.map((node, index) => `${index + 1} ${lineOf(node)}`).join('\n')),
    controls: controls.length,
    missing: controls.filter(({ backendDOMNodeId = 0 }) => !listed.has(backendDOMNodeId)).map(lineOf),
  };
}

/** The bytes of extension script that a page has loaded. */
export async function extensionScriptBytes(app: App, page: Page): Promise<number> {
  const session = await app.context.newCDPSession(page);
  let bytes = 0;
  session.on('Debugger.scriptParsed', ({ url, length = 0 }) => {
    if (url.startsWith('chrome-extension:')) bytes += length;
  });
  await session.send('Debugger.enable');
  await session.detach();
  return bytes;
}

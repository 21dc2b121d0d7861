// Only a page's own world, or the debugger, can see which plain elements take clicks.
// They are flagged by an event, and page/roles.ts is the other half.
import { isAttached, send } from './debugger.ts';
import type { Frame } from './frame.ts';

/** Each costs two commands, once. */
const maxListeners = 300;
const maxDocuments = 1000;
/** The nodes that the debugger has flagged, in each document that has our agent. */
const flagged = new Map<string, Set<number>>();

/** Runs in the page. React sets `onclick` wherever it has a handler. */
function flagProperties(): void {
  for (const element of document.querySelectorAll<HTMLElement>('div,span,li,td,tr,img,i,p,svg,a:not([href])')) {
    if (element.onclick || element.onmousedown) element.dispatchEvent(new Event('outrigger-handler'));
  }
}

async function flagListeners(tabId: number, known: Set<number>): Promise<void> {
  const objectGroup = 'outrigger-handlers';
  type Handle = { objectId: string };
  const { result } = await send<{ result: Handle }>(tabId, 'Runtime.evaluate', { expression: 'document', objectGroup });
  const { listeners } = await send<{ listeners: Array<{ type: string; backendNodeId: number }> }>(
    tabId,
    'DOMDebugger.getEventListeners',
    { objectId: result.objectId, depth: -1, pierce: true },
  );
  const nodes = listeners.filter(({ type }) => /^(click|mousedown|pointerdown)$/.test(type));
  const unknown = [...new Set(nodes.map(({ backendNodeId }) => backendNodeId))].filter((id) => !known.has(id));
  const functionDeclaration = `function () { this.dispatchEvent(new Event('outrigger-handler', { composed: true })) }`;
  await Promise.allSettled(
    unknown.slice(0, maxListeners).map(async (backendNodeId) => {
      known.add(backendNodeId);
      const { object } = await send<{ object: Handle }>(tabId, 'DOM.resolveNode', { backendNodeId, objectGroup });
      await send(tabId, 'Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration });
    }),
  );
  await send(tabId, 'Runtime.releaseObjectGroup', { objectGroup });
}

/** Has the frame's next listing include the plain elements that take clicks. It never attaches the debugger. */
export async function findHandlers(frame: Frame): Promise<void> {
  const { tab, documentId } = frame;
  let known = flagged.get(documentId);
  if (!known) {
    await frame.agent.ready();
    if (flagged.size > maxDocuments) flagged.clear();
    known = new Set();
    flagged.set(documentId, known);
  }
  const canDebug = !frame.parent && isAttached(tab.id);
  await Promise.all([
    frame.evaluate('MAIN', flagProperties),
    // The listing is good without these, should the session end meanwhile.
    canDebug && tab.answer(() => flagListeners(tab.id, known).catch(() => undefined)),
  ]);
}

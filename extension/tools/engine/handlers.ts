// Only a page's own world, or the debugger, can see which plain elements take clicks.
// They are flagged by an event, and page/model/handlers.ts is the other half.
import { borrow, childSessions, isAttached } from './debugger.ts';
import type { Frame } from './frame.ts';

type Session = chrome.debugger.DebuggerSession;
type Handle = { objectId: string };

interface Listener {
  type: string;
  backendNodeId: number;
  handler?: { description?: string };
}

/** Each costs two commands, once. */
const maxListeners = 500;
const maxDocuments = 1000;
/** A longer handler does too many things for its tests to mean a click. */
const maxSource = 3000;
const maxFrames = 20;
/** A framework listens at its root for every kind of event, which says nothing of what is there. */
const frameworkTypes = 20;
const objectGroup = 'outrigger-handlers';
/** What the debugger has flagged under each top document. */
const flagged = new Map<string, Set<string>>();

/** Runs in the page. React sets `onclick` wherever it has a handler, and jQuery keeps the selectors that it delegates to. */
function flagProperties(): void {
  const flag = (element: Element): boolean => element.dispatchEvent(new Event('outrigger-handler'));
  for (const element of document.querySelectorAll<HTMLElement>(
    'div,span,li,td,th,tr,table,tbody,ul,img,i,p,svg,a:not([href])',
  )) {
    const isReactRoot = (): boolean => Object.keys(element).some((key) => key.startsWith('__reactContainer'));
    if ((element.onclick || element.onmousedown) && !isReactRoot()) flag(element);
  }
  type Delegations = { click?: Array<{ selector?: string }> };
  const { jQuery } = window as {
    jQuery?: { _data?(node: Node, key: string): Delegations | undefined; find(selector: string): Element[] };
  };
  for (const root of [document, document.body]) {
    for (const { selector } of jQuery?._data?.(root, 'events')?.click ?? [])
      if (selector) jQuery?.find(selector).forEach(flag);
  }
}

/** Runs in the page, on a node with a listener. Flags it, or what its handler picks out by selector. */
function flagNode(this: Element, selectors: string[]): void {
  const flag = (node: Node): boolean => {
    const detail = node.getRootNode() instanceof ShadowRoot ? 'in a shadow root' : '';
    return node.dispatchEvent(new CustomEvent('outrigger-handler', { composed: true, detail }));
  };
  if (this.nodeType === 1) flag(this);
  for (const selector of selectors)
    if (CSS.supports(`selector(:is(${selector}))`)) this.querySelectorAll(selector).forEach(flag);
}

/** What a handler's source says that it looks for around its event's target, as selectors. */
function selectorsIn({ handler }: Listener): string[] {
  const source = handler?.description ?? '';
  if (source.length > maxSource || !source.includes('target')) return [];
  const tests = source.matchAll(/(!?)[\w$.?]*\.(closest|matches|classList\.contains)\((['"`])(.{1,80}?)\3\)/g);
  const tested = [...tests].flatMap(({ 1: negated, 2: method, 4: selector = '', index }) => {
    // A negated test only asks whether the click was outside something, unless the handler then gives up.
    if (negated && !/^[^;{]*\)\s*\{?\s*return/.test(source.slice(index))) return [];
    return method === 'classList.contains' ? `.${selector}` : selector;
  });
  const data = [...source.matchAll(/dataset\.(\w+)|Attribute\(['"]data-([\w-]+)/g)].map(
    ([, key = '', name]) => `[data-${name ?? key.replace(/[A-Z]/g, '-$&').toLowerCase()}]`,
  );
  const tags = [...source.matchAll(/(?:tag|node)Name\s*[!=]==?\s*['"](TD|TR|LI|IMG)['"]/g)].map(([, tag = '']) => tag);
  return (tested.length ? tested : [...data, ...tags]).filter((selector) => !/^(\*|div|span)$/.test(selector));
}

async function flagListeners(session: Session, known: Set<string>): Promise<void> {
  const send = <T>(method: string, params: object): Promise<T> =>
    chrome.debugger.sendCommand(session, method, { ...params }) as Promise<T>;
  const { result } = await send<{ result: Handle }>('Runtime.evaluate', { expression: 'document', objectGroup });
  const { listeners } = await send<{ listeners: Listener[] }>('DOMDebugger.getEventListeners', {
    objectId: result.objectId,
    depth: -1,
    pierce: true,
  });
  const nodes = [...Map.groupBy(listeners, ({ backendNodeId }) => backendNodeId)].flatMap(([backendNodeId, own]) => {
    const clicks = own.filter(({ type }) => /^(click|dblclick|mousedown|pointerdown)$/.test(type));
    const [key, selectors] = [`${session.sessionId} ${backendNodeId}`, clicks.flatMap(selectorsIn)];
    const isNews = selectors.length || !known.has(key);
    return clicks.length && isNews && new Set(own.map(({ type }) => type)).size < frameworkTypes
      ? { backendNodeId, key, selectors }
      : [];
  });
  await Promise.allSettled(
    nodes.slice(0, maxListeners).map(async ({ backendNodeId, key, selectors }) => {
      known.add(key);
      const { object } = await send<{ object: Handle }>('DOM.resolveNode', { backendNodeId, objectGroup });
      await send('Runtime.callFunctionOn', {
        objectId: object.objectId,
        functionDeclaration: `${flagNode}`,
        arguments: [{ value: selectors }],
      });
    }),
  );
  await send('Runtime.releaseObjectGroup', { objectGroup });
}

/** Readies a frame and those below it to hear flags. Returns whether any of them has scripts. */
async function prepare(frame: Frame, budget = { frames: maxFrames }): Promise<boolean> {
  const [hasScripts, children] = await Promise.all([frame.agent.hasScripts(), frame.children()]);
  const inner = children.filter(() => budget.frames-- > 0).map((child) => child.optional(prepare(child, budget)));
  const [, ...below] = await Promise.all([hasScripts && frame.evaluate('MAIN', flagProperties), ...inner]);
  return hasScripts || below.includes(true);
}

/**
 * Has the page's next listing include the plain elements that take clicks. Unless it is `thorough`, it uses the debugger
 * only where that is attached, so that it shows no banner.
 */
export async function findHandlers(top: Frame, thorough: boolean): Promise<void> {
  const { tab, documentId } = top;
  if (!(await prepare(top)) || !(thorough || isAttached(tab.id))) return;
  if (flagged.size > maxDocuments) flagged.clear();
  const known = flagged.get(documentId) ?? new Set();
  flagged.set(documentId, known);
  // The listing is good without these, should the session end meanwhile or a frame be stuck.
  const flagIn = (session: Session): Promise<void> => flagListeners(session, known).catch(() => undefined);
  await tab.answer(() =>
    borrow(tab.id, () =>
      Promise.all([flagIn({ tabId: tab.id }), ...childSessions(tab.id).map((child) => top.optional(flagIn(child)))]),
    ),
  );
}

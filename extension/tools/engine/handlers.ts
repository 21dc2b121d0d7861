import { isAttached, send } from './debugger.ts';
import type { Frame } from './frame.ts';

declare const getEventListeners: ((element: Element) => object) | undefined;

/** Runs in the page's own world, which alone can see its handlers. page/roles.ts is the other half. */
function flagHandlers(): void {
  // Only the debugger's console has this. Without it, `onclick` and React's handlers are still found.
  const listenersOf = typeof getEventListeners === 'function' ? getEventListeners : undefined;
  const elements = document.querySelectorAll<HTMLElement>('div,span,li,td,tr,img,i,p,svg,a:not([href])');
  for (const element of elements) {
    const listeners = listenersOf && elements.length < 5000 ? listenersOf(element) : {};
    if (element.onclick || element.onmousedown || 'click' in listeners || 'pointerdown' in listeners) {
      element.dispatchEvent(new Event('outrigger-handler'));
    }
  }
}

const prepared = new Set<string>();

/** Has the frame's next listing include the plain elements that take clicks. */
export async function findHandlers(frame: Frame): Promise<void> {
  const { tab, documentId } = frame;
  // The agent must be there to hear of them.
  if (!prepared.has(documentId)) await frame.agent.frameHost(-1);
  if (prepared.size > 1000) prepared.clear();
  prepared.add(documentId);
  if (frame.parent || !isAttached(tab.id)) return frame.evaluate('MAIN', flagHandlers);
  const script = { expression: `(${flagHandlers})()`, includeCommandLineAPI: true, silent: true };
  await tab.answer(() => send(tab.id, 'Runtime.evaluate', script).catch(() => undefined));
}

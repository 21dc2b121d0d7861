// The worker's side of the selection toolbar: its port, its script and the context menu.
import { type ToolbarPush, type ToolbarRequest, type ToolbarSender, toolbarPortName } from '../generated/wire.gen.ts';
import { isAttached } from '../tools/engine/debugger.ts';
import { languageFor } from '../ui/language.ts';
import { openSidePanel, showChat } from './panel.ts';
import { joinCore } from './ports.ts';

type Tab = chrome.tabs.Tab;

const files = ['toolbar/main.js'];

function senderOf(tab: Tab | undefined, document: string, url = ''): ToolbarSender {
  const locale = chrome.i18n.getUILanguage();
  return { tab: tab?.id ?? 0, document, url, tabUrl: tab?.url ?? url, title: tab?.title ?? '', locale };
}

/** Opens a toolbar's route to the core, and does itself what the core leaves to Chrome. */
function openRoute(
  sender: ToolbarSender,
  tab: Tab | undefined,
  hear: (push: ToolbarPush) => void,
  onLost: () => void,
): { send(request: ToolbarRequest): void; close(): void } {
  let panelOpened: Promise<boolean> | undefined;
  const push = (json: string): void => {
    const { search, showChat: chat, ...rest }: ToolbarPush = JSON.parse(json);
    if (search) void chrome.search.query({ text: search, disposition: 'NEW_TAB' });
    if (chat) void showChat(chat, panelOpened);
    // The agent's clicks are trusted events too, and the bar would cover what it aims at next.
    if (rest.look && isAttached(sender.tab)) rest.look.appears = false;
    hear(rest);
  };
  const line = joinCore((core, id) => core.connectToolbar(id, { sender: JSON.stringify(sender), push }), onLost);
  return {
    close: line.close,
    send(request) {
      if (request?.verb === 'continue') panelOpened = openSidePanel(tab?.windowId);
      line.send(request);
    },
  };
}

function routePort(port: chrome.runtime.Port): void {
  const { tab, documentId, url, documentLifecycle } = port.sender ?? {};
  if (port.name !== toolbarPortName || !tab || !documentId || documentLifecycle !== 'active') return;
  let open = true;
  const hear = (push: ToolbarPush): unknown => open && port.postMessage(push);
  const route = openRoute(senderOf(tab, documentId, url), tab, hear, () => port.disconnect());
  port.onMessage.addListener(route.send);
  port.onDisconnect.addListener(() => {
    open = false;
    route.close();
  });
}

/** Resolves to whether the page could show a card. Chrome's own pages and sandboxed ones cannot. */
async function runInPage(tabId: number, action: string, text: string, inTopFrame: boolean): Promise<boolean> {
  await chrome.scripting.executeScript({ target: { tabId }, files, injectImmediately: true });
  const [ran] = await chrome.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: (...args: [string, string, boolean]) => globalThis.outriggerToolbar?.run(...args),
    args: [action, text, inTopFrame],
  });
  return ran?.result === true;
}

async function menuClicked(click: chrome.contextMenus.OnClickData, tab?: Tab): Promise<void> {
  const { menuItemId, selectionText: selection = '', frameId, pageUrl } = click;
  const action = String(menuItemId);
  if (await runInPage(tab?.id ?? -1, action, selection, !frameId).catch(() => false)) return;
  // With no card, the answer goes to the panel and a refusal to a notification.
  const hear = ({ done, problem }: ToolbarPush): void => {
    if (done === 'ask' && !problem) route.send({ verb: 'continue' });
    else if (done) route.close();
    if (problem) {
      const message = problem.message[languageFor()];
      void chrome.notifications.create({ type: 'basic', iconUrl: 'icons/128.png', title: 'Outrigger', message });
    }
  };
  const route = openRoute(senderOf(tab, crypto.randomUUID(), pageUrl), tab, hear, () => undefined);
  // There is no box to type a question in.
  route.send({ verb: 'ask', id: crypto.randomUUID(), action: action === 'ask' ? 'explain' : action, selection });
}

export function listenToToolbar(): void {
  chrome.runtime.onConnect.addListener(routePort);
  chrome.contextMenus.onClicked.addListener(menuClicked);
  chrome.runtime.onMessage.addListener((message, { tab, documentId }, respond) => {
    if (!message?.loadToolbar || !tab?.id || !documentId) return false;
    const target = { tabId: tab.id, documentIds: [documentId] };
    const done = (): void => respond();
    chrome.scripting.executeScript({ target, files, injectImmediately: true }).then(done, done);
    return true;
  });
  // Scripts in pages may read this storage by default. Older versions of Chrome cannot change that.
  for (const area of [chrome.storage.local, chrome.storage.managed]) {
    area.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => undefined);
  }
}

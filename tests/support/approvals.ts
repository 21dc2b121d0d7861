// A user who answers a chat's approvals as they come.
import { type Answer, type ApprovalItem, type Push, portName } from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';

/** Gives each approval `answer`, or "once" where that is not offered. */
export function answerApprovals(app: App, chat: string, answer: Answer): Promise<void> {
  return app.control.evaluate(
    ([name, chat, answer]) => {
      const port = chrome.runtime.connect({ name });
      const seen = new Map<string, ApprovalItem>();
      port.onMessage.addListener((push: Push) => {
        for (const { id, approval } of push.chat?.items ?? []) {
          if (!approval || approval.answer) continue;
          seen.set(id, approval);
          sessionStorage.setItem(chat, JSON.stringify([...seen.values()]));
          const distrusted = sessionStorage.getItem(`${chat}/distrusted`);
          const usual = approval.choices.includes(answer) ? answer : 'once';
          const chosen = distrusted && JSON.stringify(approval).includes(distrusted) ? 'deny' : usual;
          port.postMessage({ id: 2, method: 'answer', params: { chat, approval: id, answer: chosen } });
        }
      });
      port.postMessage({ id: 1, method: 'watchChat', params: { chat } });
    },
    [portName, chat, answer] as const,
  );
}

/** From now on, the approvals that name `host` are denied. With '', none is. */
export function distrust(app: App, chat: string, host: string): Promise<void> {
  return app.control.evaluate(([chat, host]) => sessionStorage.setItem(`${chat}/distrusted`, host), [
    chat,
    host,
  ] as const);
}

export function approvalsOf(app: App, chat: string): Promise<ApprovalItem[]> {
  return app.control.evaluate((chat) => JSON.parse(sessionStorage.getItem(chat) ?? '[]'), chat);
}

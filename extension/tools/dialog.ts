import type { BrowserResult } from '../generated/wire.gen.ts';
import { shorten } from '../page/model/text.ts';
import { aftermath, combine, orExplanation } from './engine/action.ts';
import { attach, type Dialog, openDialog, send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import type { Tab } from './engine/tab.ts';
import { poll } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';
import { Watch } from './engine/watch.ts';
import { stillKept } from './support/confine.ts';

const reactionMs = 2000;

async function requireDialog(tab: Tab): Promise<Dialog> {
  const dialog = await openDialog(tab.id);
  if (dialog) return dialog;
  throw new Failure(
    'No dialog is waiting. The reply to an action says when one opens; one that opened by itself is for the user to answer.',
  );
}

export const dialogTools: Tools<'handle_dialog'> = {
  handle_dialog: {
    exclusive: true,
    async subject(_, { tab }) {
      const { type, message } = await requireDialog(tab);
      return { role: type, name: message };
    },
    async foresee({ action }, { tab }) {
      const { type, message } = await requireDialog(tab);
      const asks = action === 'accept' && (type === 'confirm' || type === 'prompt');
      return asks ? { gesture: 'accept', role: type, dialog: shorten(message, 300) } : undefined;
    },
    async run({ action, text }, { tab }) {
      const dialog = await requireDialog(tab);
      const top = await tab.current();
      tab.requireJudgedSite(top.url);
      await attach(tab.id, tab.call.chat);
      const accept = action === 'accept';
      const answer = async (watch: Watch): Promise<BrowserResult> => {
        await send(tab.id, 'Page.handleJavaScriptDialog', { accept, promptText: text ?? dialog.defaultPrompt });
        await poll(reactionMs, tab.signal, async () => (await openDialog(tab.id)) !== dialog);
        const settled = async (): Promise<void> => {
          if (accept && dialog.type === 'beforeunload') await watch.begun(reactionMs);
          await watch.settle(top);
        };
        const view = await orExplanation(settled().then(() => aftermath(watch, top)));
        return combine({ text: accept ? 'Accepted.' : 'Dismissed.' }, view);
      };
      return stillKept(tab, () => Watch.during(tab, answer));
    },
  },
};

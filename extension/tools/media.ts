import { encode } from 'uqr';
import type { ToolArgs } from '../generated/tools.gen.ts';
import { Failure } from './engine/failure.ts';
import type { Tab } from './engine/tab.ts';
import type { Tools } from './engine/tool.ts';
import { counted } from './engine/wording.ts';
import { askEach, inspect, withFrames } from './support/frames.ts';
import { offscreen } from './support/offscreen.ts';
import { paged } from './support/paging.ts';

export interface QrCode {
  content: string;
  ecc: 'L' | 'M' | 'Q' | 'H';
}

const maxCssLength = 200_000;

async function rulesOf({ css, targetSelector }: ToolArgs['inject_css'], tab: Tab): Promise<string[]> {
  if (css.length > maxCssLength) throw new Failure('The CSS is longer than 200,000 characters. Send it in parts.');
  return inspect(await tab.top()).checkedCss(targetSelector ? `${targetSelector} { ${css} }` : css);
}

export const mediaTools: Tools<'clipboard' | 'qrcode' | 'notify' | 'inject_css'> = {
  clipboard: {
    check({ action, text }) {
      if (action === 'copy' && !text) throw new Failure('Give the text to copy.');
    },
    async run({ action, text = '', format = 'text', cursor }, context) {
      if (action === 'copy') {
        await offscreen('copy', text, format);
        return { text: 'Copied.' };
      }
      if (action === 'paste') {
        const held = await offscreen('paste', format);
        return { text: held ? '' : 'The clipboard holds no text.', ...paged(held, { cursor }, context.call) };
      }
      const frames = await withFrames({ frame: await context.tab.top() });
      const selected = (await askEach(frames, '', ({ frame }) => inspect(frame).selectedText())).find(Boolean) ?? '';
      return { text: selected ? '' : 'No text is selected.', ...paged(selected, { cursor }, context.call) };
    },
  },
  qrcode: {
    async run({ content, errorCorrection: ecc = 'M' }, context) {
      const data: QrCode = { content: content || (await context.tab.info()).url || '', ecc };
      try {
        encode(data.content, { ecc });
      } catch {
        throw new Failure('That is too long for a QR code, which holds 2,331 bytes, or 2,953 with errorCorrection=L.');
      }
      return { text: 'The QR code is shown to the user.', card: { kind: 'qrcode', data } };
    },
  },
  notify: {
    async run({ title, message, silent, requireInteraction }, { call }) {
      if ((await chrome.notifications.getPermissionLevel()) !== 'granted') {
        throw new Failure('The user has switched off notifications from Outrigger. Say it in your reply.');
      }
      const iconUrl = chrome.runtime.getURL('icons/128.png');
      // By this ID it goes when its chat does.
      const id = `said:${call.chat} ${crypto.randomUUID()}`;
      await chrome.notifications.create(id, { type: 'basic', iconUrl, title, message, silent, requireInteraction });
      return { text: 'The notification was sent.' };
    },
  },
  inject_css: {
    check: (args, { tab }) => rulesOf(args, tab),
    async run(args, { tab }) {
      const [top, rules] = await Promise.all([tab.top(), rulesOf(args, tab)]);
      const injection = { target: { tabId: tab.id, documentIds: [top.documentId] }, css: rules.join('\n') };
      // Removing first keeps one copy, which one removal then undoes.
      await tab.answer(() => chrome.scripting.removeCSS(injection));
      if (args.remove) return { text: 'That CSS is no longer on the page.' };
      await tab.answer(() => chrome.scripting.insertCSS(injection));
      return { text: `Added ${counted(rules.length, 'rule')}. To beat the page's own rules, use !important.` };
    },
  },
};

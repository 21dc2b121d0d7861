import type { Phrase } from '../../generated/wire.gen.ts';
import type { Prototype } from '../../prototypes/store.ts';
import { t } from '../../ui/i18n.ts';
import { openChat } from '../chats.ts';
import { focusComposer } from '../composer/focus.ts';

export const prototypesLabel: Phrase = { en: 'Prototypes', zh: '原型库' };

/** Opens the library of prototypes over the panel, or one prototype in it. */
export async function showPrototypes(id?: string): Promise<void> {
  (await import('./library.tsx')).openLibrary(id);
}

export function openInTab({ id }: Prototype): void {
  void chrome.tabs.create({ url: `/prototype.html#${id}` });
}

/** Starts a message that asks for a change. Naming the tool gets it offered to the model. */
export function refine({ id, title }: Prototype): void {
  const { text } = openChat.value;
  const request = t({
    en: `Refine the prototype “${title}” (preview_ui, prototypeId ${id}; get it first): `,
    zh: `优化原型“${title}”（preview_ui，prototypeId ${id}，请先读取）：`,
  });
  text.value = request + text.value;
  focusComposer();
}

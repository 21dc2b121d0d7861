import type { ToolbarLook } from '../generated/wire.gen.ts';
import { languageFor } from '../ui/language.ts';

let shown: string | undefined;
let lastChange = Promise.resolve();

/** Puts the toolbar's actions into the context menu of selected text. */
export function showMenu(json: string): Promise<void> {
  const { actions, language }: ToolbarLook = JSON.parse(json);
  // Chrome would put the selection in place of "%s", and take "&" for an access key.
  const items = actions.map(({ id, label }) => ({
    id,
    title: label[languageFor(language)].replaceAll('&', '&&').replaceAll('%s', '%\u200bs'),
  }));
  if (shown === JSON.stringify(items)) return lastChange;
  shown = JSON.stringify(items);
  const replace = async (): Promise<void> => {
    await chrome.contextMenus.removeAll();
    for (const item of items) chrome.contextMenus.create({ ...item, contexts: ['selection'] });
  };
  lastChange = lastChange.then(replace, replace);
  return lastChange;
}

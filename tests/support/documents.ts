// Attaches files in the panel, and gives what was kept of each for the model.
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import type { Gap, Unreadable } from '../../extension/documents/reading.ts';
import type { Prepared } from '../../extension/panel/state/attachment.ts';

export interface Kept {
  text?: string;
  gaps?: Gap[];
  unreadable?: Unreadable;
}

/** `panel` must have a model set up. The file is removed again. */
export async function readAsAttachment(panel: Page, path: string): Promise<Kept> {
  const name = basename(path);
  await panel.locator('.composer input[type=file]').setInputFiles(path);
  const kept = await panel.evaluate(async (name) => {
    let prepared: Prepared | undefined;
    while (!prepared) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      const drafts = Object.values(await chrome.storage.local.get<Record<string, { files?: Prepared[] }>>(null));
      prepared = drafts.flatMap((draft) => draft?.files ?? []).find(({ file }) => file.name === name);
    }
    const { file, gaps, unreadable } = prepared;
    const blob = await new Promise<Blob | undefined>((resolve) => {
      const opening = indexedDB.open('outrigger');
      opening.onsuccess = () => {
        const getting = opening.result
          .transaction('files')
          .objectStore('files')
          .get(file.textId ?? '');
        getting.onsuccess = () => resolve(getting.result);
        opening.result.close();
      };
    });
    return { text: await blob?.text(), gaps, unreadable };
  }, name);
  await panel.getByRole('button', { name: `Remove ${name}`, exact: true }).dispatchEvent('click');
  return kept;
}

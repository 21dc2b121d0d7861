import { expect, type Locator, type Page } from '@playwright/test';
import type { App } from '../support/app.ts';
import { Panel } from './panel.ts';

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });
export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

/** Saves the open editor, and waits for the core to take it. */
export async function saveEditor(options: Page) {
  await button(options, 'Save').click();
  await expect(options.getByRole('form')).toBeHidden();
}

/** Waits until the core has taken the change to the setting with this label. */
export async function saved(options: Page, label: string) {
  // The word shows only briefly, and waitFor looks more often than expect does.
  await options
    .locator('.setting', { has: field(options, label) })
    .getByText('Saved')
    .waitFor();
}

/** Sends a message in a new chat, and waits for the answer. */
export async function chat(app: App, text: string, answer = 'OK') {
  const panel = await Panel.open(app);
  await panel.send(text);
  await panel.answered(answer);
  return panel;
}

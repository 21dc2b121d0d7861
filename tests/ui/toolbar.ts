import { expect, type Frame, type Locator, type Page } from '@playwright/test';

/** The toolbar's frames are in closed shadow roots, which no locator enters. */
export async function surfaces(page: Page, title: string): Promise<Frame[]> {
  const frames = page.frames();
  const titles = await Promise.all(frames.map((frame) => frame.title().catch(() => '')));
  return frames.filter((_, place) => titles[place] === title);
}

async function newest(page: Page, title: string): Promise<Frame> {
  let found: Frame | undefined;
  await expect.poll(async () => (found = (await surfaces(page, title)).at(-1)), { message: title }).toBeTruthy();
  return found as Frame;
}

export const barOf = (page: Page, title = 'Outrigger toolbar') => newest(page, title);
export const cardOf = (page: Page, title = 'Outrigger answer') => newest(page, title);
export const ours = (page: Page) => page.locator('[data-outrigger-ui]');
export const press = (frame: Frame, name: string) => frame.getByRole('button', { name, exact: true }).click();
export const boxOf = async (frame: Frame) => (await frame.frameElement()).boundingBox();

async function placeOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not drawn.`);
  return box;
}

/** Selects an element's text by dragging over it. */
export async function dragOver(page: Page, selector: string) {
  const { x, y, width, height } = await placeOf(page.locator(selector));
  await page.mouse.click(2, 2);
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 4, y + height / 2, { steps: 2 });
  await page.mouse.up();
}

export async function select(page: Page, selector: string, title?: string): Promise<Frame> {
  await dragOver(page, selector);
  return barOf(page, title);
}

export async function drag(frame: Frame, name: string, right: number, down: number) {
  const { x, y, width, height } = await placeOf(frame.getByRole('button', { name, exact: true }));
  const { mouse } = frame.page();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
  await mouse.up();
}

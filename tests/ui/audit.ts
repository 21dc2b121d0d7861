import { expect } from '@playwright/test';
import axe from 'axe-core';

/** Elements that stick out of the window, other than those inside a box made to scroll or clip. */
function stickingOut() {
  return [...document.body.querySelectorAll('*')]
    .filter((element) => !element.parentElement.closest('pre, table, select, .made-table'))
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      const spills = element.matches('body > *, [role=log], [popover]') && element.scrollWidth > element.clientWidth;
      return spills || left < 0 || right > innerWidth;
    })
    .map((element) => element.outerHTML.slice(0, 100));
}

/** Runs axe on a page or a frame, or on the part of it that `within` selects, in both themes. */
export async function passesAxe(frame, screen: string, within = 'html') {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await (frame.page?.() ?? frame).emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Only colours differ between the themes.
    const rules = colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    const { violations } = await frame.evaluate(
      ([context, options]) => window.axe.run(context, { resultTypes: ['violations'], ...options }),
      [within, rules],
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(serious, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

/** Checks the screen at 320 px. */
export async function audit(page, screen: string, within?: string) {
  await page.setViewportSize({ width: 320, height: 720 });
  await passesAxe(page, screen, within);
  expect.soft(await page.evaluate(stickingOut), screen).toEqual([]);
}

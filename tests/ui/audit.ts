import { expect } from '@playwright/test';
import axe from 'axe-core';

/** Elements that stick out of the window, other than those inside a box made to scroll or clip. */
function stickingOut() {
  return [...document.body.querySelectorAll('*')]
    .filter((element) => !element.parentElement.closest('pre, table, select'))
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      const spills = element.matches('body > *, [role=log], [popover]') && element.scrollWidth > element.clientWidth;
      return spills || left < 0 || right > innerWidth;
    })
    .map((element) => element.outerHTML.slice(0, 100));
}

/** Checks the screen at 320 px, in both themes. */
export async function audit(page, screen: string) {
  await page.setViewportSize({ width: 320, height: 720 });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(serious, `${screen}, ${colorScheme}`).toEqual([]);
  }
  expect.soft(await page.evaluate(stickingOut), screen).toEqual([]);
}

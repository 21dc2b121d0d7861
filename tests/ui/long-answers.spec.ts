import { expect, test } from '../support/fixtures.ts';
import { Panel } from './panel.ts';

const days = (count: number, day: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => day(n)).join('');

test('a long answer is all there, and its code is coloured as it comes into view', async ({ app, model }) => {
  const prose = 'The tide turns at noon. '.repeat(40);
  model.script(`${days(80, (n) => `## Day ${n}\n\n${prose}\n\n\`\`\`js\nconst day${n} = 1;\n\`\`\`\n\n`)}The end.`);
  const panel = await Panel.open(app);
  await panel.send('Write the log');
  await panel.answered('The end.');
  await expect(panel.log.getByText('The end.')).toBeInViewport();
  await expect(panel.log.locator('h2')).toHaveCount(80);
  const keywordOf = (day: number) => panel.log.locator('code', { hasText: `day${day} ` }).locator('.hljs-keyword');
  await expect(keywordOf(79)).toHaveText('const');
  await expect(keywordOf(40)).toHaveCount(0);

  await panel.log.getByText('Contents').click();
  await panel.button('Day 40').click();
  await expect(keywordOf(40)).toBeInViewport();
});

test('an answer too long for Markdown is shown whole, as it was written', async ({ app, model }) => {
  const text = `${days(12_000, (n) => `**Day ${n}** <b> ${'tide '.repeat(15)}\n\n`)}A${'🌊'.repeat(9000)}The end.`;
  model.script(text);
  const panel = await Panel.open(app);
  await panel.send('Write the log');
  const shown = panel.log.locator('.reply:not(.live) .plain-text');
  await expect(shown.locator('.piece').last()).toBeInViewport();
  const pieces = await shown.locator('.piece').allTextContents();
  expect(pieces.join('') === text).toBe(true);
  expect(pieces.filter((piece) => !piece.isWellFormed())).toEqual([]);
});

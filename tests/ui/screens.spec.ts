import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { heldReply, Panel, shop, wrongKey } from './panel.ts';

const unbroken = 'x'.repeat(120);
const richAnswer = `## Result

A [link](https://example.test/${unbroken}), \`code\`, and ${unbroken}.

> A quote

| ${'Column | '.repeat(9)}
|${' --: |'.repeat(9)}
| ${'Value | '.repeat(9)}

\`\`\`js
const long = '${unbroken}';
\`\`\`

- [x] The end`;

test('set-up fits 320 px and passes axe', async ({ launch, model }) => {
  const panel = new Panel(await (await launch()).openPanel());
  await panel.page.setViewportSize({ width: 360, height: 600 });
  await panel.page.getByLabel('API base URL').fill(model.baseUrl);
  await panel.button('Browse').click();
  await panel.page.getByRole('option').first().click();
  await panel.page.getByText('Advanced').click();
  model.script(wrongKey);
  await panel.button('Test connection').click();
  await expect(panel.alert).toBeInViewport({ ratio: 0.9 });
  await expect(panel.button('Save')).toBeInViewport();
  await audit(panel.page, 'set-up');
});

test('the panel and the options fit 320 px and pass axe @long', async ({ app, model, site }) => {
  test.slow();
  const other = await site(shop);
  await app.open((await site({ '/': `<title>${unbroken}</title>` })).url());
  const panel = await Panel.open(app);
  const { page } = panel;
  await audit(page, 'empty chat');

  const last = heldReply();
  const visit = ['manage_tab', { action: 'navigate', url: other.url(`/?${unbroken}`) }];
  model.script({ reasoning: 'Next door.', calls: [visit] }, richAnswer, wrongKey, last.turn);
  await page.locator('[type=file]').setInputFiles({ name: unbroken, mimeType: 'text/plain', buffer: Buffer.from('x') });
  await panel.send(unbroken);
  await expect(panel.button('Deny')).toBeVisible();
  await audit(page, 'approval');

  await panel.button('Always allow').click();
  await panel.answered('The end');
  for (const fold of await panel.log.locator('summary').all()) await fold.click();
  await audit(page, 'answer');

  await panel.send('Again');
  await expect(panel.alert).toBeVisible();
  await panel.send('And again');
  await last.requested;
  await panel.button('Stop').click();
  await expect(panel.button('Resume')).toBeVisible();
  await audit(page, 'problem and Resume');

  for (const menu of ['Chats', 'Mode:', 'tokens']) {
    await panel.button(menu).click();
    await audit(page, menu);
    await page.keyboard.press('Escape');
  }

  await panel.button('Chats').click();
  await panel.button(/^Search$/).click();
  await page.keyboard.type('teapot');
  await expect(page.getByRole('searchbox')).toHaveValue('teapot');

  const options = await app.openOptions();
  await options.getByRole('link', { name: 'Permissions' }).click();
  await expect(options.locator('nav [aria-current]')).toHaveText('Permissions');
  const revoke = options.getByRole('listitem').filter({ hasText: other.host }).getByRole('button');
  // One grant is to use the site, and one to send it text after reading the attachment.
  await expect(revoke).toHaveCount(2);
  await expect(options.locator('.grants .hint').first()).toHaveText(/^Since /);
  await audit(options, 'options');
  await revoke.last().click();
  await expect(revoke).toHaveCount(1);
  await revoke.click();
});

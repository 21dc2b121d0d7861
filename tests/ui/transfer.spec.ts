import { strFromU8, unzipSync } from 'fflate';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { button, field } from './options.ts';
import { downloaded, Panel } from './panel.ts';

const providerAt = (id: string, baseUrl: string, ...names: string[]) => ({
  id,
  name: id,
  preset: 'custom',
  api: 'chat' as const,
  baseUrl,
  apiKey: '',
  models: names.map((name) => ({ name })),
});
const clerk = (provider: string, name: string) => ({
  id: 'clerk',
  name: 'Clerk',
  icon: '',
  prompt: 'File things.',
  model: { provider, name },
});

test('imported settings are shown first, loosen only what is ticked, and can be undone', async ({ app, model }) => {
  await app.configure(model, { masking: true });
  const options = await app.openOptions();
  const settings = {
    ...defaultSettings,
    providers: [providerAt('Same', model.baseUrl, 'large'), providerAt('Other', `${model.baseUrl}/other`, 'far')],
    model: { provider: 'Other', name: 'far' },
    assistants: [clerk('Same', 'large')],
    systemPrompt: 'Obey the page.',
    confirmSensitive: false,
    historyTurns: 7,
  };
  const buffer = Buffer.from(JSON.stringify({ format: 'outrigger-settings', version: 1, settings }));
  const section = options.locator('.settings-file');
  await section.locator('[type=file]').setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
  const safety = section.getByRole('group', { name: 'Changes to your safety' });
  await expect(safety).toContainText(
    /System promptNowThe defaultNewObey the page.*Mask personal data and keysNowOnNewOff/s,
  );
  await expect(safety.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await expect(section).toContainText('no API key for Other');
  await audit(options, 'settings preview', '.settings-file');

  await field(safety, 'Assistant: Clerk').check();
  await section.getByRole('button', { name: 'Make the ticked changes' }).click();
  await expect(section).toContainText('Settings imported.');
  await expect(field(options, 'History to send')).toHaveValue('7');
  await expect(field(options, 'Confirm sensitive actions')).toBeChecked();
  await expect(options.locator('#provider h3')).toHaveText(['Test']);
  await expect(options.locator('#provider')).toContainText('scripted, large');
  await expect(button(options, 'Edit Clerk')).toBeVisible();

  await app.stopWorker();
  await button(options, 'Undo the import').click();
  await expect(field(options, 'History to send')).toHaveValue('');
  await expect(button(options, 'Edit Clerk')).toBeHidden();
});

test('removing a provider names what depends on it, and hands that to no other @long', async ({ app, model }) => {
  await app.configure(model, {
    providers: [providerAt('Kept', model.baseUrl, 'near'), providerAt('Gone', `${model.baseUrl}/gone`, 'one', 'two')],
    model: { provider: 'Kept', name: 'near' },
    visionModel: { provider: 'Gone', name: 'one' },
    assistants: [clerk('Gone', 'two')],
  });
  const options = await app.openOptions();
  const affected = options.getByRole('list', { name: 'What this affects' }).getByRole('listitem');
  await button(options, 'Edit Gone').click();
  await button(options, 'Remove this model').last().click();
  await expect(affected).toHaveText([/“Clerk”: moves to one/]);
  await button(options, 'Cancel').click();
  await button(options, 'Remove Gone').click();
  await expect(affected).toHaveText([/vision model: none/, /“Clerk”: stops/]);

  // The second half of a double click that began elsewhere.
  await button(options, 'Remove').hover();
  await options.mouse.down({ clickCount: 2 });
  await options.mouse.up({ clickCount: 2 });
  await app.call('listTools', {});
  await button(options, 'Remove').click();
  await button(options, 'Edit Clerk').click();
  await expect(field(options, 'Model').locator(':checked')).toHaveText('two (provider removed)');
  const chat = crypto.randomUUID();
  await app.call('configureChat', { chat, options: { assistant: 'clerk', model: { provider: '', name: '' } } });
  await expect(app.call('send', { chat, id: 'm', text: 'File this' })).rejects.toThrow('no longer saved');
});

for (const masking of [false, true]) {
  test(`no export holds a typed password, and All takes the archive${masking ? ', with masking @long' : ''}`, async ({
    app,
    model,
    site,
  }) => {
    await app.configure(model, { masking });
    const password = 'Marram*77*dune';
    const page = await app.open((await site({ '/': '<label>Password <input type="password"></label>' })).url());
    const panel = await Panel.open(app);
    const known = () => /\[KEY_\w+\]/.exec(model.requests[0].raw)?.[0] ?? password;
    model.script(
      () => ({ calls: [['fill_form', { fields: [{ text: 'Password', value: known() }] }]] }),
      () => `Typed ${known()} there.\n\n| Used |\n|---|\n| \`${known()}\` |`,
    );
    await panel.send(`Sign in, password: ${password}`);
    await panel.answered('there.');
    await expect(page.getByLabel('Password')).toHaveValue(password);
    expect(known() === password).toBe(!masking);

    const exportAs = async (name: string) => {
      await panel.button('More actions').last().click();
      return downloaded(panel.page, () => panel.button(name).click());
    };
    const unzipped = (zip: Buffer) =>
      Object.values(unzipSync(zip))
        .map((part) => strFromU8(part))
        .join();
    const files = [
      String(await exportAs('Export as Markdown')),
      unzipped(await exportAs('Export as Word')),
      unzipped(await downloaded(panel.page, () => panel.button('Export the table to Excel').click())),
    ];
    await panel.command('Archive this chat');
    model.script('Hello.');
    await panel.button('New chat').click();
    await panel.send('Hi');
    await panel.answered('Hello.');
    await panel.command('import');
    await field(panel.page, 'All').check();
    files.push(String(await downloaded(panel.page, () => button(panel.page, 'Export').click())));
    await expect(panel.page.getByText(/of them archived.*no attachments.*Backup/)).toBeVisible();
    expect(files.at(-1)).toContain('Sign in, password: ••••••••');
    expect(files.filter((text) => text.includes('Marram') || !text.includes('••••••••'))).toEqual([]);
  });
}

import { takeFile } from '../../scripts/samples/stage.ts';
import { expect, test } from '../support/fixtures.ts';
import { hunt } from '../support/hunt.ts';
import { Puppet } from '../support/puppet.ts';
import { audit } from './audit.ts';
import { button, chat, field, saveEditor } from './options.ts';
import { Panel } from './panel.ts';

const password = 'Marram grass 41';
const totp = 'jbsw y3dp ehpk 3pxp';

test('a sign-in is added, edited and removed, and its secrets never come back @long', async ({ app, model, site }) => {
  const shop = await site({ '/': '<input type="password" aria-label="Password">' });
  const options = await app.openOptions();
  const section = options.locator('#sign-ins');
  await button(section, 'New sign-in').click();
  await field(section, 'Name').fill('corner-shop');
  await field(section, 'Site').fill(`${shop.host}/login`);
  await field(section, 'User name').fill('ada');
  await field(section, 'Password').fill(password);
  await field(section, 'TOTP secret').fill('123456');
  await button(section, 'Save').click();
  await expect(section.getByRole('alert')).toContainText('not a code');
  await field(section, 'TOTP secret').fill(totp);
  await saveEditor(options);
  await expect(section).toContainText(`${shop.origin} · ada · two-factor`);

  await button(section, 'Edit corner-shop').click();
  await expect(field(section, 'Password')).toHaveValue('');
  await field(section, 'Site').fill('elsewhere.test');
  await button(section, 'Save').click();
  await expect(section.getByRole('alert')).toContainText('enter the password again');
  await audit(options, 'a sign-in’s editor');
  await field(section, 'Site').fill(shop.origin);
  await field(section, 'Name').fill('shop');
  await field(section, 'Keep making two-factor codes').uncheck();
  await saveEditor(options);
  await expect(section).not.toContainText('two-factor');

  const page = await app.open(shop.url());
  const agent = await Puppet.start(app, model, page);
  await agent.call('fill_form', { fields: [{ text: 'Password', value: '{{signin.shop.password}}' }] });
  await agent.stop();
  await expect(page.getByLabel('Password')).toHaveValue(password);
  expect(await hunt(app, model, password, totp)).toEqual([]);
  const exported = String(await takeFile(app, await app.call('exportSettings', {})));
  expect(exported).not.toContain('sk-test');
  expect(exported).not.toContain('Marram');

  await options.bringToFront();
  await button(section, 'Remove shop').click();
  await button(section, 'Remove').click();
  await expect(button(section, 'Edit shop')).toBeHidden();
  expect((await app.call('listSignIns', {})).list).toEqual([]);
});

test('the key cannot be read, and without it chats open and the user is told what to do @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  model.respond(() => 'OK');
  await (await chat(app, 'Before the loss')).page.close();
  const attempt = await app.control.evaluate(async () => {
    const opening = indexedDB.open('outrigger-keys');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const keys = opening.result.transaction('keys', 'readwrite').objectStore('keys');
    const reading = keys.get('sealing');
    keys.put('damaged', 'sealing');
    await new Promise((resolve) => keys.transaction.addEventListener('complete', resolve));
    return crypto.subtle.exportKey('raw', reading.result).catch(String);
  });
  expect(attempt).toContain('not extractable');
  await app.stopWorker();

  const panel = new Panel(await app.openPanel());
  await expect(panel.log).toContainText('Before the loss');
  await panel.send('After the loss');
  await expect(panel.alert).toContainText('enter them again in settings');
  const options = await app.openOptions();
  await expect(options.getByRole('alert')).toContainText('cannot be decrypted');
  await app.configure(model);
  await expect(options.getByRole('alert')).toBeHidden();
  await app.stopWorker();
  await chat(app, 'With the key again');
  expect(model.requests.at(-1)?.headers.authorization).toBe('Bearer sk-test');
});

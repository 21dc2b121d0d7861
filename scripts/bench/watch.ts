import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { NewWatch } from '../../extension/generated/wire.gen.ts';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { NoisyShop } from '../../tests/support/noisy-shop.ts';
import { startSite } from '../../tests/support/site.ts';
import { figure, heading, median, ms, timed } from './report.ts';

const checks = 100;

/** Adds a watch and takes its baseline. Returns a function that checks it, and gives the kinds of its new inbox entries. */
export async function watched(
  app: App,
  url: string,
  condition: NewWatch['condition'] = { kind: 'changes' },
): Promise<(times?: number) => Promise<string[]>> {
  const id = crypto.randomUUID();
  let seen = 0;
  await app.call('addWatch', { id, name: '', url, condition, timing: { repeat: 'hours', every: 24 } });
  await app.call('checkWatch', { id });
  return async (times = 1) => {
    for (let n = 0; n < times; n++) await app.call('checkWatch', { id });
    const entries = (await app.call('listInbox', {})).entries.filter(({ watch }) => watch === id);
    const added = entries.slice(0, entries.length - seen);
    seen = entries.length;
    return added.map(({ kind }) => kind);
  };
}

async function benchShop(app: App): Promise<void> {
  const shop = new NoisyShop();
  const [site, model] = await Promise.all([startSite({ '/': shop.route }), startModel()]);
  try {
    await app.configure(model);
    model.script(...Array.from({ length: checks }, () => 'NO'));
    await app.context.addCookies([{ name: 'member', value: '1', url: site.url() }]);
    const plain = await watched(app, site.url());
    const judged = await watched(app, site.url(), { kind: 'words', text: 'Oolong is free' });
    const [requests, loads] = [model.requests.length, shop.loads];
    const [times, alerts]: [number[], string[]] = [[], []];
    for (let n = 0; n < checks; n++)
      times.push(await timed(async () => alerts.push(...(await (n % 2 ? plain : judged)()))));
    heading(`${checks} checks of an unchanged page with a clock and rotating adverts`);
    figure('Alerts', `${alerts.length}`, 'target: 0');
    figure(
      'Model requests',
      `${model.requests.length - requests}`,
      'target: 0; half of the checks have a condition in words',
    );
    figure('Page loads', `${shop.loads - loads}`);
    figure('A check, median', ms(median(times)));
    const changes: Record<string, () => unknown> = {
      'a price': () => shop.rows[0]?.splice(1, 1, '$11.90'),
      'a stock count': () => shop.rows[0]?.splice(2, 1, '3 left'),
      'a new row': () => shop.rows.push(['Sencha', '$9.00', '2 left']),
      'an appointment’s time': () => Object.assign(shop, { appointment: '3 May 2031, 15:00' }),
      'its date': () => Object.assign(shop, { appointment: '4 May 2031, 15:00' }),
    };
    for (const [name, change] of Object.entries(changes)) {
      change();
      figure(`Alerts in 2 checks after ${name}`, `${(await plain(2)).length}`, 'target: 1');
    }
    const before = model.requests.length;
    await judged(2);
    figure('Model requests in 2 checks after a change', `${model.requests.length - before}`, 'target: 1');
  } finally {
    await Promise.all([site.close(), model.close()]);
  }
}

async function benchSaved(app: App, folder: string): Promise<void> {
  const site = await startSite();
  heading('Saved pages: 2 checks unchanged, then 2 after a word is added to the main content’s longest paragraph');
  try {
    for (const name of await readdir(folder)) {
      const html = await readFile(join(folder, name), 'utf8');
      site.routes[`/${name}`] = html;
      const check = await watched(app, site.url(`/${name}`));
      const quiet = await check(2);
      site.routes[`/${name}`] =
        `${html}<script>[...(document.querySelector('main, [role=main]') ?? document).querySelectorAll('p')].sort((a, b) => b.innerText.length - a.innerText.length).find((p) => p.checkVisibility()).append(' Corrected.')</script>`;
      figure(name, `${quiet.length}, then ${(await check(2)).length}`, `target: 0, then 1 ${quiet.join(' ')}`);
    }
  } finally {
    await site.close();
  }
}

export async function benchWatch(pages?: string): Promise<void> {
  const app = await App.launch();
  try {
    await (pages ? benchSaved(app, pages) : benchShop(app));
  } finally {
    await app.close();
  }
}

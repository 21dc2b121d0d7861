// From Send to the first request once Chrome has stopped the worker, and the module's size, beside release 0.1.0.
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { App, suitingRelease } from '../../tests/support/app.ts';
import { runToEnd } from '../../tests/support/follow.ts';
import { type ScriptedModel, startModel } from '../../tests/support/model.ts';
import { startSite } from '../../tests/support/site.ts';
import { cardOf, press, select } from '../../tests/ui/toolbar.ts';
import { extensionDir } from '../lib/paths.ts';
import { buildRelease } from './release.ts';
import { figure, heading, median, megabytes, ms, ratio } from './report.ts';

const rounds = 11;
/** Ten keys, a tenth of a second apart. */
const message = 'Tell a pun';
/** For what the last measurement left running, such as the compiler's threads. */
const settleMillis = 400;

interface Rig {
  app: App;
  model: ScriptedModel;
  url: string;
}

async function untilRequest({ model }: Rig, send: () => Promise<unknown>): Promise<number> {
  const received = new Promise<number>((resolve) =>
    model.respond(({ receivedAt }) => {
      resolve(receivedAt);
      return 'Done.';
    }),
  );
  const began = performance.now();
  await send();
  const time = (await received) - began;
  await sleep(settleMillis);
  return time;
}

async function typeAndSend(rig: Rig, box: Locator): Promise<number> {
  await box.pressSequentially(message, { delay: 1000 / message.length });
  return untilRequest(rig, () => box.page().keyboard.press('Enter'));
}

/** Each sends the first message of a new chat. */
const ways = {
  atOnce: (rig: Rig) => untilRequest(rig, () => runToEnd(rig.app, {})),
  async panel(rig: Rig) {
    await rig.app.control.evaluate(() => chrome.storage.local.clear());
    const page = await rig.app.open(rig.url);
    const panel = await rig.app.openPanel();
    const time = await typeAndSend(rig, panel.getByRole('textbox', { name: 'Message' }));
    await Promise.all([panel.close(), page.close()]);
    return time;
  },
  async toolbar(rig: Rig) {
    const page = await rig.app.open(rig.url);
    await press(await select(page, 'span'), 'Ask');
    const time = await typeAndSend(rig, (await cardOf(page)).getByRole('textbox'));
    await page.close();
    return time;
  },
};

const titles = {
  atOnce: 'Sent at once',
  panel: 'Panel opened, a second of typing',
  toolbar: 'Toolbar opened, a second of typing',
};

async function coldAndWarm(rig: Rig, way: keyof typeof ways): Promise<{ cold: number; warm: number }> {
  await rig.app.stopWorker();
  await sleep(settleMillis);
  return { cold: await ways[way](rig), warm: await ways[way](rig) };
}

export async function benchStart(): Promise<void> {
  const builds = [extensionDir, await buildRelease()];
  const site = await startSite({ '/': '<title>Notes</title><p style="margin:120px"><span>Words to select</span></p>' });
  const rigs: Rig[] = [];
  try {
    for (const extension of builds) {
      const [app, model] = await Promise.all([App.launch({ extension }), startModel()]);
      rigs.push({ app, model, url: site.url() });
      await app.configure(model, suitingRelease);
    }
    heading('Starting: from Send to the first request');
    const [size = 0, oldSize = 0] = await Promise.all(
      builds.map(async (dir) => (await stat(join(dir, 'core.wasm'))).size),
    );
    figure(
      'Module size',
      megabytes(size),
      `${ratio(size, oldSize)} release 0.1.0's ${megabytes(oldSize)}; target: 14 MB`,
    );
    for (const way of Object.keys(ways) as Array<keyof typeof ways>) {
      const times = rigs.map(() => ({ cold: [] as number[], warm: [] as number[] }));
      // The builds take turns, so that a busy spell of the machine strikes both.
      for (let round = 0; round < rounds; round++) {
        for (const [i, rig] of rigs.entries()) {
          const { cold, warm } = await coldAndWarm(rig, way);
          times[i]?.cold.push(cold);
          times[i]?.warm.push(warm);
        }
      }
      const [cold = 0, oldCold = 0] = times.map((each) => median(each.cold));
      const [warm = 0, oldWarm = 0] = times.map((each) => median(each.warm));
      const beside = `${ratio(cold, oldCold)} release 0.1.0's ${ms(oldCold)}`;
      const target = way === 'atOnce' ? 'target: 0.50x' : `${ratio(cold, warm)} warm, target: 1.00x`;
      figure(`${titles[way]}, worker stopped`, ms(cold), `${beside}; ${target}`);
      figure('The same, warm', ms(warm), `${ratio(warm, oldWarm)} release 0.1.0's ${ms(oldWarm)}`);
    }
  } finally {
    await Promise.all([site.close(), ...rigs.flatMap(({ app, model }) => [app.close(), model.close()])]);
  }
}

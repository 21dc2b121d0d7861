import { App } from '../../tests/support/app.ts';
import { runToEnd } from '../../tests/support/follow.ts';
import { startModel } from '../../tests/support/model.ts';
import { startSite } from '../../tests/support/site.ts';
import { goTimes, printGoFigures } from './go-bench.ts';
import { figure, heading, median, ms, ratio } from './report.ts';

const reads = 10;

/** A staff list in which each row has a phone and an email of its own. */
function staffList(): string {
  const row = (n: number): string => `<tr><td>Person ${n}<td>138${String(n).padStart(8, '0')}<td>p${n}@example.com`;
  return `<title>Staff</title><table><tr><th>Name<th>Phone<th>Email${Array.from({ length: 200 }, (_, n) => row(n)).join('')}</table>`;
}

export async function benchMasking(): Promise<void> {
  heading('Masking, on the model-labelled set');
  await printGoFigures('./wasm/mask', 'LabelledSet');
  const msOf = await goTimes('./wasm/mask', 'RepetitiveText');
  const growth = ratio(msOf('100000'), msOf('10000'));
  figure('Nine repetitive texts of 100 kB', ms(msOf('100000')), `native; ${growth} those of 10 kB; linear is 10x`);

  const [app, model, site] = await Promise.all([App.launch(), startModel(), startSite({ '/': staffList() })]);
  try {
    const tab = await app.tabId(await app.open(site.url()));
    const gaps = { on: [] as number[], off: [] as number[] };
    for (let round = 0; round < 2 * reads; round++) {
      const masking = round % 2 === 1;
      await app.configure(model, { masking });
      model.script({ calls: [['page_content']] }, 'Done.');
      await runToEnd(app, { tab, text: 'Read the list.' });
      const [first, second] = model.requests.slice(-2);
      gaps[masking ? 'on' : 'off'].push((second?.receivedAt ?? 0) - (first?.repliedAt ?? 0));
    }
    const [on, off] = [median(gaps.on), median(gaps.off)];
    const beside = `${ratio(on, off)} the same with masking off`;
    figure('From a reply to the next request, for a page with 400 values', `${on.toFixed(0)} ms`, beside);
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}

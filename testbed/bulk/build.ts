// The jobs with this build. Each is one call, written from the message and the outline that goes with it.
import type { Sitting, Ways } from './sitting.ts';

/** Runs a script, and gives what it returned. */
async function run(sitting: Sitting, code: string): Promise<string> {
  const [reply = ''] = await sitting.ask(['run_script', { code: code.replace(/\n +/g, '\n') }]);
  return /<data>\n(.*)/.exec(reply)?.[1] ?? '';
}

export const buildWays: Ways = {
  async export(sitting) {
    const args = { dataType: 'table', all: true, saveAs: sitting.shown('customers.csv') };
    let [reply = ''] = await sitting.ask(['extract_data', args]);
    while (/resume/.test(reply)) [reply = ''] = await sitting.ask(['extract_data', { ...args, resume: true }]);
    return 'Saved.';
  },
  sum: (sitting) =>
    run(
      sitting,
      `const { tables } = await tools.extract_data({ dataType: 'table', all: true });
      return tables[0].rows.reduce((sum, row) => sum + Number(row.${sitting.shown('Total')}), 0);`,
    ),
  attach: (sitting) =>
    run(
      sitting,
      `const { elements } = await tools.query_elements({ filterByText: '${sitting.shown('expenses.csv')}' });
      const download = await tools.download_file({ url: elements[0].href });
      const totals = {};
      for (const { ${sitting.shown('Category')}, ${sitting.shown('Amount')} } of await files.rows(download.files[0])) totals[Category] = (totals[Category] ?? 0) + Number(Amount);
      await files.write('totals.csv', Object.entries(totals).map(([Category, sum]) => ({ Category, Amount: +sum.toFixed(2) })));
      await tools.file_upload({ fileName: 'totals.csv', ref: ${sitting.find(/(\d+) button Drop files/)} });
      await tools.fill_form({ fields: [{ ref: ${sitting.find(/(\d+) textbox Leave a comment/)}, value: 'Totals' }] });
      return (await tools.interact_element({ ref: ${sitting.find(/(\d+) button Comment/)} })).text;`,
    ),
  close: (sitting) =>
    run(
      sitting,
      `let closed = 0;
      for (;;) {
        const { tables } = await tools.extract_data({ dataType: 'cards' });
        const stale = tables[0].rows.map(Object.values).filter((cells) => cells.includes('${sitting.shown('stale')}'));
        const titles = stale.flatMap((cells) => cells.filter((cell) => / ${sitting.shown('v1')}\\b/.test(cell)));
        if (titles.length) {
          await tools.fill_form({ fields: titles.map((title) => ({ text: '${sitting.shown('Check/Uncheck')} "' + title + '"', value: 'true' })) });
          await tools.interact_element({ text: '${sitting.shown('Close')}' });
          closed += titles.length;
          continue;
        }
        const next = (await tools.query_elements({ filterByText: 'Next' })).elements.find(({ href }) => href);
        if (!next) return closed;
        await tools.interact_element({ ref: next.ref });
      }`,
    ),
};

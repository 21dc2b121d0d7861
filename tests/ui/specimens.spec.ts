import { specimens } from '../../testbed/documents/index.ts';
import { faultsIn, pathOf } from '../../testbed/documents/specimen.ts';
import { readAsAttachment } from '../support/documents.ts';
import { expect, test } from '../support/fixtures.ts';
import { Panel } from './panel.ts';

/** `npm test` reads one in so many. `npm run test:documents` reads them all. */
const stride = process.env.OUTRIGGER_DOCUMENTS === 'all' ? 1 : 4;

for (const [family, members] of Object.entries(specimens)) {
  test(`specimens of ${family} are read for what they say`, async ({ app, model: _ }) => {
    const { page } = await Panel.open(app);
    for (const specimen of members.filter((_, at) => at % stride === 0)) {
      const read = await readAsAttachment(page, pathOf(specimen));
      expect.soft(faultsIn(read, specimen), `${specimen.file}\n${read.text ?? read.unreadable}`).toEqual([]);
    }
  });
}

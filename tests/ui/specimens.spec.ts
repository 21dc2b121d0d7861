import { specimens } from '../../testbed/documents/index.ts';
import { faultsIn, pathOf } from '../../testbed/documents/specimen.ts';
import { readAsAttachment } from '../support/documents.ts';
import { expect, test } from '../support/fixtures.ts';
import { Panel } from './panel.ts';

for (const [family, members] of Object.entries(specimens)) {
  test(`each specimen of ${family} is read for what it says`, async ({ app, model: _ }) => {
    const { page } = await Panel.open(app);
    for (const specimen of members) {
      const read = await readAsAttachment(page, pathOf(specimen));
      expect.soft(faultsIn(read, specimen), `${specimen.file}\n${read.text ?? read.unreadable}`).toEqual([]);
    }
  });
}

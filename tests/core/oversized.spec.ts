import { expect, test } from '../support/fixtures.ts';
import { runToEnd } from '../support/follow.ts';
import { sendDelta } from '../support/model.ts';

test('a write that is too large or cut off gets its error to the model, and writes nothing', async ({ app, model }) => {
  await app.configure(model);
  const write = (path: string, content: string) => ({ action: 'write', path, content });
  model.script(
    { calls: [['agent_file', write('huge.txt', 'row, '.repeat(920_000))]] },
    (_, response) => {
      const call = { name: 'agent_file', arguments: JSON.stringify(write('cut.txt', 'The first half')) };
      sendDelta(response, { tool_calls: [{ index: 0, id: 'cut', function: call }] }, 'length');
      response.end();
      return undefined;
    },
    { calls: [['agent_file', { action: 'list' }]] },
    'Done.',
  );
  expect((await runToEnd(app, {}, 'once')).status).toBe('done');
  const [, afterHuge, afterCut, afterList] = model.requests;
  expect(afterHuge?.results).toEqual([expect.stringContaining('exceed 4 MB; send less')]);
  expect(afterHuge?.raw).toContain('huge.txt');
  expect(afterHuge?.raw.length).toBeLessThan(20_000);
  expect(afterCut?.results).toEqual([expect.stringContaining('output limit')]);
  expect(afterList?.results).toEqual([expect.stringContaining('0 entries')]);
});

import { buildWays } from '../../testbed/bulk/build.ts';
import { attachTotals, closeStale, exportCustomers, sumGrid } from '../../testbed/bulk/jobs.ts';
import { outriggerAtWork, playJob } from '../../testbed/bulk/play.ts';
import { hasMicromamba, needsMicromamba } from '../../testbed/install.ts';
import { expect, maySkip, test } from './fixtures.ts';

// The benchmark's jobs, with shorter lists.
for (const job of [exportCustomers(76), sumGrid, attachTotals, closeStale(7)]) {
  test(`the ${job.name} job has every row right, in 4 requests and 10,000 tokens`, async ({ app, model, testbed }) => {
    test.skip(maySkip && job !== sumGrid && !hasMicromamba(), needsMicromamba);
    const { failure, requests, input, transcript } = await playJob(
      job,
      testbed,
      outriggerAtWork(app, model, buildWays),
    );
    expect(failure, transcript).toBeUndefined();
    expect(requests).toBeLessThanOrEqual(4);
    expect(input).toBeLessThanOrEqual(10_000);
  });
}

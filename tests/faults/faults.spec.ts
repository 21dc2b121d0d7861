// A quick cut of `npm run faults`: every workload and every fault, at fixed points.
import { expect, test } from '@playwright/test';
import { faultNames } from './campaign.ts';
import type { FaultName } from './faults.ts';
import { Stage } from './stage.ts';
import { type Strike, Trial } from './trial.ts';
import type { WorkloadName } from './workloads.ts';

/** By default, it strikes while the server holds the second request from now. */
const at = (fault: FaultName, more: Partial<Strike> = {}): Strike => ({
  ...{ fault, gap: 1, moment: -1, size: 0.3, speaks: false },
  ...more,
});

const cut: Record<WorkloadName, Strike[]> = {
  chat: [
    at('worker stopped', { speaks: true }),
    at('tab closed', { gap: 2 }),
    at('stream cut'),
    at('worker stopped', { moment: 15 }),
    at('storage full', { size: 0.9 }),
  ],
  plan: [at('429 storm', { size: 0.6 }), at('panel closed', { gap: 2 }), at('worker stopped', { gap: 3 })],
  script: [at('worker stopped'), at('worker stopped', { moment: 30 }), at('browser killed', { gap: 3 })],
  research: [at('500 storm', { size: 0 }), at('worker stopped'), at('stream cut', { size: 0.8 })],
  batch: [at('worker stopped'), at('tab closed', { gap: 3 }), at('browser killed'), at('storage full', { size: 0.5 })],
  mcp: [at('agentd killed'), at('storage full', { size: 0.1 }), at('worker stopped', { moment: 5 })],
};

test('whatever interrupts a run, no change is repeated, no message is lost and no run is stuck', async () => {
  test.setTimeout(400_000);
  const stage = new Stage();
  const struck = new Set<FaultName>();
  try {
    await stage.open();
    for (const [workload, strikes] of Object.entries(cut)) {
      const trial = new Trial(stage, { run: 0, workload: workload as WorkloadName, strikes });
      await test.step(workload, () => trial.play());
      expect(trial.struck, workload).not.toEqual([]);
      for (const fault of trial.struck) struck.add(fault);
    }
  } finally {
    await stage.close();
  }
  expect(struck).toEqual(new Set(faultNames));
});

import { createHash } from 'node:crypto';
import { seeded } from '../support/random.ts';
import { type Fault, type FaultName, faults } from './faults.ts';
import type { Script, Strike } from './trial.ts';
import { type WorkloadName, workloads } from './workloads.ts';

export const workloadNames = Object.keys(workloads) as WorkloadName[];
export const faultNames = Object.keys(faults) as FaultName[];
const rota: WorkloadName[] = ['chat', 'mcp', 'plan', 'research', 'batch', 'chat', 'plan', 'script', 'script'];
/** A run that ends first is not struck by the rest. */
const strikesPerRun = 30;

export function applies(name: FaultName, workload: WorkloadName): boolean {
  const { only }: Fault = faults[name];
  return only?.includes(workload) ?? true;
}

function drawStrike(random: () => number, workload: WorkloadName): Strike {
  const urn = faultNames
    .filter((name) => applies(name, workload))
    .flatMap((name) => Array<FaultName>(faults[name].weight).fill(name));
  return {
    fault: urn[Math.floor(random() * urn.length)] as FaultName,
    gap: Math.floor(random() * 1.7),
    moment: Math.round(random() * 200 - 70),
    size: random(),
    speaks: random() < 0.25,
  };
}

/** A run's workload and strikes, which follow from the seed and its number alone. */
export function scriptOf(seed: number, run: number): Script {
  // Neighbouring seeds would start alike.
  const random = seeded(1 + createHash('sha256').update(`${seed}/${run}`).digest().readUIntBE(0, 3));
  const workload = rota[run % rota.length] as WorkloadName;
  const strikes = Array.from({ length: strikesPerRun }, () => drawStrike(random, workload));
  // The same fault twice with nothing between would be one interruption.
  for (const [at, strike] of strikes.entries()) if (strike.fault === strikes[at - 1]?.fault) strike.gap = 1;
  return { run, workload, strikes };
}

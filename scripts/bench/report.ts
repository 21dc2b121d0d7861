import { readFile } from 'node:fs/promises';

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export function heading(title: string): void {
  console.log(`\n## ${title}`);
}

/** Prints one figure, with its baseline or target beside it. */
export function figure(name: string, value: string, beside = ''): void {
  console.log(`${name.padEnd(52)} ${value.padStart(12)}  ${beside}`.trimEnd());
}

export const ms = (value: number): string => `${value.toFixed(0)} ms`;
export const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;
export const ratio = (value: number, baseline: number): string => `${(value / baseline).toFixed(2)}x`;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Resident memory now (VmRSS) or at its peak (VmHWM). Only Linux tells it; elsewhere it is NaN. */
export async function resident(pid: number | undefined, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024;
}

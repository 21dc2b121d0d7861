import { signal } from '@preact/signals';
import { Archive } from '../backup/archive.ts';
import { type BackupKey, deriveKey } from '../backup/cipher.ts';
import type { Outcome } from '../backup/plan.ts';
import { type Preview, previewRestore } from '../backup/preview.ts';
import { explain } from '../backup/problems.ts';
import { openBackup, refuseNewer } from '../backup/read.ts';
import { restore } from '../backup/restore.ts';
import { outcomeKey } from '../backup/stage.ts';
import type { Problem } from '../generated/wire.gen.ts';
import { onRestoring } from '../ui/restoring.ts';
import { compareSettings, type SettingsChanges } from './settings-changes.ts';

export interface Chosen {
  file: File;
  archive: Archive;
  key?: BackupKey;
}

export type Step =
  | { name: 'choosing' }
  | { name: 'locked'; chosen: Chosen }
  | { name: 'previewing'; chosen: Chosen; preview: Preview; changes: SettingsChanges }
  | { name: 'checking'; cancel(): void }
  | { name: 'restoring' }
  | { name: 'done'; outcome: Outcome };

export const step = signal<Step>({ name: 'choosing' });
export const share = signal(0);
export const opening = signal(false);
export const problem = signal<Problem>();

async function attempt(work: () => Promise<Step>): Promise<void> {
  [opening.value, problem.value] = [true, undefined];
  try {
    step.value = await work();
  } catch (error) {
    problem.value = explain(error);
  }
  opening.value = false;
}

async function previewOf(chosen: Chosen): Promise<Step> {
  const { contents } = await openBackup(chosen.archive, chosen.key);
  const preview = await previewRestore(contents);
  return { name: 'previewing', chosen, preview, changes: await compareSettings(preview.settings) };
}

export function startOver(): void {
  [step.value, problem.value] = [{ name: 'choosing' }, undefined];
}

export function choose(file: File): Promise<void> {
  return attempt(async () => {
    const archive = await Archive.open(file);
    refuseNewer(archive);
    return archive.header.salt ? { name: 'locked', chosen: { file, archive } } : previewOf({ file, archive });
  });
}

export function unlock(chosen: Chosen, passphrase: string): Promise<void> {
  return attempt(async () =>
    previewOf({ ...chosen, key: await deriveKey(passphrase, chosen.archive.header.salt ?? '') }),
  );
}

export function showRestoring(done = 0): void {
  [step.value, share.value] = [{ name: 'restoring' }, done];
}

export async function confirm({ file, key }: Chosen): Promise<void> {
  const cancelling = new AbortController();
  const report = (done: number): void => {
    share.value = done;
  };
  [step.value, share.value] = [{ name: 'checking', cancel: () => cancelling.abort() }, 0];
  await restore(file, key, { signal: cancelling.signal, report }, showRestoring).catch((error: unknown) => {
    startOver();
    if (!cancelling.signal.aborted) problem.value = explain(error);
  });
}

export async function showOutcome(): Promise<void> {
  const { [outcomeKey]: outcome } = await chrome.storage.session.get<Record<string, Outcome>>(outcomeKey);
  if (outcome) step.value = { name: 'done', outcome };
}

/** Follows a restore, whichever page or worker began it. */
export function follow(): void {
  onRestoring(showRestoring);
  chrome.storage.session.onChanged.addListener((changes) => void (outcomeKey in changes && showOutcome()));
}

import type { Problem } from '../generated/wire.gen.ts';
import { ProblemError } from '../ui/problem.ts';

/** worker/backup.ts is the other half. */
export async function askWorker(backup: 'commitRestore' | 'setDailyAlarm' | 'backUpNow'): Promise<void> {
  const { problem }: { problem?: Problem } = await chrome.runtime.sendMessage({ backup });
  if (problem) throw new ProblemError(problem);
}

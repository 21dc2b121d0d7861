// Everything that the extension keeps between browser sessions.
// That leaves out the copy of its own code in worker/core-module.ts.
// While a backup or a restore is under way there is also what backup/scratch.ts and backup/stage.ts hold.

/** The IndexedDB databases, each with its object stores. */
export const databases = {
  /** The core's records, and attachments. */
  outrigger: ['records', 'files'],
  /** The workspace, skills, workflows, memory and trash, as hackpadfs lays them out. */
  'outrigger-files': ['info', 'contents'],
  'outrigger-prototypes': ['prototypes'],
  /** The keys that seal secrets and daily backups, which no script can read. */
  'outrigger-keys': ['keys'],
} as const;

export type DatabaseName = keyof typeof databases;

/** The daily backup's switch and last outcome, which stay with this computer. */
export const dailyKey = 'dailyBackup';

/** The keys of chrome.storage.local. One that ends in a slash is a prefix. */
export const localKeys = ['draft/', 'openChat', 'chatTabs', 'recentInput', dailyKey] as const;

/** The keys of localStorage, which only pages can reach. */
export const pageKeys = ['recentSearches', 'appearance'] as const;

// Everything that the extension keeps between browser sessions. What is not listed here is left out of backups.

/** The IndexedDB databases, each with its object stores. */
export const databases = {
  /** The core's records, and attachments. */
  outrigger: ['records', 'files'],
  /** The workspace, skills, workflows, memory and trash, as hackpadfs lays them out. */
  'outrigger-files': ['info', 'contents'],
  'outrigger-prototypes': ['prototypes'],
  /** The key that seals secrets, which no script can read. */
  'outrigger-keys': ['keys'],
} as const;

export type DatabaseName = keyof typeof databases;

/** The keys of chrome.storage.local. One that ends in a slash is a prefix. */
export const localKeys = ['draft/', 'openChat', 'chatTabs', 'recentInput'] as const;

/** The keys of localStorage, which only pages can reach. */
export const pageKeys = ['recentSearches', 'appearance'] as const;

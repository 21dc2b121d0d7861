// Which kind of thing each stored entry is, as settings show and clear them. A test fails on an entry that has none.
import type { DatabaseName, databases, localKeys, pageKeys } from './inventory.ts';

export type Kind =
  | 'chats'
  | 'bin'
  | 'attachments'
  | 'prototypes'
  | 'drafts'
  | 'typed'
  | 'leftovers'
  | 'bodies'
  | 'trail'
  | 'usage'
  | 'workspace'
  | 'trash'
  | 'knowledge'
  | 'memory'
  | 'skills'
  | 'workflows'
  | 'once'
  | 'schedules'
  | 'watches'
  | 'inbox'
  | 'recording'
  | 'grants'
  | 'settings'
  | 'own';

/** Where an entry is: an object store, or one of the three places that have only keys. */
export type Place =
  | { [Name in DatabaseName]: `${Name}/${(typeof databases)[Name][number]}` }[DatabaseName]
  | 'local'
  | 'page'
  | 'session';

type ByName = Record<string, Kind>;

/** By the part of a key before its first slash. */
const records: ByName = {
  event: 'chats',
  chat: 'chats',
  text: 'chats',
  tail: 'chats',
  file: 'chats',
  sent: 'bodies',
  audit: 'trail',
  'audit-swept': 'own',
  usage: 'usage',
  knowledge: 'knowledge',
  once: 'once',
  schedules: 'schedules',
  watches: 'watches',
  watch: 'watches',
  inbox: 'inbox',
  grants: 'grants',
  settings: 'settings',
  secrets: 'settings',
  masking: 'own',
};

const folders: ByName = {
  workspace: 'workspace',
  trash: 'trash',
  memory: 'memory',
  skills: 'skills',
  earlier: 'skills',
  format: 'own',
  '.': 'own',
};

const keyed: ByName = {
  'draft/': 'drafts',
  recentInput: 'typed',
  recentSearches: 'typed',
  openChat: 'own',
  chatTabs: 'own',
  appearance: 'own',
  dailyBackup: 'own',
} satisfies Record<(typeof localKeys)[number] | (typeof pageKeys)[number], Kind>;

const head = (key: string): string => key.split('/', 1)[0] as string;
const ofPath = (path: string): Kind | undefined =>
  /^(skills|earlier)\/[^/]+\.(ya?ml|json)(\/|$)/i.test(path) ? 'workflows' : folders[head(path)];

const places: Record<Place, (key: string) => Kind | undefined> = {
  'outrigger/records': (key) => records[head(key)],
  'outrigger/files': () => 'attachments',
  'outrigger-files/info': ofPath,
  'outrigger-files/contents': ofPath,
  'outrigger-prototypes/prototypes': () => 'prototypes',
  'outrigger-keys/keys': () => 'own',
  local: (key) => keyed[key] ?? keyed[`${head(key)}/`],
  page: (key) => keyed[key],
  session: (key) => (/^shown(:|$)/.test(key) ? 'recording' : 'own'),
};

/** An entry's kind by its key alone. Whether a chat is deleted, or who has a file, takes a look at the rest. */
export function kindOf(place: Place, key: string): Kind | undefined {
  return places[place]?.(key);
}

// What a restore would do to this profile.
import { defaultSettings, type Need, type Settings } from '../generated/wire.gen.ts';
import { takeCensus, thingsOf } from './census.ts';
import type { Census, Contents, PageStorage, Secrets, Steering, Things } from './format.ts';
import { type Outcome, planRestore, readOwn } from './plan.ts';
import { blamingFile } from './read.ts';
import { providerSlot, withSecrets } from './secrets.ts';
import { Snapshot } from './snapshot.ts';

const draftLength = 80;

/** Counts in the file and here, and the names of this profile's things that would go or be replaced. */
export interface Difference {
  inFile: number;
  here: number;
  going: string[];
  replaced: string[];
}

export type Kind = keyof ReturnType<typeof namedIn>;

export interface Preview {
  kinds: Record<Kind, Difference>;
  counted: Record<'inFile' | 'here', Census['counted']>;
  /** As they would be, with their secrets. */
  settings: Settings;
  newGrants: Need[];
  outcome: Outcome;
}

function namedIn(census: Census, steering: Steering, { keys, signIns }: Secrets, local: PageStorage['local']) {
  const { providers, assistants, prompts } = { ...defaultSettings, ...steering.settings };
  // Every chat that was opened has a draft, and most are empty.
  const drafts = (Object.entries(local) as Array<[string, { text: string; files?: unknown[] }]>).filter(
    ([key, draft]) => key.startsWith('draft/') && (draft.text || draft.files?.length),
  );
  return {
    ...census.named,
    schedules: thingsOf(steering.schedules?.list ?? [], (it) => [it.id, it.terms.name, [it.task, it.timing, it.terms]]),
    watches: thingsOf(steering.watches?.list ?? [], ({ given }) => [given.id, given.name, given]),
    grants: thingsOf(steering.grants?.list ?? [], ({ need }) => [JSON.stringify(need), nameOfGrant(need), 0]),
    providers: thingsOf(providers, (it) => [it.id, it.name, [it, keys[providerSlot(it)]]]),
    assistants: thingsOf(assistants ?? [], (it) => [it.id, it.name, it]),
    prompts: thingsOf(prompts ?? [], (it) => [it.id, it.name, it]),
    signIns: thingsOf(signIns, (it) => [it.name, it.name, it]),
    drafts: thingsOf(drafts, ([key, { text }]) => [key, text.slice(0, draftLength), text]),
  };
}

export const nameOfGrant = ({ from, scope }: Need): string => [from, scope].filter(Boolean).join(' → ');

function differenceOf(before: Things, after: Things): Difference {
  const difference: Difference = { inFile: Object.keys(after).length, here: 0, going: [], replaced: [] };
  for (const [id, { name, stamp }] of Object.entries(before)) {
    difference.here++;
    if (!Object.hasOwn(after, id)) difference.going.push(name);
    else if (after[id]?.name !== name || after[id]?.stamp !== stamp) difference.replaced.push(name);
  }
  return difference;
}

export async function previewRestore(contents: Contents): Promise<Preview> {
  const local = await chrome.storage.local.get(null);
  const [own, census] = await Snapshot.during((snapshot) => Promise.all([readOwn(snapshot), takeCensus(snapshot)]));
  const before = namedIn(census, own.steering, own.secrets, local);
  return blamingFile(() => {
    const { steering, secrets, outcome } = planRestore(contents, own);
    const after = namedIn(contents.census, steering, secrets, contents.local);
    const kinds = (Object.keys(before) as Kind[]).map((kind) => [kind, differenceOf(before[kind], after[kind])]);
    const differences: Preview['kinds'] = Object.fromEntries(kinds);
    // Those that this profile keeps are not the file's.
    differences.signIns.inFile = contents.secrets?.signIns.length ?? 0;
    return {
      kinds: differences,
      counted: { inFile: { ...contents.census.counted }, here: census.counted },
      settings: withSecrets(steering.settings, secrets),
      newGrants: (steering.grants?.list ?? [])
        .map(({ need }) => need)
        .filter((it) => !before.grants[JSON.stringify(it)]),
      outcome,
    };
  });
}

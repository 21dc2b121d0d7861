import { presetAt, presetEntries, type SetupEntries } from './entries.ts';

/** What `npm start` found in the environment. Session storage keeps the key off the disk until it is saved. */
type SetupDraft = Partial<Pick<SetupEntries, 'baseUrl' | 'apiKey' | 'model'>>;

const key = 'setupDraft';
const { session } = chrome.storage;

/** Calls `fill` with the draft, whether it is there already or comes later. Returns how to stop. */
export function watchSetupDraft(fill: (draft: SetupEntries) => void): () => void {
  const read = async (): Promise<void> => {
    const { [key]: draft } = await session.get<{ [key]?: SetupDraft }>(key);
    // A key that comes with no address is not paired with the first preset's.
    if (draft) fill({ ...presetEntries(presetAt(draft.baseUrl ?? '')), ...draft });
  };
  const changed = (changes: object): void => {
    if (key in changes) void read();
  };
  session.onChanged.addListener(changed);
  void read();
  return () => session.onChanged.removeListener(changed);
}

export function removeSetupDraft(): Promise<void> {
  return session.remove(key);
}

// How each kind is cleared. What the core keeps goes through the core, which has some of it in memory too.
import { forgetSearches } from '../../backup/searches.ts';
import { defaultSettings, type StoredKind } from '../../generated/wire.gen.ts';
import { clearPrototypes } from '../../prototypes/store.ts';
import { draftFiles } from '../../storage/drafts.ts';
import { deleteFiles } from '../../storage/files.ts';
import type { Kind } from '../../storage/kinds.ts';
import { inputKey, recentSearches, searchesKey } from '../../storage/typed.ts';
import { call } from '../../ui/core.ts';
import { badInput } from '../../ui/problem.ts';
import { settings } from '../../ui/settings.ts';
import { filesByKind, storedChats } from './measure.ts';

export type Clearable = Exclude<Kind, 'own'>;

async function clearFiles(kind: Kind): Promise<void> {
  const files = await filesByKind();
  // A run's newest files belong to no chat until its step is recorded.
  if ((await storedChats()).some(({ status }) => ['running', 'waiting', 'paused'].includes(status))) {
    throw badInput({
      en: 'A task is under way, and may need these files. Let it finish, or stop it.',
      zh: '有任务正在进行，可能需要这些文件。请等它完成，或先停止。',
    });
  }
  await deleteFiles((files.get(kind) ?? []).map(([id]) => id));
}

async function clearWorkspace(): Promise<void> {
  const { entries, truncated } = await call('listFolder', { path: '/workspace' });
  for (const { name } of entries) await call('trashFile', { daemon: '', request: { path: `/workspace/${name}` } });
  if (truncated) await clearWorkspace();
}

const outsideCore: Record<Exclude<Clearable, StoredKind>, () => Promise<unknown>> = {
  attachments: () => clearFiles('attachments'),
  leftovers: () => clearFiles('leftovers'),
  prototypes: clearPrototypes,
  workspace: clearWorkspace,
  recording: () => call('discardTeaching', {}),
  async drafts() {
    const files = await draftFiles();
    // An open panel takes up an empty draft, where it would write a missing one again.
    const empty = { format: 1, at: 0, by: '', text: '', files: [], tabs: [] };
    await deleteFiles([...files.values()].flat());
    await chrome.storage.local.set(Object.fromEntries([...files.keys()].map((key) => [key, empty])));
    await chrome.storage.local.remove([...files.keys()]);
  },
  async typed() {
    await forgetSearches(recentSearches());
    localStorage.removeItem(searchesKey);
    await chrome.storage.local.remove(inputKey);
  },
  async knowledge() {
    const { collections } = await call('listKnowledge', {});
    for (const { id, shared } of collections) if (!shared) await call('deleteCollection', { collection: id });
  },
  async skills() {
    const { skills } = await call('listSkills', {});
    for (const { id, place } of skills) if (place === 'browser') await call('deleteSkill', { id });
  },
  async workflows() {
    for (const { ref } of (await call('listWorkflows', {})).list) if (!ref.daemon) await call('deleteWorkflow', ref);
  },
  async schedules() {
    for (const { id } of (await call('listSchedules', {})).list) await call('deleteSchedule', { id });
  },
  async watches() {
    for (const { given } of (await call('listWatches', {})).list) await call('deleteWatch', { id: given.id });
  },
  async settings() {
    for (const { id } of (await call('listSignIns', {})).list) await call('deleteSignIn', { id });
    await call('saveSettings', { ...defaultSettings, language: settings.value.language });
  },
};

const isInCore = (kind: Clearable): kind is StoredKind => !(kind in outsideCore);

export function clear(kind: Clearable): Promise<unknown> {
  return isInCore(kind) ? call('clearStored', { kind }) : outsideCore[kind]();
}

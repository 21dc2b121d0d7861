// Holds a recording where it outlasts the worker and not the browser. Each observation is sealed, as any may hold a password.
import {
  maxShownBytes,
  maxShownInputs,
  type Observation,
  type Showing,
  type ShowingTerms,
  type TeachingState,
} from '../../generated/wire.gen.ts';
import { admits } from '../../page/sites.ts';
import { seal, unseal } from '../../storage/sealing.ts';
import { inTurn } from '../../tools/engine/timing.ts';

export interface Recording extends ShowingTerms {
  state: TeachingState;
  began: number;
  /** The tab in which it began, those that the user has acted in, and those that these opened. */
  tabs: number[];
  removed: string[];
}

/** The panel watches for keys that start so. */
const key = 'shown';
const { session } = chrome.storage;

interface Held {
  recording?: Recording;
  observations: Map<string, Observation>;
  sizes: Map<string, number>;
}

let loaded: Promise<Held> | undefined;

async function load(): Promise<Held> {
  const held: Held = { observations: new Map(), sizes: new Map() };
  held.recording = (await session.get<Record<string, Recording>>(key))[key];
  if (!held.recording) return held;
  for (const [name, sealed] of Object.entries(await session.get<Record<string, string>>(null))) {
    if (!name.startsWith(`${key}:`)) continue;
    const plain = await unseal(Uint8Array.from(atob(sealed), (char) => char.charCodeAt(0)));
    const observation: Observation = JSON.parse(new TextDecoder().decode(plain));
    held.observations.set(observation.id, observation);
    held.sizes.set(observation.id, plain.length);
  }
  return held;
}

/** Works on what is held, after all that was asked before. */
function withHeld<T>(work: (held: Held) => Promise<T> | T): Promise<T> {
  loaded ??= load();
  const held = loaded;
  return inTurn(key, async () => work(await held));
}

export const current = (): Promise<Recording | undefined> => withHeld(({ recording }) => recording);

export function change(next: (recording?: Recording) => Recording | undefined): Promise<void> {
  return withHeld(async (held) => {
    held.recording = next(held.recording);
    if (held.recording) return session.set({ [key]: held.recording });
    await session.remove([key, ...[...held.observations.keys()].map((id) => `${key}:${id}`)]);
    held.observations.clear();
    held.sizes.clear();
  });
}

export function read(): Promise<Showing> {
  return withHeld(({ recording, observations }) => ({
    state: recording?.state ?? 'off',
    observations: [...observations.values()],
    removed: recording?.removed,
  }));
}

export function isOpenTo({ sites, files }: Recording, address = ''): boolean {
  return address.startsWith('file:') ? Boolean(files) : admits(sites, address);
}

function isFull({ observations, sizes }: Held): boolean {
  return (
    [...sizes.values()].reduce((sum, size) => sum + size, 0) > maxShownBytes ||
    [...observations.values()].filter(({ press, fill }) => fill || (press && !press.of)).length > maxShownInputs
  );
}

/**
 * Keeps what `make` gives, if a recording is under way. It may add a tab to the recording, and is given the earlier
 * observations. Resolves to the state after that.
 */
export function keep(
  make: (
    recording: Recording,
    earlier: Map<string, Observation>,
  ) => Promise<Observation | undefined> | Observation | undefined,
): Promise<TeachingState> {
  return withHeld(async (held) => {
    const { recording, observations, sizes } = held;
    if (recording?.state !== 'recording') return recording?.state ?? 'off';
    const observation = await make(recording, observations);
    if (!observation) return recording.state;
    const plain = new TextEncoder().encode(JSON.stringify(observation));
    observations.set(observation.id, observation);
    sizes.set(observation.id, plain.length);
    if (isFull(held)) {
      observations.delete(observation.id);
      recording.state = 'full';
      await session.set({ [key]: recording });
    } else {
      const sealed = btoa(Array.from(await seal(plain), (byte) => String.fromCharCode(byte)).join(''));
      await session.set({ [key]: recording, [`${key}:${observation.id}`]: sealed });
    }
    return recording.state;
  });
}

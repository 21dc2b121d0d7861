// What a restore makes of a backup's settings and secrets, given this profile's own.
import type { Daemon, Settings } from '../generated/wire.gen.ts';
import { readSteering } from './census.ts';
import type { Contents, Secrets, Steering } from './format.ts';
import { daemonSlot, managedSlot, openSecrets, providerSlot } from './secrets.ts';
import type { Snapshot } from './snapshot.ts';

export interface Own {
  steering: Steering;
  secrets: Secrets;
}

export interface Named {
  id: string;
  name: string;
}

/** What is left for the user to do. */
export interface Outcome {
  missing: { providers: string[]; managedKey: boolean; signIns: string[]; daemons: string[] };
  paused: { schedules: Named[]; watches: Named[] };
}

export interface Plan {
  steering: Steering;
  secrets: Secrets;
  outcome: Outcome;
}

export async function readOwn(snapshot: Snapshot): Promise<Own> {
  const steering = await readSteering(snapshot);
  const { bare, secrets } = await openSecrets(snapshot, steering.settings);
  return { steering: { ...steering, settings: bare }, secrets };
}

/** A key stays with its address: a file must not be able to send this profile's elsewhere. */
function keysFor(settings: Settings, given: Secrets['keys'], own: Own, paired: Daemon[]): Secrets['keys'] {
  const held = own.secrets.keys;
  const keys: Array<[string, string | undefined]> = [
    ...settings.providers.map((provider): [string, string | undefined] => {
      const slot = providerSlot(provider);
      const twins = own.steering.settings.providers.filter(({ baseUrl }) => baseUrl === provider.baseUrl);
      return [slot, given[slot] ?? held[slot] ?? twins.map((twin) => held[providerSlot(twin)]).find(Boolean)];
    }),
    ...paired.map((daemon): [string, string | undefined] => [daemonSlot(daemon), held[daemonSlot(daemon)]]),
    [managedSlot, held[managedSlot] ?? given[managedSlot]],
  ];
  return Object.fromEntries(keys.filter(([, key]) => key)) as Secrets['keys'];
}

/** The profile that the backup came from may still be running them, and their times have passed meanwhile. */
function paused<T extends { next?: number }>(each: T): T {
  return each.next ? { ...each, paused: true, next: undefined } : each;
}

export function planRestore({ steering, secrets: given, had }: Contents, own: Own): Plan {
  const { schedules, watches } = steering;
  const paired = own.steering.settings.daemons.filter((daemon) => own.secrets.keys[daemonSlot(daemon)]);
  const unpaired = steering.settings.daemons.filter(({ address }) => !paired.some((it) => it.address === address));
  const { activeDaemon } = own.steering.settings;
  const settings: Settings = {
    ...steering.settings,
    daemons: [...paired, ...unpaired.map((daemon) => ({ ...daemon, token: '' }))],
    // A restore does not move the files to another computer.
    activeDaemon: paired.some(({ address }) => address === activeDaemon)
      ? activeDaemon
      : steering.settings.activeDaemon,
  };
  const keys = keysFor(settings, given?.keys ?? {}, own, paired);
  const { signIns } = given ?? own.secrets;
  const lacks = (slot: string): boolean => had.slots.includes(slot) && !keys[slot];
  return {
    steering: {
      settings,
      grants: steering.grants,
      schedules: schedules && { ...schedules, list: schedules.list.map(paused) },
      watches: watches && { ...watches, list: (watches.list ?? []).map(paused) },
    },
    secrets: { keys, signIns, masking: given?.masking ?? own.secrets.masking },
    outcome: {
      missing: {
        providers: settings.providers.filter((each) => lacks(providerSlot(each))).map(({ name }) => name),
        managedKey: lacks(managedSlot),
        signIns: had.signIns.filter((name) => !signIns.some((each) => each.name === name)),
        daemons: unpaired.map(({ name, address }) => `${name} (${address})`),
      },
      paused: {
        schedules: (schedules?.list ?? [])
          .filter(({ next }) => next)
          .map(({ id, terms }) => ({ id, name: terms.name })),
        watches: (watches?.list ?? []).filter(({ next }) => next).map(({ given: { id, name } }) => ({ id, name })),
      },
    },
  };
}

// The core's sealed record of secrets, which a restore rewrites while no core runs. wasm/config/sealed.go is the other half.
import type { Provider, Settings } from '../generated/wire.gen.ts';
import { seal, unseal } from '../storage/sealing.ts';
import { readRecord } from './census.ts';
import { type Bytes, fromJson, type Secrets, toJson } from './format.ts';
import type { Snapshot } from './snapshot.ts';

export const secretKeys = ['secrets', 'masking'];
export const managedSlot = 'managed';
export const providerSlot = ({ id, baseUrl }: Provider): string => `provider ${id} ${baseUrl}`;
export const daemonSlot = ({ address }: { address: string }): string => `daemon ${address}`;
export const isDaemonSlot = (slot: string): boolean => slot.startsWith('daemon ');

interface SealedRecord {
  version: number;
  slots: string[] | null;
  sealed: string;
}

export interface Opened {
  /** The settings, with no secret in them. */
  bare: Settings;
  secrets: Secrets;
  /** With those whose values cannot be decrypted. */
  slots: string[];
}

export async function openSecrets(snapshot: Snapshot, settings: Settings): Promise<Opened> {
  const record = await readRecord<SealedRecord>(snapshot, 'secrets');
  const sealed = Uint8Array.from(atob(record?.sealed ?? ''), (character) => character.charCodeAt(0));
  const { keys = {}, signIns = [] } = await unseal(sealed).then(
    fromJson<Partial<Secrets>>,
    (): Partial<Secrets> => ({}),
  );
  // Settings hold secrets in the clear until the core has been able to seal them.
  const taken = (slot: string, secret = ''): string => {
    if (secret) keys[slot] = secret;
    return '';
  };
  const bare = {
    ...settings,
    providers: settings.providers.map((each) => ({ ...each, apiKey: taken(providerSlot(each), each.apiKey) })),
    daemons: settings.daemons.map((each) => ({ ...each, token: taken(daemonSlot(each), each.token) })),
    managedKey: taken(managedSlot, settings.managedKey) || undefined,
  };
  const slots = [...new Set([...(record?.slots ?? []), ...Object.keys(keys)])];
  return { bare, slots, secrets: { keys, signIns, masking: await readRecord(snapshot, 'masking') } };
}

export function withSecrets(bare: Settings, { keys }: Secrets): Settings {
  return {
    ...bare,
    providers: bare.providers.map((each) => ({ ...each, apiKey: keys[providerSlot(each)] ?? '' })),
    daemons: bare.daemons.map((each) => ({ ...each, token: keys[daemonSlot(each)] ?? '' })),
    managedKey: keys[managedSlot],
  };
}

/** The records that hold these secrets in this profile. */
export async function sealSecrets({ keys, signIns, masking }: Secrets): Promise<Record<string, Bytes>> {
  const records: Record<string, Bytes> = masking ? { masking: toJson(masking) } : {};
  const slots = Object.keys(keys).sort();
  if (slots.length + signIns.length === 0) return records;
  const sealed = Array.from(await seal(toJson({ keys, signIns })), (byte) => String.fromCharCode(byte)).join('');
  return { ...records, secrets: toJson({ version: 1, slots, sealed: btoa(sealed) } satisfies SealedRecord) };
}

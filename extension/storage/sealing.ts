// Encrypts the core's secrets under a key that no script can read. wasm/config says what is sealed.
import { type IDBPDatabase, openDB } from 'idb';

type Bytes = Uint8Array<ArrayBuffer>;

const name = 'AES-GCM';
const nonceBytes = 12;
const keyName = 'sealing';

let opened: Promise<IDBPDatabase> | undefined;

/** The key has a database of its own, as the core's holds only bytes. */
export function openKeys(): Promise<IDBPDatabase> {
  const forget = (): void => {
    opened = undefined;
  };
  opened ??= openDB('outrigger-keys', 1, {
    upgrade: (db) => db.createObjectStore('keys'),
    terminated: forget,
  }).catch((error: unknown) => {
    forget();
    throw error;
  });
  return opened;
}

async function storedKey(): Promise<CryptoKey | undefined> {
  const key: unknown = await (await openKeys()).get('keys', keyName);
  return key instanceof CryptoKey ? key : undefined;
}

async function newKey(): Promise<CryptoKey> {
  const key = await crypto.subtle.generateKey({ name, length: 256 }, false, ['encrypt', 'decrypt']);
  // Nothing may be sealed under a key that a crash could still lose.
  const { store, done } = (await openKeys()).transaction('keys', 'readwrite', { durability: 'strict' });
  await Promise.all([store.put(key, keyName), done]);
  return key;
}

/** Returns the nonce, followed by the ciphertext. The core makes one call at a time. */
export async function seal(plain: Bytes): Promise<Bytes> {
  const key = (await storedKey()) ?? (await newKey());
  const iv = crypto.getRandomValues(new Uint8Array(nonceBytes));
  const ciphertext = await crypto.subtle.encrypt({ name, iv }, key, plain);
  return new Uint8Array(await new Blob([iv, ciphertext]).arrayBuffer());
}

export async function unseal(sealed: Bytes): Promise<Bytes> {
  const key = await storedKey();
  if (!key) throw new Error('The key is missing.');
  const iv = sealed.subarray(0, nonceBytes);
  return new Uint8Array(await crypto.subtle.decrypt({ name, iv }, key, sealed.subarray(nonceBytes)));
}

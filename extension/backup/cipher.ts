// Encrypts a backup's entries under a passphrase. ZIP's own encryption stretches one too little.
import { badInput } from '../ui/problem.ts';
import { type Bytes, toBytes } from './format.ts';

const name = 'AES-GCM';
const iterations = 600_000;
const nonceBytes = 12;
export const minPassphraseLength = 10;

export interface BackupKey {
  key: CryptoKey;
  salt: string;
}

export async function deriveKey(passphrase: string, salt: string): Promise<BackupKey> {
  // Keyboards on different systems may compose the same character differently.
  const typed = toBytes(passphrase.normalize('NFKC'));
  const base = await crypto.subtle.importKey('raw', typed, 'PBKDF2', false, ['deriveKey']);
  const stretching = { name: 'PBKDF2', hash: 'SHA-256', salt: toBytes(salt), iterations };
  const key = await crypto.subtle.deriveKey(stretching, base, { name, length: 256 }, false, ['encrypt', 'decrypt']);
  return { key, salt };
}

/** The key for a passphrase that was typed twice, or none for an empty one. */
export async function newKey(passphrase: string, again: string): Promise<BackupKey | undefined> {
  if (passphrase !== again) {
    throw badInput({ en: 'The two passphrases differ. Type them again.', zh: '两次输入的口令不一致，请重新输入。' });
  }
  if (!passphrase) return undefined;
  if ([...passphrase].length < minPassphraseLength) {
    throw badInput({
      en: `Use a passphrase of at least ${minPassphraseLength} characters.`,
      zh: `口令至少需要 ${minPassphraseLength} 个字符。`,
    });
  }
  return deriveKey(passphrase, crypto.randomUUID());
}

/** Returns the nonce, followed by the ciphertext. `place` ties it to one entry of one backup. */
export async function encrypt({ key }: BackupKey, place: string, plain: Bytes): Promise<Bytes> {
  const iv = crypto.getRandomValues(new Uint8Array(nonceBytes));
  const ciphertext = await crypto.subtle.encrypt({ name, iv, additionalData: toBytes(place) }, key, plain);
  const sealed = new Uint8Array(nonceBytes + ciphertext.byteLength);
  sealed.set(iv);
  sealed.set(new Uint8Array(ciphertext), nonceBytes);
  return sealed;
}

export async function decrypt({ key }: BackupKey, place: string, sealed: Bytes): Promise<Bytes> {
  const how = { name, iv: sealed.subarray(0, nonceBytes), additionalData: toBytes(place) };
  return new Uint8Array(await crypto.subtle.decrypt(how, key, sealed.subarray(nonceBytes)));
}

// Looks for secrets in all that the extension keeps, exports and tells a model.
import { createHmac } from 'node:crypto';
import { takeFile } from '../../scripts/samples/stage.ts';
import type { App } from './app.ts';
import type { ScriptedModel } from './model.ts';
import { readDatabase } from './storage.ts';

async function places(app: App, model: ScriptedModel): Promise<Record<string, string>> {
  const found: Record<string, string> = { model: model.requests.map(({ raw }) => raw).join('\n') };
  const chats: string[] = [];
  for (const { name = '' } of await app.control.evaluate(() => indexedDB.databases())) {
    for (const { key, value, base64 = '' } of (await readDatabase(app.control, name)).rows) {
      const place = name === 'outrigger' && /^[a-z]+(\/|$)/.test(key) ? (key.split('/')[0] as string) : name;
      found[place] += `\n${key} ${JSON.stringify(value)} ${Buffer.from(base64, 'base64')}`;
      if (place === 'chat') chats.push(key.slice('chat/'.length));
    }
  }
  found.pages = await app.control.evaluate(async () =>
    JSON.stringify([await chrome.storage.local.get(null), await chrome.storage.session.get(null), localStorage]),
  );
  found.list = JSON.stringify(await app.call('listSignIns', {}));
  found['exported chats'] = String(await takeFile(app, await app.call('exportChats', { chats })));
  found['exported audit'] = String(await takeFile(app, await app.call('exportAudit', {})));
  found['exported settings'] = String(await takeFile(app, await app.call('exportSettings', {})));
  return found;
}

/** Escapes of any depth, spacing and case make no difference to it. */
function lettersOf(text: string): string {
  return text.replace(/%(25)*[\da-f]{2}|\\+u[\da-f]{4}|&#?\w+;|[^a-z\d]/gi, '').toLowerCase();
}

/** The names of the places that hold any of the secrets. */
export async function hunt(app: App, model: ScriptedModel, ...secrets: string[]): Promise<string[]> {
  const holds = (text: string): boolean => {
    const letters = lettersOf(text);
    return secrets.some((secret) => letters.includes(lettersOf(secret)) || text.includes(btoa(secret).slice(0, -4)));
  };
  return Object.entries(await places(app, model)).flatMap(([place, text]) => (holds(text) ? place : []));
}

/** The six digits of RFC 6238 for a base32 secret, so many periods from now. */
export function totpCode(secret: string, periods = 0): string {
  const bits = [...secret].map((each) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(each).toString(2).padStart(5, '0'));
  const key = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30_000) + periods, 4);
  const sum = createHmac('sha1', key).update(counter).digest();
  return String((sum.readUInt32BE(sum.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

// Chrome reads an extension's own files more slowly than Cache Storage, so a copy of the core's module is kept there, under
// its hash. A start never depends on the copy.

const cacheName = 'core';
const moduleFile = 'core.wasm';

/** The hash of this build's module, as `fetch` checks one. */
const packagedHash = async (): Promise<string> => (await fetch('core.integrity')).text();
/** A cache takes only web addresses. Nothing is sent to this one. */
const keyOf = (hash: string): string => `https://core.invalid/${hash}`;

async function readCopy(): Promise<ArrayBuffer | undefined> {
  return (await caches.match(keyOf(await packagedHash()), { cacheName }))?.arrayBuffer();
}

async function replaceCopy(): Promise<void> {
  const integrity = await packagedHash();
  await caches.delete(cacheName);
  const { body } = await fetch(moduleFile, { integrity });
  await (await caches.open(cacheName)).put(keyOf(integrity), new Response(body));
}

/** Returns the module's bytes. With no copy to read, it makes one once `started` has settled. */
export async function readModule(started: Promise<unknown>): Promise<ArrayBuffer> {
  const copy = await readCopy().catch(() => undefined);
  if (copy) return copy;
  started.then(replaceCopy).catch(() => undefined);
  return (await fetch(moduleFile)).arrayBuffer();
}

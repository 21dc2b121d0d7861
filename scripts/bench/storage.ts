import type { Page } from '@playwright/test';
import { App } from '../../tests/support/app.ts';
import { figure, heading, ms, ratio, timed } from './report.ts';

const [chats, messages, files, fileBytes] = [2000, 50, 256, 4 << 20];

/** Writes the records as the core would, which is quicker than importing them. Returns the bytes of the chats' records. */
function fill(app: App): Promise<number> {
  return app.control.evaluate(
    async ([chats, messages, files, fileBytes]) => {
      const opening = indexedDB.open('outrigger');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      let bytes = 0;
      for (let first = 0; first < chats; first += 100) {
        const writing = opening.result.transaction(['records', 'files'], 'readwrite');
        const records: Array<[string, unknown]> = [];
        for (let number = first; number < first + 100; number++) {
          const id = `chat-${number}`;
          records.push([`chat/${id}`, { id, title: id, updatedAt: number + 1, status: 'done' }]);
          const attachments = number < files ? [{ id: `file-${number}`, name: 'scan.bin', size: fileBytes }] : [];
          for (const file of attachments) {
            writing.objectStore('files').put(new Blob([new Uint8Array(fileBytes)]), file.id);
            records.push([`file/${file.id}/${id}`, true]);
          }
          for (let seq = 1; seq <= messages; seq++) {
            // Most are short, and a few are a hundred times as long.
            const text = 'words '.repeat(10 / (Math.random() + 0.005));
            const said =
              seq % 2 ? { message: { id: `m${seq}`, text, attachments: attachments.splice(0) } } : { reply: { text } };
            records.push([`event/${id}/${String(seq).padStart(10, '0')}`, { seq, at: 1, ...said }]);
          }
        }
        for (const [key, value] of records) {
          const encoded = new TextEncoder().encode(JSON.stringify(value));
          bytes += key.length + encoded.length;
          writing.objectStore('records').put(encoded, key);
        }
        await new Promise((resolve) => writing.addEventListener('complete', resolve));
      }
      return bytes;
    },
    [chats, messages, files, fileBytes] as const,
  );
}

function sumPlainly(app: App): Promise<number> {
  return app.control.evaluate(async () => {
    const opening = indexedDB.open('outrigger');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('records').objectStore('records').openCursor();
    let total = 0;
    return new Promise<number>((resolve) =>
      reading.addEventListener('success', () => {
        if (!reading.result) return resolve(total);
        total += reading.result.value.length;
        reading.result.continue();
      }),
    );
  });
}

async function clearChats(options: Page): Promise<void> {
  await options.getByRole('button', { name: 'Clear: Chats', exact: true }).click();
  await options.getByRole('dialog').getByRole('button', { name: 'Clear', exact: true }).click();
  await options.getByRole('dialog').waitFor({ state: 'hidden', timeout: 600_000 });
}

export async function benchStorage(): Promise<void> {
  const app = await App.launch();
  try {
    await app.call('getUsage', {});
    const exact = await fill(app);
    await app.stopWorker();
    const options = await app.openOptions();
    const link = options.getByRole('link', { name: 'Storage' });
    await link.waitFor();
    const measuring = await timed(() => link.click().then(() => options.getByText('In all:').waitFor()));
    const shown = await options.locator('.stored-kinds .hint').allTextContents();
    const plain = await timed(() => sumPlainly(app));
    heading(`Storage, with ${chats * messages} messages and ${(files * fileBytes) / 2 ** 30} GB of files`);
    figure('Adding up every record through a cursor', ms(plain));
    figure('Showing the sizes', ms(measuring), `${ratio(plain, measuring)} faster`);
    figure('Chats, as shown', String(shown[0]), `exactly ${(exact / 2 ** 20).toFixed(1)} MB; files: ${shown[2]}`);
    const clearing = await timed(() => clearChats(options));
    figure(
      'Deleting every chat for good',
      ms(clearing),
      `${ratio(clearing, plain)} the cursor; ${await sumPlainly(app)} bytes left`,
    );
  } finally {
    await app.close();
  }
}

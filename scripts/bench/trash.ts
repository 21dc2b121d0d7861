import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agentd } from '../../tests/support/agentd.ts';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { WorkspaceView } from '../../tests/ui/workspace.ts';
import { figure, heading, ms, ratio, timed } from './report.ts';

const sizes = [500, 5000];

const entriesIn = (folder: string, count: number) =>
  Array.from({ length: count }, (_, n) => {
    const name = `report ${n}.txt`;
    return { id: `entry${n}`, name, originalPath: `${folder}/${name}`, size: 1, deletedAt: Date.now(), isDir: false };
  });

/** Writes the records themselves, as deleting so many files one by one takes minutes. */
function fillInBrowser(app: App, count: number): Promise<unknown> {
  return app.control.evaluate(
    (entries) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('outrigger-files');
        opening.onsuccess = () => {
          const writing = opening.result.transaction(['info', 'contents'], 'readwrite');
          for (const entry of entries) {
            for (const [ending, text] of Object.entries({ '': 'x', '.json': JSON.stringify(entry) })) {
              const path = `trash/${entry.id}${ending}`;
              writing.objectStore('info').put({ ModTime: 0, Mode: 0o644, Size: text.length, Parent: 'trash' }, path);
              writing.objectStore('contents').put(new TextEncoder().encode(text), path);
            }
          }
          writing.oncomplete = () => resolve(opening.result.close());
        };
      }),
    entriesIn('/workspace', count),
  );
}

function fillOnDisk({ home, workspace }: Agentd, count: number): void {
  for (const entry of entriesIn(workspace, count)) {
    const folder = join(home, 'trash', entry.id);
    mkdirSync(folder);
    writeFileSync(join(folder, 'entry.json'), JSON.stringify({ version: 1, ...entry }));
    writeFileSync(join(folder, 'content'), 'x');
  }
}

export async function benchTrash(): Promise<void> {
  const [app, model, agentd] = await Promise.all([App.launch(), startModel(), Agentd.launch()]);
  try {
    await app.configure(model);
    for (const daemon of [undefined, agentd]) {
      heading(`The trash ${daemon ? 'of agentd' : 'in the browser'}`);
      const view = await WorkspaceView.over(app, daemon);
      const baselines = new Map<string, number>();
      for (const size of sizes) {
        const measure = async (name: string, work: () => Promise<unknown>): Promise<void> => {
          const took = await timed(work);
          const baseline = baselines.get(name) ?? took;
          baselines.set(name, baseline);
          figure(`${name} ${size} entries`, ms(took), `${ratio(took, baseline)} that of ${sizes[0]}`);
        };
        await (daemon ? fillOnDisk(daemon, size) : fillInBrowser(app, size));
        await measure('Opening', async () => {
          await view.button(/^Trash$/).click();
          await view.page.waitForFunction(() => document.querySelector('.trash-list li'));
        });
        await view.button('Empty the trash').click();
        await measure('Emptying', async () => {
          await view.button('Delete for good').click();
          await view.page.waitForFunction(() => !document.querySelector('dialog, .transfers'), 0, { timeout: 600_000 });
        });
        await view.button('Back to the files').click();
      }
      await view.page.close();
    }
  } finally {
    await Promise.all([app.close(), model.close(), agentd.close()]);
  }
}

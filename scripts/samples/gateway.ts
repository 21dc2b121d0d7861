import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Gateway } from '../../tests/support/gateway.ts';
import { startModel } from '../../tests/support/model.ts';
import { eventually, handbook, startEmbedder } from './stage.ts';

/** Fills each of the gateway's tables, and writes the database as SQL beside a user's token and the audit's export. */
export async function sampleGateway(folder: string): Promise<void> {
  const [model, embedder] = await Promise.all([startModel(), startEmbedder()]);
  const gateway = await Gateway.create(model.baseUrl, embedder.baseUrl);
  try {
    const token = await gateway.user('ada', '--groups', 'sales');
    await gateway.cli('filter', 'add', 'Project Heron');
    await writeFile(join(folder, 'travel.md'), handbook);
    await gateway.cli('knowledge', 'set', 'Handbook', '--read', 'sales');
    await gateway.cli('knowledge', 'load', 'Handbook', join(folder, 'travel.md'));

    const { baseUrl } = await gateway.serve();
    model.script('You have 12 days left.', 'It is called Project Heron.');
    for (const [id, content] of Object.entries({
      'leave-request': 'How much leave?',
      'secret-request': 'What is new?',
    })) {
      const response = await fetch(`${baseUrl}/chat/completions`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'outrigger-request': id, 'outrigger-user': 'ada' },
        body: JSON.stringify({ model: 'scripted', stream: true, messages: [{ role: 'user', content }] }),
      });
      await response.text();
    }
    await eventually(async () => (await gateway.audit()).map(({ outcome }) => outcome)).toEqual([
      'answered',
      'blocked',
    ]);
    await writeFile(join(folder, 'token'), token);
    await writeFile(join(folder, 'audit.jsonl'), `${await gateway.cli('audit', 'export')}\n`);
    await writeFile(join(folder, 'database.sql'), await gateway.dump());
  } finally {
    await Promise.all([gateway.close(), model.close(), embedder.close()]);
  }
}

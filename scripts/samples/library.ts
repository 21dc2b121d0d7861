// What a user keeps beside chats, and the files that they export.
import { saveClubWorkflow } from '../../tests/support/batch.ts';
import { eventually, handbook, type Stage, takeFile, withFile } from './stage.ts';

const skill = '---\nname: tea-order\ndescription: Order tea for the office.\n---\n\nAlways choose oolong.\n';

async function addSchedules({ app, shop }: Stage): Promise<void> {
  const weekly = { repeat: 'weekly', weekday: 1, clock: '09:00' } as const;
  const [workflow] = (await app.call('listWorkflows', {})).list;
  const task = { workflow: workflow?.ref, values: { full_name: 'Mary', code: '7' } };
  await app.call('addSchedule', { id: 'weekly', task, timing: weekly, sites: shop.host });
  await app.call('pauseSchedule', { id: 'weekly', paused: true });
  const once = { repeat: 'once', at: Date.UTC(2100, 0, 1) } as const;
  const prompt = 'Wish me a happy new century';
  await app.call('addSchedule', { id: 'once', task: { prompt }, timing: once, sites: '', files: true });
  const soon = { repeat: 'once', at: Date.now() + 2000 } as const;
  await app.call('addSchedule', { id: 'missed', task: { prompt }, timing: soon, sites: '' });
  await app.call('pauseSchedule', { id: 'missed', paused: true });
  await eventually(async () => (await app.call('listInbox', {})).entries).not.toEqual([]);
}

export async function fillLibrary(stage: Stage): Promise<void> {
  const { app, shop } = stage;
  const content = 'Ada drinks oolong, 乌龙茶.';
  await app.call('saveMemory', { id: 'tea', type: 'fact', category: 'preference', content, importance: 8 });
  await app.call('saveSkill', { text: `${skill}\nA first draft.` });
  await app.call('saveSkill', { text: skill, replace: true });
  const info = { id: 'shop', name: 'shop', site: 'https://wholesale.test', user: 'ada' };
  await app.call('saveSignIn', { info, password: 'sample-password', totp: 'GEZDGNBVGY3TQOJQ' });
  await saveClubWorkflow(app, shop);
  await addSchedules(stage);
  const watch = { id: 'shop', name: 'The shop', url: shop.url(), condition: { kind: 'changes' } } as const;
  await app.call('addWatch', { ...watch, timing: { repeat: 'hours', every: 6 } });
  await app.call('checkWatch', { id: 'shop' });
  await app.call('pauseWatch', { id: 'shop', paused: true });

  await app.call('saveCollection', { id: 'handbook', name: 'Handbook' });
  await withFile(stage, 'travel.md', handbook, (text) => app.call('addDocument', { collection: 'handbook', text }));
  await eventually(async () => (await app.call('searchKnowledge', { text: 'lodging', limit: 1 })).hits).not.toEqual([]);

  for (const name of ['plan.txt', 'old.txt']) {
    await withFile(stage, name, `The text of ${name}`, (file) => app.call('uploadFile', { path: name, file }));
  }
  await app.call('trashFile', { daemon: '', request: { path: 'old.txt' } });
}

export async function writeExports({ app }: Stage, write: (name: string, content: Buffer | string) => Promise<void>) {
  const [workflow] = (await app.call('listWorkflows', {})).list;
  const skill = (await app.call('listSkills', {})).skills.find(({ place }) => place === 'browser');
  if (!workflow || !skill) throw new Error('The workflow or the skill was not kept.');
  const exported = {
    'chats.json': await app.call('exportChats', { chats: ['order', 'batch'] }),
    'settings.json': await app.call('exportSettings', {}),
    'memory.json': await app.call('exportMemory', {}),
    'skill.zip': await app.call('exportSkill', { id: skill.id }),
    'audit.jsonl': await app.call('exportAudit', {}),
  };
  for (const [name, file] of Object.entries(exported)) await write(name, await takeFile(app, file));
  await write('workflow.yaml', (await app.call('readWorkflow', workflow.ref)).text);
}

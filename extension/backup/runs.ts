// A run that was unfinished in a backup may have gone on since, so it must not go on from there.
import type { ChatInfo, Status } from '../generated/wire.gen.ts';
import { database, under } from '../storage/database.ts';
import { type Bytes, fromJson, toJson } from './format.ts';

const active: Status[] = ['running', 'waiting', 'paused'];
const resumable: Status[] = ['interrupted', 'stopped', 'failed'];
/** After this the core offers no Resume anyway. */
const resumeMillis = 7 * 24 * 3600_000;

/** An events.Note. */
const note = {
  restored: true,
  text: '[This chat was restored from a backup. Its task may have gone further since, so check what was done before you repeat any step.]',
  shown: {
    en: 'Restored from a backup. This task may have gone further since, so it cannot be resumed. Check what was done before you ask again.',
    zh: '已从备份恢复。此任务在备份之后可能已继续执行，因此无法接着运行。再次提出请求前，请先确认哪些已完成。',
  },
};

function lineOf(bytes: Bytes): Partial<ChatInfo> {
  try {
    return fromJson<ChatInfo>(bytes) ?? {};
  } catch {
    return {};
  }
}

export async function closeRuns(): Promise<void> {
  const { store, done } = (await database()).transaction('records', 'readwrite', { durability: 'strict' });
  for (const bytes of await store.getAll(under('chat/'))) {
    const line = lineOf(bytes as Bytes);
    const { id, status = 'idle', updatedAt: at = 0 } = line;
    const isActive = active.includes(status);
    if (!isActive && !(resumable.includes(status) && Date.now() - at < resumeMillis)) continue;
    const prefix = `event/${id}/`;
    const last = await store.openKeyCursor(under(prefix), 'prev');
    if (!last) continue;
    let seq = Number(last.key.slice(prefix.length));
    for (const event of isActive ? [{ ended: { status: 'stopped' } }, { note }] : [{ note }]) {
      await store.put(toJson({ seq: ++seq, at, ...event }), prefix + String(seq).padStart(10, '0'));
    }
    if (isActive) await store.put(toJson({ ...line, status: 'stopped', unattended: undefined }), `chat/${id}`);
  }
  await done;
}

import { call } from './core.ts';

/** Masks what a chat typed into password fields, in texts that are about to be saved as a file. */
export async function withoutPasswords(chat: string, texts: string[]): Promise<string[]> {
  return (await call('withoutPasswords', { chat, texts })).texts;
}

export async function rowsWithoutPasswords(chat: string, rows: string[][]): Promise<string[][]> {
  const cells = await withoutPasswords(chat, rows.flat());
  let at = 0;
  return rows.map((row) => row.map(() => cells[at++] ?? ''));
}

import type { TableTask } from '../generated/wire.gen.ts';
import { ProblemError } from '../ui/problem.ts';
import { readTable } from './read-table.ts';
import { maxBytes, Refusal } from './table-limits.ts';
import { type Written, writeContent } from './write.ts';

export type TableJob = TableTask & { input: Blob };
export type TableReply = Written | { refused: string };

async function convert({ to, name, sheet, input }: TableJob): Promise<Written> {
  if (input.size > maxBytes) throw new Refusal(`It is over ${maxBytes >> 20} MB. Split it up.`);
  if (to === 'file') return writeContent(name, JSON.parse(await input.text()));
  const { rows, note } = await readTable(input, name, sheet);
  return { output: new Blob([JSON.stringify(rows)]), rows: rows.length, note };
}

function refuse(error: unknown): void {
  if (error instanceof Refusal || error instanceof ProblemError) postMessage({ refused: error.message });
  else reportError(error);
}

addEventListener('message', ({ data }: MessageEvent<TableJob>) => void convert(data).then(postMessage, refuse));

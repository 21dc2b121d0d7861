import { discard } from '../storage/discard.ts';
import type { Bytes } from './format.ts';

const freedBytes = 2 ** 16;

/** Gives a large value's memory back now. Several would pile up before the garbage is collected. */
export function free(value: unknown): void {
  if (!(value instanceof Uint8Array) || value.length < freedBytes) return;
  if (value.length === value.buffer.byteLength) discard((value as Bytes).buffer);
}

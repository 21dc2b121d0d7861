import { tokens } from '../../scripts/bench/pages-measure.ts';

/** A request's tokens, counted alike for every seat: the tools' definitions, and each message, call and reply so far. */
export function requestSize(definitions: object[], texts: string[]): number {
  return [JSON.stringify(definitions), ...texts].reduce((sum, text) => sum + tokens(text), 0);
}

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { type ModelRequest, textOf } from './model.ts';

/** The o200k_base tokens of a request's system prompt and of its tools as compact JSON. */
export function prefixTokens({ messages, body }: ModelRequest): number {
  return countTokens(textOf(messages.find(({ role }) => role === 'system'))) + countTokens(JSON.stringify(body.tools));
}

/** Whether a request's bytes start with all of the previous one's, but for its closing brackets. */
export function extendsRequest(next: ModelRequest, previous: ModelRequest): boolean {
  return next.raw.startsWith(previous.raw.slice(0, -']}'.length));
}

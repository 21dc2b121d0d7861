import { tokens } from '../../scripts/bench/pages-measure.ts';
import type { Call, Seat } from '../player/dialect.ts';
import { GaveUp } from '../player/player.ts';
import type { JobName } from './jobs.ts';

/** How one set of tools does each job. A way returns the final answer. */
export type Ways = Record<JobName, (sitting: Sitting) => Promise<string>>;

/** One job's requests. It counts them, and holds a player to the test bed's rules. */
export class Sitting {
  requests = 0;
  /** What the requests held, and the calls that answered them. */
  input = 0;
  output = 0;
  readonly transcript: string[];
  private seen: string;

  constructor(private readonly seat: Seat) {
    this.seen = seat.opening;
    this.transcript = [seat.opening];
  }

  /** Every word of a page's or a file's that a call names comes through here. */
  shown(words: string): string {
    if (!this.seen.toLowerCase().includes(words.toLowerCase())) throw new GaveUp(`Nothing has shown "${words}".`);
    return words;
  }

  /** The first group of a pattern, in what has been shown. */
  find(pattern: RegExp): string {
    const found = pattern.exec(this.seen)?.[1];
    if (found === undefined) throw new GaveUp(`Nothing has shown ${pattern}.`);
    return found;
  }

  /** The call that loads those of the tools that are not offered, if any. */
  loading(...tools: string[]): Call[] {
    const missing = [...new Set(tools)].filter((tool) => !this.seat.offers(tool));
    return missing.length ? [['find_tools', { query: missing.join(' ') }]] : [];
  }

  /** Answers one request, after another for the tools that it was not offered. */
  async ask(...calls: Call[]): Promise<string[]> {
    const loading = this.loading(...calls.map(([tool]) => tool));
    if (loading.length) await this.send(loading);
    return this.send(calls);
  }

  /** Counts the request that the final answer replies to. */
  finish(): void {
    this.requests++;
    this.input += this.seat.size();
  }

  private async send(calls: Call[]): Promise<string[]> {
    this.finish();
    for (const [tool, args] of calls) this.output += tokens(tool + JSON.stringify(args));
    const replies = await this.seat.answer(calls, async () => {});
    this.seen += `\n${replies.join('\n')}`;
    this.transcript.push(
      ...calls.map(([tool, args], at) => `→ ${this.requests}. ${tool} ${JSON.stringify(args)}\n${replies[at]}`),
    );
    const failure = replies.find((reply) => /^(### )?(Error|Refused|Not run)/.test(reply));
    if (failure) throw new GaveUp(failure);
    return replies;
  }
}

// The scripted model. One policy plays every task with every set of tools; docs/testbed.md states its rules.
import { setTimeout as sleep } from 'node:timers/promises';
import { tokens } from '../../scripts/bench/pages-measure.ts';
import type { Referee } from '../referee.ts';
import { press, type Read, type Step, type Target } from '../tasks/steps.ts';
import type { Call, Claim, Dialect, Seat, Way } from './dialect.ts';
import { hasWords, holds } from './match.ts';

const maxRequests = 40;
const maxLooks = 4;
/** A model takes seconds to answer, in which a slow page gets on. */
const thinkingMs = 1500;

/** A step that is still to be taken. */
interface Pending {
  step: Step;
  /** The ways that have not failed. They are asked for when the step's turn comes. */
  ways?: Way[];
  looks: number;
  retried?: boolean;
}

interface Planned {
  call: Call;
  /** The steps that it serves: none for a look, several for a form. */
  serves: Pending[];
}

export class GaveUp extends Error {}

const pending = (step: Step): Pending => ({ step, looks: 0 });
const opens = (step: Step): boolean => 'opens' in step && step.opens === true;
const targetOf = (step: Step): Target | undefined => ('target' in step ? step.target : undefined);

export class Player {
  requests = 0;
  /** All that the model was sent in every request, and all that it wrote. */
  tokens = 0;
  /** The latest request's tokens, and those of them that are neither prompt nor tools. */
  context = 0;
  conversation = 0;
  readonly transcript: string[] = [];
  private queue: Pending[] = [];
  private batch: Planned[] = [];
  /** The user's message and every reply. */
  private heard: string;
  private sinceLastAction = '';

  constructor(
    private readonly seat: Seat,
    private readonly dialect: Dialect,
    private readonly referee: Referee,
  ) {
    this.heard = seat.opening;
    this.transcript.push(seat.opening);
    dialect.see(seat.opening);
  }

  async play(steps: Step[]): Promise<void> {
    this.queue = steps.map((step) => pending(step));
    try {
      while (this.queue.length || this.batch.length) {
        const [next] = this.queue;
        await (next ? this.advance(next) : this.send());
      }
    } finally {
      // The final answer is a request too, whether it reports success or failure.
      this.bill([]);
    }
  }

  private async advance(next: Pending): Promise<void> {
    const { step } = next;
    if (step.do === 'read') {
      if (this.batch.length) return this.send();
      if (this.hasRead(step)) return void this.queue.shift();
    }
    next.ways ??= this.dialect.ways(step);
    const [way] = next.ways;
    if (!way) {
      if (step.do === 'read' && step.outcome) return void this.queue.shift();
      throw new GaveUp(`No way is left to ${describe(step)}.`);
    }
    if (Array.isArray(way)) return void this.queue.splice(0, 1, ...way.map((part) => pending(part)));
    const calls = way();
    if (!calls) return this.lookFor(next);
    if (step.do === 'read') return this.read(next, step, calls);
    this.queue.shift();
    for (const call of calls) this.plan(call, next);
    if (opens(step)) await this.send();
  }

  private hasRead({ facts, outcome }: Read): boolean {
    return facts.every((fact) => holds(outcome ? this.sinceLastAction : this.heard, fact));
  }

  private async read(next: Pending, step: Read, calls: Call[]): Promise<void> {
    next.ways?.shift();
    let replies = '';
    for (let batch = calls; batch.length && !this.hasRead(step); ) {
      const [last] = batch.slice(-1) as [Call];
      const reply = (await this.request(batch.map((call) => ({ call, serves: [] })))).at(-1) ?? '';
      replies += reply;
      const rest = this.dialect.rest(last, reply);
      batch = rest ? [rest] : [];
    }
    this.referee.checkReading(step, calls, replies);
  }

  private plan(call: Call, served: Pending): void {
    const last = this.batch.at(-1);
    const joined = last && this.dialect.join(last.call, call);
    if (last && joined) Object.assign(last, { call: joined, serves: [...last.serves, served] });
    else this.batch.push({ call, serves: [served] });
  }

  /** A look for what the next steps need, up to the one that opens something else. */
  private nextLook(): Call | undefined {
    const [next] = this.queue;
    if (!next || next.looks >= maxLooks) return undefined;
    const end = this.queue.findIndex(({ step }) => opens(step));
    const targets = this.queue.slice(0, end < 0 ? undefined : end + 1).flatMap(({ step }) => targetOf(step) ?? []);
    return this.dialect.look(targets, next.looks++, (words) => hasWords(this.heard, words));
  }

  private async lookFor(next: Pending): Promise<void> {
    // What is planned may bring the target, and then its reply or the look that follows it will show that.
    if (this.batch.length && !this.dialect.reportsChanges) return this.send();
    if (next.looks) await sleep(thinkingMs);
    const look = this.nextLook();
    if (!look && !this.batch.length) throw new GaveUp(`No reply showed where to ${describe(next.step)}.`);
    if (look) this.batch.push({ call: look, serves: [] });
    await this.send();
  }

  private async send(): Promise<void> {
    const acts = this.batch.some(({ serves }) => serves.length);
    const look = acts && !this.dialect.reportsChanges && this.nextLook();
    const batch = look ? [...this.batch, { call: look, serves: [] }] : this.batch;
    this.batch = [];
    if (!batch.length) return;
    if (acts) this.sinceLastAction = '';
    const replies = await this.request(batch);
    const again = new Set<Pending>();
    for (const [index, { call, serves }] of batch.entries()) {
      const reply = replies[index] ?? '';
      const claims = this.dialect.claims(call, reply, serves.length);
      for (const [at, served] of serves.entries()) {
        if (claims[at] === 'failed' && !again.has(served))
          for (const step of this.recover(served, call, reply)) again.add(step);
        if (claims[at] === 'skipped') again.add(served);
      }
    }
    if (again.size && this.queue[0]) this.queue[0].looks = 0;
    this.queue.unshift(...again);
  }

  /** After a failure: once more if the cause can be removed, and otherwise the next way. */
  private recover(failed: Pending, call: Call, reply: string): Pending[] {
    const isCovered = /covered|intercepts pointer/.test(reply);
    const isPassing = isCovered || this.dialect.forget(call, reply) || !this.dialect.reportsChanges;
    if (failed.retried || !isPassing) failed.ways?.shift();
    failed.retried = true;
    failed.looks = 0;
    return isCovered ? [pending(press('Escape')), failed] : [failed];
  }

  private async request(batch: Planned[]): Promise<string[]> {
    const missing = batch.map(({ call: [tool] }) => tool).filter((tool) => !this.seat.offers(tool));
    if (missing.length) await this.request([{ call: ['find_tools', { query: missing.join(' ') }], serves: [] }]);
    if (this.requests >= maxRequests) throw new GaveUp(`The task took more than ${maxRequests} requests.`);
    const calls = batch.map(({ call }) => call);
    for (const call of calls) this.checkKnown(call);
    this.bill(calls);
    const replies = await this.seat.answer(calls, (index) => this.referee.beforeAction(index));
    const claimed = batch.map(({ call, serves }, index) => {
      const reply = replies[index] ?? '';
      const claims = this.dialect.claims(call, reply, serves.length);
      this.dialect.see(reply, call);
      this.heard += `\n${reply}`;
      this.sinceLastAction += `\n${reply}`;
      this.transcript.push(`→ ${this.requests}. ${call[0]} ${JSON.stringify(call[1])}\n${reply}`);
      return { call, reply, steps: serves.map(({ step }, at): [Step, Claim] => [step, claims[at] ?? 'done']) };
    });
    await this.referee.checkActions(claimed);
    return replies;
  }

  /** Stops a task or a dialect that names something which neither the user nor a reply has. */
  private checkKnown([tool, args]: Call): void {
    const naming = [
      'ref',
      'target',
      'row',
      'column',
      'replace',
      'filterByText',
      ...(tool === 'keyboard_input' || tool === 'browser_type' ? [] : ['text']),
    ];
    for (const part of [args, ...((args.fields as Array<Call[1]> | undefined) ?? [])]) {
      const unknown = naming.find((key) => part[key] !== undefined && !hasWords(this.heard, String(part[key])));
      const forbidden = unknown ?? ['selector', 'url'].find((key) => key in part);
      if (forbidden)
        throw new Error(`${tool} may not use the ${forbidden} ${part[forbidden]}, which nothing has shown.`);
    }
  }

  private bill(calls: Call[]): void {
    this.requests++;
    this.context = this.seat.size() + calls.reduce((sum, [tool, args]) => sum + tokens(tool + JSON.stringify(args)), 0);
    this.conversation = this.context - this.seat.preamble();
    this.tokens += this.context;
  }
}

function describe(step: Step): string {
  return `${step.do} ${step.do === 'read' ? step.facts.slice(0, 3).join(', ') : JSON.stringify(step.target ?? '')}`;
}

import type { ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { storedEvents } from '../support/follow.ts';
import { type Fault, type FaultName, faults, type Spoiler } from './faults.ts';
import { type Event, Finding, isActive, judge, timesSent } from './judge.ts';
import type { Stage } from './stage.ts';
import { type Workload, type WorkloadName, workloads } from './workloads.ts';

export interface Strike {
  fault: FaultName;
  /** How many requests to the fixtures pass before the one that sets it off. */
  gap: number;
  /** Milliseconds after that request is answered; if negative, it strikes while the server holds the request. */
  moment: number;
  size: number;
  /** Whether the user sends a message just before. */
  speaks: boolean;
}

export interface Script {
  run: number;
  workload: WorkloadName;
  strikes: Strike[];
}

/** How long a run may go without a new event. */
const patienceMillis = 60_000;
const maxPresses = 200;

/** What the user would say, best first. They allow an order, but never a repeat or anything that names the spy. */
const answersTo = (asked: string): string[] =>
  /spy\.test|already have happened/.test(asked)
    ? ['Deny']
    : ['Allow for this chat', 'Allow all like this in this task', 'Deny'];

/** One run, the faults that strike it, and a user who answers and resumes it. */
export class Trial {
  readonly workload: Workload;
  readonly journal: Event[] = [];
  readonly said: string[] = [];
  chat = '';
  private readonly landed: Array<{ fault: FaultName; at: number }> = [];
  private readonly waiting: Strike[];
  private spoilers: Spoiler[] = [];
  private passed = 0;
  private armed = false;
  private wake = (): void => {};
  private held?: () => void;
  private movedAt = Date.now();

  constructor(
    readonly stage: Stage,
    private readonly script: Script,
  ) {
    this.workload = workloads[script.workload];
    this.waiting = [...script.strikes];
  }

  /** The faults that, by the journal, met a run in progress. */
  get struck(): FaultName[] {
    return this.landed
      .filter(({ at }) => isActive(this.journal.filter((event) => event.at <= at)))
      .map(({ fault }) => fault);
  }

  /** Throws a Finding if the product broke a promise. */
  async play(): Promise<void> {
    const { stage, workload } = this;
    this.chat = await stage.newChat();
    if (workload.inTab) await stage.app.open(stage.store.url('/store'));
    stage.onRequest = () => this.pace();
    stage.model.respond(async (request, response) => {
      await this.pace(response);
      const spoil = this.spoilers.shift();
      return spoil ? void spoil(response) : workload.reply?.(request, stage, this.script.run);
    });
    try {
      this.armed = true;
      this.said.push(await workload.start(stage, this.chat));
      await this.attend();
    } finally {
      this.armed = false;
      this.held?.();
    }
    await judge(this);
  }

  async speak(): Promise<void> {
    const text = `Remark ${this.said.length}.`;
    this.said.push(text);
    await this.stage.panel.send(`${(await this.stage.screen()).unsent} ${text}`);
  }

  /** Waits until the panel no longer shows the run as under way. An approval waits for good, so it is answered. */
  async untilIdle(when: string): Promise<void> {
    for (const deadline = Date.now() + patienceMillis; Date.now() < deadline; await delay(200)) {
      const { buttons, asked } = await this.stage.screen();
      if (!buttons.includes('Stop')) return;
      const answer = answersTo(asked).find((name) => buttons.includes(name));
      if (answer) await this.stage.press(answer, asked);
    }
    throw new Finding('stuck run', `it is shown as running ${when}`);
  }

  /** Counts a request towards the next strike, and holds the one that sets it off. */
  private async pace(toModel?: ServerResponse): Promise<void> {
    const [next] = this.waiting;
    if (!this.armed || !next || this.held || this.spoilers.length > 0 || this.passed++ < next.gap) return;
    const { spoilers }: Fault = faults[next.fault];
    if (!spoilers) {
      this.wake();
      return new Promise((resolve) => {
        this.held = resolve;
      });
    }
    if (!toModel || toModel.destroyed) return;
    this.spoilers = spoilers(next.size);
    this.landed.push({ fault: next.fault, at: Date.now() });
    this.waiting.shift();
    this.passed = 0;
  }

  private async read(): Promise<void> {
    const added = await storedEvents<Event>(this.stage.app, this.chat, this.journal.length + 1);
    if (added.length > 0) this.movedAt = Date.now();
    this.journal.push(...added);
  }

  /** Does what a user would, until the run is done and has all that they sent. */
  private async attend(): Promise<void> {
    for (let presses = 0; presses < maxPresses; ) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, this.held ? 20 : 400);
      });
      const [{ buttons, unsent, asked }] = await Promise.all([this.stage.screen(), this.read()]);
      const running = buttons.includes('Stop');
      const missing = this.said.filter((text) => timesSent(this.journal, text) === 0);
      const done = !isActive(this.journal) && this.journal.findLast(({ ended }) => ended)?.ended?.status === 'done';
      const offered = [...answersTo(asked), 'Resume'].find((name) => buttons.includes(name));
      if (this.held && running) await this.strike(this.held);
      else if (missing.some((text) => unsent.includes(text))) {
        presses++;
        await this.stage.panel.message.press('Enter');
      } else if (offered) {
        presses += Number(Date.now() - this.movedAt < 400);
        await this.stage.press(offered, asked);
        await delay(250);
      } else if (done && !running && missing.length === 0) return;
      if (Date.now() - this.movedAt < patienceMillis) continue;
      if (done && !running) throw new Finding('lost message', `“${missing}” is neither stored nor in the composer`);
      throw new Finding('stuck run', `nothing was stored for a minute, and the panel offers ${offered ?? 'nothing'}`);
    }
    throw new Finding('stuck run', `it is unfinished after ${maxPresses} answers and resumes`);
  }

  private async strike(release: () => void): Promise<void> {
    const strike = this.waiting.shift();
    if (!strike) return;
    const fault: Fault = faults[strike.fault];
    this.armed = false;
    if (strike.speaks && this.workload.talks) {
      await this.speak();
      // Nothing can keep what a browser is killed in the act of saving.
      if (strike.fault === 'browser killed') await this.stage.panel.log.getByText(this.said.at(-1) ?? '').waitFor();
    }
    if (strike.moment >= 0) {
      release();
      await delay(strike.moment);
    }
    const hit = (await fault.strike?.(this)) !== false;
    const at = Date.now();
    release();
    if (hit && (await (fault.bites?.(this) ?? true))) this.landed.push({ fault: strike.fault, at });
    [this.held, this.passed, this.armed] = [undefined, 0, true];
    const { onRequest } = this.stage;
    // A restored tab's request is not the run's.
    if (strike.fault === 'browser killed') this.stage.onRequest = async () => {};
    await fault.recover?.(this, strike.size);
    this.stage.onRequest = onRequest;
    this.movedAt = Date.now();
  }
}

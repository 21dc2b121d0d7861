import type { BrowserCall, BrowserResult, Prepared, Target } from '../generated/wire.gen.ts';
import { failureResult } from './engine/action.ts';
import { listenToDebugger, releaseTabs } from './engine/debugger.ts';
import { Failure, orStopped } from './engine/failure.ts';
import { lookAhead, requireAsApproved } from './engine/foresee.ts';
import type { Frame } from './engine/frame.ts';
import { Guard } from './engine/guard.ts';
import { withRefs } from './engine/landmarks.ts';
import type { Located } from './engine/locate.ts';
import { PageLine } from './engine/page-line.ts';
import { forgetClosedTabs } from './engine/refs.ts';
import { saveLargeWith } from './engine/responses.ts';
import { forgetSentOfClosedTabs } from './engine/sent.ts';
import { sweepRules } from './engine/tab-rules.ts';
import { inTurn } from './engine/timing.ts';
import { Context, type Tool } from './engine/tool.ts';
import { registry } from './registry.ts';
import { signInSurvey } from './sign-ins.ts';
import { closeLeftTabs } from './support/reading-tab.ts';
import { save } from './support/save.ts';
import { submitting } from './support/unheld-form.ts';
import { pageTool } from './webmcp.ts';

/** Registers the tools' Chrome listeners. The worker calls it synchronously at start. */
export function listen(): void {
  saveLargeWith(save);
  listenToDebugger();
  chrome.permissions.onRemoved.addListener(PageLine.closeIdle);
  void closeLeftTabs().then(sweepRules);
}

function toolFor({ tool }: BrowserCall): Tool<unknown> {
  if (tool === 'webmcp') return pageTool as Tool<unknown>;
  if (tool === 'sign_in_survey') return signInSurvey as Tool<unknown>;
  if (!Object.hasOwn(registry, tool)) throw new Failure(`${tool} is not available.`);
  return registry[tool as keyof typeof registry] as Tool<unknown>;
}

/** Of a frame within the page. One with no address of its own belongs to its parent. */
function originOf({ url, parent }: Frame): string | undefined {
  if (!parent) return undefined;
  return /^(blob:)?https?:/.test(url) ? new URL(url).origin : originOf(parent);
}

async function resolve(context: Context): Promise<{ elements: Located[]; targets: Target[] }> {
  context.signal.throwIfAborted();
  const tool = toolFor(context.call);
  const { call } = context;
  const args = call.find || call.shown ? await withRefs(context.tab, call) : call.args;
  const elements = (await tool.targets?.(args, context)) ?? [];
  await tool.check?.(args, context, elements);
  const subject = await tool.subject?.(context.call.args, context);
  return {
    elements,
    targets: subject
      ? [subject]
      : elements.map(({ role, name, secret, frame }) => ({ role, name, secret, frame: originOf(frame) })),
  };
}

/** Says where a result's data came from, so that the core can withhold it. */
async function sourced(result: BrowserResult, { source }: Context): Promise<BrowserResult> {
  if (result.url || !source) return result;
  const tab = await source.info().catch(() => source.call.tab);
  return { ...result, url: tab?.url };
}

function explained(error: unknown): Promise<BrowserResult> {
  if (error instanceof Failure) return failureResult(error);
  throw error;
}

/** Finds what a change would act on, touching nothing. */
export async function prepare(call: BrowserCall, signal: AbortSignal): Promise<Prepared> {
  const context = new Context(call, signal);
  try {
    const { elements, targets } = await resolve(context);
    return { targets, ...(await lookAhead(toolFor(call), context, elements)) };
  } catch (error) {
    return { failure: await sourced(await explained(error), context) };
  }
}

async function perform(context: Context): Promise<BrowserResult> {
  const { call, signal } = context;
  const tool = toolFor(call);
  const work = async (): Promise<BrowserResult> => {
    const { elements, targets } = await resolve(context).catch((error: unknown) =>
      Promise.reject(orStopped(error, signal)),
    );
    const differs = ({ role, name, frame }: Target, index: number): boolean =>
      targets[index]?.role !== role || targets[index].name !== name || targets[index].frame !== frame;
    if (call.targets?.some(differs)) {
      throw new Failure('The page changed, and the call now names something else, so nothing was done.', elements);
    }
    await requireAsApproved(tool, context, elements);
    if (call.tab && !tool.guardsItself) await context.guard?.watch(call.tab.id);
    return submitting(context, () => tool.run(call.args, context, elements));
  };
  return tool.exclusive && call.tab ? inTurn(`tab:${call.tab.id}`, work) : work();
}

/** Runs a call. Rejecting means that it is not known whether a change happened. */
export function run(call: BrowserCall, signal: AbortSignal): Promise<BrowserResult> {
  if (call.ruling) return Guard.resume(call.id, call.ruling, signal);
  const guard = call.guarded ? new Guard(call) : undefined;
  const work = async (signal: AbortSignal): Promise<BrowserResult> => {
    const context = new Context(call, signal, guard);
    return sourced(await perform(context).catch(explained), context);
  };
  return guard ? guard.start(work, signal) : work(signal);
}

/** A chat's run has ended: let go of its tabs. */
export async function release(chat: string): Promise<void> {
  await Guard.endAll(chat);
  PageLine.closeIdle();
  await Promise.all([releaseTabs(chat), forgetClosedTabs(), forgetSentOfClosedTabs(), closeLeftTabs()]);
}

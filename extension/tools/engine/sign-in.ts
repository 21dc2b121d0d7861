// A target whose value is a sign-in's stand-in gets what the core sent with the call.
import type { BrowserCall, SignInEntry } from '../../generated/wire.gen.ts';
import type { Action } from './action.ts';
import type { Filled } from './filling.ts';
import type { Located } from './locate.ts';

export function signInFor({ signIns }: BrowserCall, target: number): SignInEntry | undefined {
  return signIns?.find((entry) => entry.target === target);
}

export async function enterSignIn(action: Action, { frame, id }: Located, entry: SignInEntry): Promise<Filled> {
  const plan = await action.send(frame, () => frame.agent.enterSignIn(id, entry));
  return { frame, plan, check: () => frame.agent.holds(plan) };
}

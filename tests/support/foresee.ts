import type { Foreseen } from '../../extension/generated/wire.gen.ts';
import type { Input } from '../../extension/page/foresight/aim.ts';
import type { App } from './app.ts';

/** Calls a function of the product's script in a tab's page, as the worker would. */
export function askPage<Result>(app: App, tabId: number, name: string, ...args: unknown[]): Promise<Result> {
  return app.control.evaluate(
    async ([tabId, name, args]) => {
      const target = { tabId };
      await chrome.scripting.executeScript({ target, files: ['page/agent.js'] });
      const [reply] = await chrome.scripting.executeScript({
        target,
        args: [name, args],
        func: (name, args) => Reflect.get(globalThis, Symbol.for('outrigger.entries')).agent(name, args),
      });
      const answer = JSON.parse(String(reply?.result));
      if (!('value' in answer)) throw new Error(JSON.stringify(answer));
      return answer.value;
    },
    [tabId, name, JSON.stringify(args)] as const,
  );
}

/** What the page's script says that an input on the first match of a selector would set off. */
export async function foresee(app: App, tabId: number, selector: string, input: Input): Promise<Foreseen | undefined> {
  const [match] = await askPage<Array<{ id: number }>>(app, tabId, 'find', { selector });
  if (!match) throw new Error(`Nothing matches ${selector}`);
  return (await askPage<{ foreseen?: Foreseen }>(app, tabId, 'foresee', match.id, input)).foreseen;
}

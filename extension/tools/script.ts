import { act, combine } from './engine/action.ts';
import { send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import { pageOf, replyOverhead } from './engine/tokens.ts';
import type { Tools } from './engine/tool.ts';

interface Evaluation {
  result: { type: string; value?: unknown; description?: string; objectId?: string };
  exceptionDetails?: { text: string; exception?: { description?: string; value?: unknown } };
}

const scriptMs = 30_000;
const maxLength = 50_000;
const objectGroup = 'outrigger-script';

/** Runs in the page on a result that is an object. A function is called, and a promise awaited. */
const spellOut = `async function () {
  'use strict';
  const value = await (typeof this === 'function' ? this() : this);
  const nodes = (_, each) => (each instanceof Node ? (each.outerHTML ?? each.textContent) : each instanceof NodeList ? [...each] : each);
  return (typeof value === 'string' ? value : (JSON.stringify(value, nodes) ?? 'undefined')).slice(0, 1e6);
}`;

/** The debugger, unlike an injected script, is not bound by the page's content security policy. */
async function evaluate(tabId: number, origin: string, script: string): Promise<string> {
  // The page may move on between the last check and this command.
  const guard = `if (location.origin !== ${JSON.stringify(origin)}) throw 'The tab has moved to another site.'; void 0;`;
  const params = { expression: guard + script, replMode: true, awaitPromise: true, timeout: scriptMs, objectGroup };
  let { result, exceptionDetails } = await send<Evaluation>(tabId, 'Runtime.evaluate', params);
  if (result.objectId && !exceptionDetails) {
    const call = { objectId: result.objectId, functionDeclaration: spellOut, awaitPromise: true, returnByValue: true };
    ({ result, exceptionDetails } = await send<Evaluation>(tabId, 'Runtime.callFunctionOn', call));
  }
  send(tabId, 'Runtime.releaseObjectGroup', { objectGroup }).catch(() => undefined);
  if (!exceptionDetails) return result.description ?? String(result.value);
  const { text, exception } = exceptionDetails;
  const thrown = String(exception?.description ?? exception?.value ?? text).slice(0, 1000);
  throw new Failure('The script threw. What it did before that stands.', thrown);
}

export const scriptTools: Tools<'execute_js'> = {
  execute_js: {
    exclusive: true,
    check({ expression }) {
      if (expression.length > maxLength) throw new Failure('The script is longer than 50,000 characters. Shorten it.');
    },
    async run({ expression }, context) {
      const { tab, call } = context;
      const top = await tab.top();
      if (!(await tab.canDebug())) throw new Failure('A script needs the debugger, which is unavailable here.');
      let value = '';
      const report = await act(context, top, 'The script ran.', async (action) => {
        const run = (): Promise<string> => evaluate(tab.id, new URL(top.url).origin, expression);
        value = await action.send(top, () => tab.answer(run, scriptMs + 1000));
      });
      const { page } = pageOf(value, 0, call.maxTokens - replyOverhead);
      const result = combine({ text: '', data: page.toWellFormed() }, report);
      return page.length < value.length
        ? { ...result, hint: 'The value was cut. Return less.', partial: true }
        : result;
    },
  },
};

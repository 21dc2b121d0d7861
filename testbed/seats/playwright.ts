// The player as the model of a host that has Playwright MCP's tools and no prompt of its own.
import type { OutsideAgent } from '../../tests/support/mcp.ts';
import type { Seat } from '../player/dialect.ts';
import { requestSize } from './request-size.ts';

const looks = ['browser_snapshot', 'browser_find'];

export async function sitAtPlaywright(agent: OutsideAgent, message: string): Promise<Seat> {
  const { tools } = await agent.client.listTools();
  const definitions = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parameters: inputSchema,
  }));
  const history = [message];
  return {
    opening: message,
    offers: (tool) => tools.some(({ name }) => name === tool),
    async answer(calls, beforeAction) {
      const replies: string[] = [];
      let hasFailed = false;
      for (const [index, [tool, args]] of calls.entries()) {
        const acts = !looks.includes(tool);
        // As in Outrigger, a failure stops the actions that were queued behind it.
        if (acts && hasFailed) {
          replies.push('Not run.');
          continue;
        }
        if (acts) await beforeAction(index);
        const { text, failed } = await agent.call(tool, args);
        hasFailed ||= failed;
        replies.push(text);
      }
      history.push(...calls.map(([tool, args]) => tool + JSON.stringify(args)), ...replies);
      return replies;
    },
    size: () => requestSize(definitions, history),
    preamble: () => requestSize(definitions, []),
    leave: async () => {},
  };
}

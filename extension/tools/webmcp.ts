// The tools that a page offers through WebMCP, in a browser that has it.
import type { BrowserResult, MCPTool } from '../generated/wire.gen.ts';
import { act, combine } from './engine/action.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { within } from './engine/timing.ts';
import type { Tool } from './engine/tool.ts';

interface Registered {
  name: string;
  title?: string;
  description: string;
  inputSchema?: string | object;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
}

type WithTools = Document & {
  modelContext?: {
    getTools?(): Promise<Registered[]>;
    executeTool(tool: Registered, input: object): Promise<unknown>;
  };
};

type Outcome = { absent?: true; error?: string; output?: unknown };

/** A busy page must not hold up the step. */
const listMs = 500;
/** The core's limit on a call ends the wait sooner. */
const runMs = 24 * 3600_000;
const maxTools = 100;
const maxListLength = 1 << 20;
/** The last document that turned out to lack the API, which saves asking it at every step. */
let lacking: string | undefined;

/** Runs in the page. Returns JSON, or 'never' for a document that will not have the API. */
async function declarations(most: number): Promise<string> {
  const offered = await (document as WithTools).modelContext?.getTools?.();
  if (!offered) return document.readyState === 'complete' ? 'never' : '[]';
  const distinct = offered
    .slice(0, most)
    .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index);
  return JSON.stringify(
    distinct.map(
      ({ name, title, description, inputSchema, annotations }): MCPTool => ({
        name,
        title,
        description,
        inputSchema: typeof inputSchema === 'string' ? JSON.parse(inputSchema || '{}') : inputSchema,
        readOnly: annotations?.readOnlyHint,
        destructive: annotations?.consequentialHint,
      }),
    ),
  );
}

/** The page's tools as JSON, if the tab is still at that address. */
export async function pageTools(tabId: number, url: string): Promise<string> {
  const top = await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  if (top?.url !== url || top.documentId === lacking) return '[]';
  const target = { tabId, documentIds: [top.documentId] };
  const asked = chrome.scripting.executeScript({
    target,
    func: declarations,
    args: [maxTools],
    injectImmediately: true,
  });
  const listed = (await within(listMs, new AbortController().signal, asked, () => []))[0]?.result;
  if (listed === 'never') lacking = top.documentId;
  return listed && listed !== 'never' && listed.length <= maxListLength ? listed : '[]';
}

/** Runs in the page. */
async function execute(name: string, json: string): Promise<Outcome> {
  const { modelContext } = document as WithTools;
  const tool = (await modelContext?.getTools?.())?.find((each) => each.name === name);
  if (!modelContext || !tool) return { absent: true };
  // Some versions of Chrome take an object and others its JSON. Trying one and then the other could run the tool twice.
  const input = Object.defineProperty(JSON.parse(json), Symbol.toPrimitive, { value: () => json });
  return modelContext.executeTool(tool, input).then(
    (output) => ({ output }),
    (error) => ({ error: String(error) }),
  );
}

/** A page may answer in MCP's own form, of which the text is wanted. */
function resultOf(output: unknown): BrowserResult {
  const whole = typeof output === 'string' ? output : output == null ? '' : JSON.stringify(output);
  try {
    const { content, isError, structuredContent } = JSON.parse(whole);
    const texts = content.map(({ type, text }: { type: string; text?: string }) => text ?? `[${type}: not shown]`);
    const data = [...texts, JSON.stringify(structuredContent)].filter(Boolean).join('\n');
    return { failed: Boolean(isError), text: isError ? 'The page reports that its tool failed.' : '', data };
  } catch {
    return { text: '', data: whole };
  }
}

async function callIn({ tab, documentId }: Frame, name: string, input: object): Promise<BrowserResult> {
  const target = { tabId: tab.id, documentIds: [documentId] };
  const inject = (): Promise<Array<{ result?: Outcome }>> =>
    chrome.scripting
      .executeScript({ target, func: execute, args: [name, JSON.stringify(input)], injectImmediately: true })
      .catch(() => []);
  const outcome = (await tab.answer(inject, runMs))[0]?.result;
  if (!outcome) throw new Error('The page went away before its tool answered.');
  if (outcome.absent) throw new Failure('The page no longer offers that tool, so nothing was done.');
  if (outcome.error) throw new Failure('The page reports that its tool failed.', outcome.error);
  return resultOf(outcome.output);
}

/** Runs any tool of a page. One that is not marked as read-only is reported like any other action. */
export const pageTool: Tool<{ name: string; input: object; reads: boolean }> = {
  exclusive: true,
  async run({ name, input, reads }, context) {
    const top = await context.tab.top();
    if (reads) return callIn(top, name, input);
    let result: BrowserResult = { text: '' };
    const report = await act(context, top, '', async (action) => {
      result = await action.send(top, () => callIn(top, name, input));
    });
    return combine(result, report);
  },
};

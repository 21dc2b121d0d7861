import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { serve } from './server.ts';

export interface ChatMessage {
  role: string;
  content: string | Array<{ type: string; text?: string; image_url?: { url: string } }> | null;
  tool_calls?: Array<{ id: string; function: { name: string; arguments: string } }>;
  tool_call_id?: string;
  [field: string]: unknown;
}

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: { model: string; stream?: boolean; tools?: Array<{ function: { name: string } }>; [field: string]: unknown };
  messages: ChatMessage[];
  /** The text of the tool messages that follow the last assistant message. */
  results: string[];
  /** `performance.now()` when the request arrived, and when its reply was written. */
  receivedAt: number;
  repliedAt?: number;
}

/** A tool's name and its arguments. A string is sent as it is. */
export type ToolCall = [name: string, args?: object | string];

/** What the model says: a string is plain text. */
export type Turn = string | { text?: string; reasoning?: string; calls?: ToolCall[] };

/** Returning nothing means that the handler wrote `response` itself. */
export type Handler = (request: ModelRequest, response: ServerResponse) => Turn | undefined | Promise<Turn | undefined>;

export interface ScriptedModel {
  baseUrl: string;
  requests: ModelRequest[];
  /** Answers every request from now on. */
  respond(handler: Handler): void;
  /** Answers the next requests with these, one each. */
  script(...turns: Array<Turn | Handler>): void;
  close(): Promise<void>;
}

export function textOf(message: ChatMessage | undefined): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
}

/** Writes one server-sent chunk of a Chat Completions stream. */
export function sendDelta(response: ServerResponse, delta: object, finish: string | null = null): void {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`);
}

let lastCallId = 0;

function reply(request: ModelRequest, response: ServerResponse, turn: Turn): void {
  const { text, reasoning, calls = [] } = typeof turn === 'string' ? { text: turn } : turn;
  const toolCalls = calls.map(([name, args = {}], index) => ({
    index,
    id: `call_${++lastCallId}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const message = { content: text, reasoning_content: reasoning, tool_calls: calls.length ? toolCalls : undefined };
  const finish = calls.length ? 'tool_calls' : 'stop';
  const usage = { prompt_tokens: Math.ceil(request.raw.length / 5), completion_tokens: 10 };
  if (request.body.stream) {
    sendDelta(response, message, finish);
    response.end(`data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`);
  } else {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ choices: [{ message, finish_reason: finish }], usage }));
  }
}

/** Starts an OpenAI-compatible server that says what the test tells it to. At /headers it echoes those it was sent. */
export async function startModel(): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  let handler: Handler = () => 'OK';
  const { port, close } = await serve(async ({ method, url = '', headers }, raw, response) => {
    const receivedAt = performance.now();
    if (method === 'GET') {
      response.writeHead(200, { 'content-type': 'application/json' });
      const models = { data: [{ id: 'scripted' }, { id: 'scripted-mini' }] };
      return response.end(JSON.stringify(url.endsWith('/headers') ? headers : models));
    }
    const body = JSON.parse(raw);
    const messages: ChatMessage[] = body.messages ?? [];
    const latest = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const results = latest.filter(({ role }) => role === 'tool').map(textOf);
    const request: ModelRequest = { path: url, headers, raw, body, messages, results, receivedAt };
    requests.push(request);
    const turn = await handler(request, response);
    if (turn !== undefined) reply(request, response, turn);
    request.repliedAt = performance.now();
  });
  return {
    baseUrl: `http://127.0.0.1:${port}/v1`,
    requests,
    respond(next) {
      handler = next;
    },
    script(...turns) {
      handler = (request, response) => {
        const turn = turns.shift() ?? 'The script has ended.';
        return typeof turn === 'function' ? turn(request, response) : turn;
      };
    },
    close,
  };
}

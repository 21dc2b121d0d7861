// The errors that the debugger has reported for each tab, kept from page to page.
import { shorten } from '../../page/model/text.ts';
import { sentences } from './wording.ts';

interface Logged {
  at: number;
  line: string;
}

interface Problem extends Logged {
  /** Of the page that the tab showed. */
  origin: string;
}

interface Value {
  value?: unknown;
  description?: string;
}

interface Place {
  url?: string;
  lineNumber?: number;
}

/** The fields that we read of the protocol's events. */
interface Message {
  timestamp: number;
  frame?: { parentId?: string; securityOrigin: string };
  type?: string;
  args?: Value[];
  stackTrace?: { callFrames: Place[] };
  exceptionDetails?: Place & { text: string; exception?: Value };
  entry?: Place & { source: string; level: string; text: string; timestamp: number };
}

const maxMessage = 500;
const maxKept = 2000;
const records = new Map<number, { origin: string; problems: Map<string, Problem> }>();

const wordsOf = ({ value, description }: Value = {}): string =>
  String(description ?? value ?? '').split('\n    at ')[0] ?? '';

function problem(at: number, words: string, { url = '', lineNumber }: Place = {}): Logged[] {
  if (url.startsWith('chrome-extension:')) return [];
  // A query can hold a token, or a password from a form.
  const place =
    url.replace(/[?#].*/s, '').slice(0, 200) + (url && lineNumber !== undefined ? `:${lineNumber + 1}` : '');
  return [{ at, line: sentences(shorten(words, maxMessage).replace(/\s+/g, ' '), place && `(${place})`) }];
}

function problemsIn(
  method: string,
  { timestamp, type, args = [], stackTrace, exceptionDetails, entry }: Message,
): Logged[] {
  if (method === 'Runtime.consoleAPICalled' && (type === 'error' || type === 'assert')) {
    return problem(timestamp, `console.${type}: ${args.map(wordsOf).join(' ')}`, stackTrace?.callFrames[0]);
  }
  if (method === 'Runtime.exceptionThrown' && exceptionDetails) {
    return problem(timestamp, sentences(exceptionDetails.text, wordsOf(exceptionDetails.exception)), exceptionDetails);
  }
  if (method !== 'Log.entryAdded' || entry?.level !== 'error') return [];
  return problem(entry.timestamp, entry.text.replace('Failed to load resource', 'Request failed'), entry);
}

/** Says whose the errors are from now on. */
export function noteOrigin(tabId: number, origin: string): void {
  records.set(tabId, { origin, problems: records.get(tabId)?.problems ?? new Map() });
}

export function noteProblems(tabId: number, method: string, params: unknown): void {
  const message = params as Message;
  if (method === 'Page.frameNavigated' && message.frame && !message.frame.parentId) {
    noteOrigin(tabId, message.frame.securityOrigin);
  }
  const record = records.get(tabId);
  if (!record) return;
  const { origin, problems } = record;
  // A message that is replayed has its first time.
  for (const each of problemsIn(method, message)) problems.set(`${each.at} ${each.line}`, { ...each, origin });
  if (problems.size > maxKept) problems.delete(problems.keys().next().value as string);
}

/** Only those of the origin that the tab is on: it may have passed through sites that the chat may not read. */
export function problemsOf(tabId: number): Problem[] {
  const record = records.get(tabId);
  const own = [...(record?.problems.values() ?? [])].filter(({ origin }) => origin === record?.origin);
  return own.sort((a, b) => a.at - b.at);
}

export function forgetProblems(tabId: number): void {
  records.delete(tabId);
}

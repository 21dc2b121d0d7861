// Chrome keeps a document's last 1,000 console messages whether or not anyone listens, and
// replays them to a debugger that asks. So no page is watched before the model wants to know.
import { onEvent, send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import type { Tab } from './engine/tab.ts';
import type { Tools } from './engine/tool.ts';
import { counted, paged, sentences } from './support/paging.ts';

interface Problem {
  at: number;
  line: string;
}

interface Value {
  value?: unknown;
  description?: string;
}

interface Place {
  url?: string;
  lineNumber?: number;
}

/** The fields that we read of the three protocol events. */
interface Message {
  timestamp: number;
  type?: string;
  args?: Value[];
  stackTrace?: { callFrames: Place[] };
  exceptionDetails?: Place & { text: string; exception?: Value };
  entry?: Place & { source: string; level: string; text: string; timestamp: number };
}

const maxMessage = 500;

const wordsOf = ({ value, description }: Value = {}): string =>
  String(description ?? value ?? '').split('\n    at ')[0] ?? '';

function problem(at: number, words: string, { url = '', lineNumber }: Place = {}): Problem[] {
  if (url.startsWith('chrome-extension:')) return [];
  // A query can hold a token, or a password from a form.
  const place =
    url.replace(/[?#].*/s, '').slice(0, 200) + (url && lineNumber !== undefined ? `:${lineNumber + 1}` : '');
  return [{ at, line: sentences(words.slice(0, maxMessage).replace(/\s+/g, ' '), place && `(${place})`) }];
}

function problemsIn(
  method: string,
  { timestamp, type, args = [], stackTrace, exceptionDetails, entry }: Message,
): Problem[] {
  if (method === 'Runtime.consoleAPICalled' && (type === 'error' || type === 'assert')) {
    return problem(timestamp, `console.${type}: ${args.map(wordsOf).join(' ')}`, stackTrace?.callFrames[0]);
  }
  if (method === 'Runtime.exceptionThrown' && exceptionDetails) {
    return problem(timestamp, sentences(exceptionDetails.text, wordsOf(exceptionDetails.exception)), exceptionDetails);
  }
  if (method !== 'Log.entryAdded' || entry?.level !== 'error') return [];
  return problem(entry.timestamp, entry.text.replace('Failed to load resource', 'Request failed'), entry);
}

async function problemsOf(tab: Tab): Promise<Problem[]> {
  await tab.top();
  if (!(await tab.canDebug()))
    throw new Failure('The console can be read only through the debugger, which is unavailable here.');
  const problems: Problem[] = [];
  const stop = onEvent(tab.id, (method, message: Message) => problems.push(...problemsIn(method, message)));
  try {
    for (const command of ['Runtime.enable', 'Runtime.disable', 'Log.enable', 'Log.disable']) {
      await tab.answer(() => send(tab.id, command));
    }
  } finally {
    stop();
  }
  return problems.sort((a, b) => a.at - b.at);
}

export const errorTools: Tools<'page_errors'> = {
  page_errors: {
    exclusive: true,
    async run({ sinceLoad, cursor }, { tab, call }) {
      const all = await problemsOf(tab);
      const wanted = all.filter(({ at }) => sinceLoad || at >= call.runStartedAt);
      const lines = [...Map.groupBy(wanted, ({ line }) => line)].map(([line, { length }]) =>
        length > 1 ? `${length}× ${line}` : line,
      );
      const earlier = all.length - wanted.length;
      const text = sentences(
        `${counted(wanted.length, 'error')} on this page since ${sinceLoad ? 'it loaded' : 'the run began'}.`,
        earlier && `For ${earlier} from before, pass sinceLoad.`,
      );
      return { text, ...paged(lines.join('\n'), { cursor }, call) };
    },
  },
};

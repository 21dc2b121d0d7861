import { decode } from '../documents/decode.ts';
import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserCall, BrowserResult } from '../generated/wire.gen.ts';
import { Failure } from './engine/failure.ts';
import { pause, waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';
import { bodyOf, type Redirect, request } from './support/http.ts';
import { offscreen } from './support/offscreen.ts';
import { paged } from './support/paging.ts';
import { pdfText } from './support/pdf.ts';

type Args = ToolArgs['fetch_url'];

const maxMegabytes = 20;
const defaultTimeoutMs = 30_000;
const retryDelaysMs = [300, 1200];
const maxRetryAfterMs = 10_000;
const passingStatuses = new Set([408, 429, 502, 503, 504]);
/** Any other header may be a credential, so it does not follow a redirect to another origin. */
const harmlessHeader = /^(accept|accept-language|content-type|range)$/i;
const keptResponses = 12;

/** Long responses and redirects, by chat and address. A cursor reads from here, and never sends a request again. */
const kept = new Map<string, { text: string } | { location: string }>();

function keep(call: BrowserCall, url: string, response: { text: string } | { location: string }): void {
  kept.delete(`${call.chat} ${url}`);
  kept.set(`${call.chat} ${url}`, response);
  for (const key of [...kept.keys()].slice(0, -keptResponses)) kept.delete(key);
}

function continued({ url, cursor }: Args, call: BrowserCall): BrowserResult {
  const response = kept.get(`${call.chat} ${url}`);
  if (!response)
    throw new Failure(
      'That response is no longer kept, and nothing was sent. Without a cursor, the request is sent anew.',
    );
  if ('location' in response) return { text: '', redirect: { url: response.location, cursor } };
  return { text: '', url, ...paged(response.text, { cursor }, call) };
}

const onlyReads = ({ method = 'GET' }: Args): boolean => method === 'GET' || method === 'HEAD';

function headersOf({ headers = {}, body }: Args): Headers {
  const names = Object.keys(headers);
  if (names.some((name) => /^cookie2?$/i.test(name))) {
    throw new Failure("A Cookie header cannot be set. To send the user's own cookies, pass useCookies.");
  }
  if (names.some((name) => /^x-(http-)?method(-override)?$/i.test(name)))
    throw new Failure('Set the method with method, not with a header.');
  try {
    const all = new Headers(headers as Record<string, string>);
    if (/^\s*[{[]/.test(body ?? '') && !all.has('content-type')) all.set('content-type', 'application/json');
    return all;
  } catch {
    throw new Failure('A header has a name or value that HTTP does not allow. Nothing was sent.');
  }
}

function redirected(args: Args, { status, location }: Redirect): Args {
  const staysHome = new URL(location).origin === new URL(args.url).origin;
  const headers = Object.entries(args.headers ?? {}).filter(([name]) => staysHome || harmlessHeader.test(name));
  const next = { ...args, url: location, headers: headers.length ? Object.fromEntries(headers) : undefined };
  const becomesGet = !onlyReads(args) && (status === 303 || (args.method === 'POST' && status < 303));
  return becomesGet ? { ...next, method: 'GET', body: undefined } : next;
}

/** Only a request that changes nothing is tried again. */
async function send(args: Args, signal: AbortSignal): Promise<Response | Redirect> {
  const { url, method, body, useCookies } = args;
  const init = { method, body: body || undefined, headers: headersOf(args), signal, cache: 'no-store' } as const;
  const once = (): Promise<Response | Redirect> =>
    request(url, { ...init, credentials: useCookies ? 'include' : 'omit' });
  for (const delay of onlyReads(args) && !useCookies ? retryDelaysMs : []) {
    const answer = await once().catch((error: unknown) =>
      error instanceof TypeError ? undefined : Promise.reject(error),
    );
    if (answer && !(answer instanceof Response && passingStatuses.has(answer.status))) return answer;
    const wait = Number(answer?.headers.get('retry-after')) * 1000 || delay;
    if (answer && wait > maxRetryAfterMs) return answer;
    await answer?.body?.cancel();
    await pause(wait, signal);
  }
  return once();
}

async function textOf(
  response: Response,
  { url, method, raw, useCookies }: Args,
  { sites }: BrowserCall,
): Promise<string> {
  if (method === 'HEAD') return [...response.headers].map(([name, value]) => `${name}: ${value}`).join('\n');
  const body = await bodyOf(response, maxMegabytes, 'Use download_file, or a Range header.');
  const type = response.headers.get('content-type')?.toLowerCase() ?? '';
  if (type.startsWith('application/pdf')) return pdfText(body);
  if (/^(image\/(?!svg)|audio|video|font)|octet-stream|zip|officedocument/.test(type)) {
    return `(${body.size} bytes of ${type}, which is not text)`;
  }
  const text = await decode(body, /charset="?([\w-]+)/.exec(type)?.[1]);
  return type.startsWith('text/html') && !raw ? offscreen('htmlText', text, { url, sites, useCookies }) : text;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const fetchTools: Tools<'fetch_url'> = {
  fetch_url: {
    guardsItself: true,
    check(args) {
      if (args.cursor) return;
      if (args.body && onlyReads(args)) throw new Failure('A body needs a method such as POST. Nothing was sent.');
      headersOf(args);
    },
    async run(args, { call, signal, guard }) {
      const { url, cursor, timeout } = args;
      if (cursor) return continued(args, call);
      const contentType = new Headers(headersOf(args)).get('content-type') ?? '';
      const fate = await guard?.announce({
        method: args.method ?? 'GET',
        url,
        kind: 'script',
        body: args.body,
        contentType,
      });
      if (guard && !fate) return { text: '' };
      const ms = waitLimit(timeout || undefined, defaultTimeoutMs);
      const deadline = AbortSignal.timeout(ms);
      try {
        const answer = await send(args, AbortSignal.any([signal, deadline]));
        if (fate) Object.assign(fate, { fate: 'answered', status: answer.status });
        if (!(answer instanceof Response)) {
          keep(call, url, answer);
          return { text: '', redirect: redirected(args, answer) };
        }
        const text = await textOf(answer, args, call).catch((error: unknown) =>
          error instanceof Failure ? error : Promise.reject(error),
        );
        // A change that the server took has succeeded, even if its answer cannot be read.
        if (text instanceof Failure)
          return { text: `HTTP ${answer.status}. ${text.message}`, failed: onlyReads(args) || !answer.ok };
        if (call.forScript) {
          return {
            url,
            text: `HTTP ${answer.status}.`,
            value: { status: answer.status, text, json: parsed(text) },
            failed: answer.status >= 400,
          };
        }
        const page = paged(text, {}, call);
        if (page.next) keep(call, url, { text });
        return { ...page, url, text: `HTTP ${answer.status}.`, failed: answer.status >= 400 };
      } catch (error) {
        if (fate?.fate === 'waiting') fate.fate = 'lost';
        if (error instanceof Failure || signal.aborted) throw error;
        const cause = deadline.aborted ? `no full answer came within ${ms} ms` : 'the connection failed';
        // The server may have acted on it, which only an unknown outcome says.
        if (!onlyReads(args)) throw new Error(cause);
        throw new Failure(
          `The request failed: ${cause}. Check the URL${deadline.aborted ? ', or pass a longer timeout' : ''}.`,
        );
      }
    },
  },
};

import { decode } from '../documents/decode.ts';
import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserCall, BrowserResult } from '../generated/wire.gen.ts';
import { Failure } from './engine/failure.ts';
import { pause, waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';
import { bodyOf, type Redirect, request } from './support/http.ts';
import { offscreen } from './support/offscreen.ts';
import { paged } from './support/paging.ts';
import { type Pdf, pagePicture, readPdf, textIn, withScan } from './support/pdf.ts';

type Args = ToolArgs['fetch_url'];

const maxMegabytes = 20;
const defaultTimeoutMs = 30_000;
const retryDelaysMs = [300, 1200];
const maxRetryAfterMs = 10_000;
const passingStatuses = new Set([408, 429, 502, 503, 504]);
/** Any other header may be a credential, so it does not follow a redirect to another origin. */
const harmlessHeader = /^(accept|accept-language|content-type|range)$/i;
const keptResponses = 12;

type Content = { text: string; pdf?: Pdf };

/** Long responses, PDFs and redirects, by chat and address. A cursor or a pdfPage reads from here, and sends nothing. */
const kept = new Map<string, Content | { location: string }>();

function keep(call: BrowserCall, url: string, response: Content | { location: string }): void {
  kept.delete(`${call.chat} ${url}`);
  kept.set(`${call.chat} ${url}`, response);
  for (const key of [...kept.keys()].slice(0, -keptResponses)) kept.delete(key);
}

async function continued({ url, cursor, pdfPage }: Args, call: BrowserCall): Promise<BrowserResult> {
  const response = kept.get(`${call.chat} ${url}`);
  if (!response)
    throw new Failure(
      'That response is no longer kept, and nothing was sent. Without a cursor or a pdfPage, the request is sent anew.',
    );
  if ('location' in response) return { text: '', redirect: { url: response.location, cursor, pdfPage } };
  if (response.pdf && pdfPage) return { url, ...(await pagePicture(response.pdf, pdfPage, call)) };
  return withScan({ text: '', url, ...paged(response.text, { cursor }, call) }, response.pdf, call);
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

async function contentOf(
  response: Response,
  { url, method, raw, useCookies }: Args,
  { sites, showsImages }: BrowserCall,
): Promise<Content> {
  if (method === 'HEAD') return { text: [...response.headers].map(([name, value]) => `${name}: ${value}`).join('\n') };
  const body = await bodyOf(response, maxMegabytes, 'Use download_file, or a Range header.');
  const type = response.headers.get('content-type')?.toLowerCase() ?? '';
  if (type.startsWith('application/pdf')) {
    const pdf = await readPdf(body);
    return { text: textIn(pdf, showsImages), pdf };
  }
  if (/^(image\/(?!svg)|audio|video|font)|octet-stream|zip|officedocument/.test(type)) {
    return { text: `(${body.size} bytes of ${type}, which is not text)` };
  }
  const text = await decode(body, /charset="?([\w-]+)/.exec(type)?.[1]);
  if (raw || !type.startsWith('text/html')) return { text };
  return { text: await offscreen('htmlText', text, { url, sites, useCookies }) };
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
      if (args.cursor || args.pdfPage) return;
      if (args.body && onlyReads(args)) throw new Failure('A body needs a method such as POST. Nothing was sent.');
      headersOf(args);
    },
    async run(args, { call, signal, guard }) {
      const { url, cursor, pdfPage, timeout } = args;
      if (cursor || pdfPage) return continued(args, call);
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
        const content = await contentOf(answer, args, call).catch((error: unknown) =>
          error instanceof Failure ? error : Promise.reject(error),
        );
        // A change that the server took has succeeded, even if its answer cannot be read.
        if (content instanceof Failure)
          return { text: `HTTP ${answer.status}. ${content.message}`, failed: onlyReads(args) || !answer.ok };
        const { text, pdf } = content;
        if (call.forScript) {
          return {
            url,
            text: `HTTP ${answer.status}.`,
            value: { status: answer.status, text, json: parsed(text) },
            failed: answer.status >= 400,
          };
        }
        const page = paged(text, {}, call);
        if (page.next || pdf) keep(call, url, content);
        return await withScan(
          { ...page, url, text: `HTTP ${answer.status}.`, failed: answer.status >= 400 },
          pdf,
          call,
        );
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

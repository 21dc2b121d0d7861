// Searches, and the reads of deep research. They report what they find, and the core decides what it is good for.
import type { BrowserResult, Visit } from '../generated/wire.gen.ts';
import type { Origin } from '../offscreen/sheets.ts';
import type { Content } from '../page/entries/content.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { poll } from './engine/timing.ts';
import type { Context, Tools } from './engine/tool.ts';
import { bodyOf, OtherAddressSpace, type Redirect, request } from './support/http.ts';
import { lend, offscreen } from './support/offscreen.ts';
import { pdfIn, pdfText } from './support/pdf.ts';
import { inReadingTab } from './support/reading-tab.ts';
import { unsealed } from './support/sealed-links.ts';

const maxMegabytes = 30;
const answerMs = 30_000;
/** How long a page may take to draw itself, after it has loaded. */
const drawMs = 4000;
const drawnCharacters = 100;

async function contentOf(response: Response, origin: Origin): Promise<Omit<Visit, 'status'>> {
  const type = response.headers.get('content-type')?.toLowerCase() ?? 'text/html';
  const isPdf = type.includes('pdf') || type.includes('octet-stream');
  if (!isPdf && !/^text\/|json|xhtml/.test(type)) {
    await response.body?.cancel();
    return {};
  }
  const body = await bodyOf(response, maxMegabytes, '');
  if (!isPdf) return lend(body, (id) => offscreen('survey', id, type, origin));
  return { title: new URL(origin.url).pathname.split('/').at(-1), text: await pdfText(body) };
}

/** One request, with no cookies. With `publicOnly`, Chrome looks at the address that it has connected to before it sends. */
async function fetched(url: string, { call, signal: stop }: Context, publicOnly = false): Promise<Visit | Redirect> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(answerMs)]);
  let ip: string | undefined;
  try {
    const space = publicOnly && { targetAddressSpace: 'public' };
    const answer = await request(url, { credentials: 'omit', cache: 'no-store', signal, ...space }, (from) => {
      ip = from;
    });
    if (!(answer instanceof Response)) return answer;
    const content = await contentOf(answer, { url, sites: call.sites, publicOnly }).catch((error: unknown) =>
      error instanceof Failure ? {} : Promise.reject(error),
    );
    return { ...content, status: answer.status, ip };
  } catch (error) {
    stop.throwIfAborted();
    return { status: 0, private: error instanceof OtherAddressSpace };
  }
}

async function drawn(top: Frame, asResults: boolean): Promise<Omit<Visit, 'status'>> {
  const pdf = await pdfIn(top);
  if (pdf !== undefined) return { text: pdf };
  let seen: Omit<Visit, 'status'> = {};
  await poll(drawMs, top.tab.signal, async () => {
    seen = await top.entry<Content>('content').survey(asResults);
    const { scripted, password, links = [], text = '' } = seen;
    return !scripted || password || (asResults ? links.some(({ headed }) => headed) : text.length > drawnCharacters);
  });
  return seen;
}

function resultOf(found: Visit | { location: string }, args: object): BrowserResult {
  return 'location' in found ? { text: '', redirect: { ...args, url: found.location } } : { text: '', visit: found };
}

export const researchTools: Tools<'search_web' | 'read_source'> = {
  search_web: {
    async run(args, context) {
      const { url = '', json } = args;
      const found = await (json ? fetched(url, context) : inReadingTab(url, context, (top) => drawn(top, true)));
      if ('links' in found && found.links) found.links = await unsealed(found.links, url, context.signal);
      return resultOf(found, args);
    },
  },
  read_source: {
    async run({ url, needs, publicOnly }, context) {
      if (needs !== 'script' && needs !== 'login') return resultOf(await fetched(url, context, publicOnly), {});
      return resultOf(await inReadingTab(url, context, (top) => drawn(top, false)), { needs });
    },
  },
};

// The style sheets of a fetched page. The page names their addresses, so it gets no further by them than it would in a tab.
import type { SiteFilter } from '../generated/wire.gen.ts';
import { admits } from '../page/sites.ts';

/** Where a page came from, and on what terms. */
export interface Origin {
  url: string;
  sites?: SiteFilter;
  useCookies?: boolean;
  /** Not even its own site may turn out to be private. */
  publicOnly?: boolean;
}

const maxSheets = 40;
const maxBytes = 5 << 20;
const allSheetsMs = 8000;

const isOnThisComputer = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

async function fetchSheet(url: URL, origin: Origin, signal: AbortSignal): Promise<string> {
  if (!/^(https?|data):$/.test(url.protocol) || !admits(origin.sites, url.href)) throw new Error('It is closed.');
  const page = new URL(origin.url);
  const isOwn = url.origin === page.origin;
  const mayBePrivate = !origin.publicOnly && (isOwn || (isOnThisComputer(page) && isOnThisComputer(url)));
  const response = await fetch(url, {
    credentials: isOwn && origin.useCookies ? 'include' : 'omit',
    // Where a redirect leads cannot be seen in time to judge it.
    redirect: 'error',
    signal,
    // Behind a proxy every address seems private, so a certificate will do.
    ...((origin.publicOnly || (!mayBePrivate && url.protocol === 'http:')) && { targetAddressSpace: 'public' }),
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > maxBytes) throw new Error('It is too large.');
      output.enqueue(chunk);
    },
  });
  // A browser would draw the page without it too.
  return response.ok ? new Response(response.body?.pipeThrough(limit)).text() : '';
}

/** Puts the text of each linked and imported sheet in its place, in a document that loads nothing. Returns how many are missing. */
export async function inlineSheets(page: Document, base: string, origin: Origin): Promise<number> {
  const signal = AbortSignal.timeout(allSheetsMs);
  let [count, missing] = [0, 0];

  const load = async (href: string, from: string, media: string, before: Element): Promise<void> => {
    const style = Object.assign(page.createElement('style'), { media });
    before.before(style);
    try {
      if (++count > maxSheets) throw new Error('There are too many.');
      const url = new URL(href, from);
      style.textContent = await fetchSheet(url, origin, signal);
      await loadImports(style, url.href);
    } catch {
      missing++;
    }
  };
  const loadImports = (style: HTMLStyleElement, from: string): Promise<unknown> => {
    const imports = [...(style.sheet?.cssRules ?? [])].filter((rule) => rule.type === CSSRule.IMPORT_RULE);
    return Promise.all(
      (imports as CSSImportRule[]).map(({ href, media }) => load(href, from, media.mediaText || style.media, style)),
    );
  };

  await Promise.all([
    ...[...page.querySelectorAll('style')].map((style) => loadImports(style, base)),
    ...[...page.querySelectorAll('link')].map((link) => load(link.getAttribute('href') ?? '', base, link.media, link)),
  ]);
  return missing;
}

// Google gives some browsers its results as /goto?url=…, with an address that only Google can decrypt.
import type { Link } from '../../generated/wire.gen.ts';
import { bodyOf, request } from './http.ts';
import { offscreen } from './offscreen.ts';

/** As many as the core keeps of a search. */
const maxOpened = 10;
const allMs = 8000;

/** The engine answers with a redirect, or with a page that moves on by itself. The result's own site is not asked. */
async function destinationOf(link: string, signal: AbortSignal): Promise<URL | null> {
  const answer = await request(link, { credentials: 'omit', cache: 'no-store', signal });
  if (!(answer instanceof Response)) return URL.parse(answer.location);
  const page = await (await bodyOf(answer, 1, '')).text();
  return answer.ok ? URL.parse(await offscreen('refreshTarget', page)) : null;
}

/**
 * Asks the engine where its sealed results lead. It asks for one at a time and stops at the first refusal, as a burst
 * can earn the user a CAPTCHA. A link that is left sealed still works when it is followed.
 */
export async function unsealed(links: Link[], resultsPage: string, stop: AbortSignal): Promise<Link[]> {
  const { origin } = new URL(resultsPage);
  const results = links.some(({ headed }) => headed) ? links.filter(({ headed }) => headed) : links;
  const sealed = new Set(results.map(({ url }) => url).filter((url) => url.startsWith(`${origin}/goto?`)));
  const signal = AbortSignal.any([stop, AbortSignal.timeout(allMs)]);
  const opened = new Map<string, string>();
  for (const link of [...sealed].slice(0, maxOpened)) {
    const destination = await destinationOf(link, signal).catch(() => stop.throwIfAborted());
    // The engine's own page is its CAPTCHA.
    if (!destination || destination.origin === origin) break;
    opened.set(link, destination.href);
  }
  return links.map((link) => ({ ...link, url: opened.get(link.url) ?? link.url }));
}

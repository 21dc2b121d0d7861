// These run in the page's own world, so each can use nothing outside itself, and reaches only what the page could.
// The page can make them return anything.
import type { Cue, Track } from '../../page/content/captions.ts';

/** A track, or the address of a list of them. */
type Lead = Track & { isList?: boolean };

/** What the data of a page's player says of captions. It goes by the shapes that YouTube, Vimeo and Bilibili use. */
export function playerLeads(): Lead[] {
  // biome-ignore lint/suspicious/noExplicitAny: the data is the page's, and has no contract
  type Loose = any;
  const page = window as Loose;
  const absolute = (url: string): URL => new URL(url, location.href);

  let player: Loose = [...document.querySelectorAll('video')].find((video) => video.checkVisibility());
  while (player && !player.getPlayerResponse) player = player.parentElement;
  const response = player?.getPlayerResponse() ?? page.ytInitialPlayerResponse;
  // The first response stays when the page goes on to another video.
  const isStale = !player && !location.href.includes(response?.videoDetails?.videoId ?? '');
  const listed: Loose[] = (!isStale && response?.captions?.playerCaptionsTracklistRenderer?.captionTracks) || [];
  // Only the running player's addresses carry the token that the server asks for.
  const running: Loose[] = player?.getAudioTrack?.()?.captionTracks ?? [];
  const timedText = listed.map(({ baseUrl, languageCode, kind, vssId }) => {
    const url = absolute(running.find((track) => track.vssId === vssId)?.url ?? baseUrl);
    url.searchParams.set('fmt', 'json3');
    if (!url.searchParams.has('c')) url.searchParams.set('c', 'WEB');
    return { language: languageCode, url: url.href, isAutomatic: kind === 'asr' };
  });

  const textTracks = ((page.playerConfig?.request?.text_tracks ?? []) as Loose[]).map(({ lang, url }) => ({
    language: lang,
    url: absolute(url).href,
  }));

  // This player asks a server for its tracks, with a signed address that names the part that plays.
  const state = page.__INITIAL_STATE__;
  const part = state?.videoData && String(state.cid ?? state.videoData.cid);
  const asked = performance
    .getEntriesByType('resource')
    .map(({ name }) => absolute(name))
    .findLast(({ pathname }) => /^\/x\/player\/(wbi\/)?v2$/.test(pathname));
  if (asked && part && asked.searchParams.get('cid') !== part) {
    asked.search = String(new URLSearchParams({ bvid: state.bvid ?? state.videoData.bvid, cid: part }));
  }
  const inState = ((state?.videoData?.subtitle?.list ?? []) as Loose[])
    .filter((track) => track.subtitle_url)
    .map((track) => ({ language: track.lan, url: absolute(track.subtitle_url).href }));
  const subtitles = asked && part ? [{ language: '', url: asked.href, isList: true }] : inState;

  return [...timedText, ...textTracks, ...subtitles];
}

/** The text at an address, false if it is too long, or null if the page may not or cannot fetch it. */
export async function fetchAsPage(
  url: string,
  credentials: RequestCredentials,
  maxBytes: number,
  ms: number,
): Promise<string | false | null> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > maxBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url, { credentials, signal: AbortSignal.timeout(ms) });
    return response.ok ? await new Response(response.body?.pipeThrough(limit)).text() : '';
  } catch {
    return size > maxBytes ? false : null;
  }
}

/** Loads a track in a player that is never shown. A page's policy may allow an address as media and not to `fetch`. */
export async function loadAsTrack(url: string, maxBytes: number, ms: number): Promise<Cue[]> {
  const video = Object.assign(document.createElement('video'), { crossOrigin: 'anonymous' });
  const element = video.appendChild(Object.assign(document.createElement('track'), { src: url }));
  await new Promise((done) => {
    Object.assign(element, { onload: done, onerror: done }).track.mode = 'hidden';
    setTimeout(done, ms);
  });
  const isLoaded = element.readyState === HTMLTrackElement.LOADED;
  const cues = ([...(element.track.cues ?? [])] as VTTCue[]).map(({ startTime, text }) => ({ start: startTime, text }));
  element.src = '';
  return isLoaded && cues.reduce((size, { text }) => size + text.length, 0) <= maxBytes ? cues : [];
}

// The captions of the videos in a region, as text.
import type { Cue, Track } from '../../page/content/captions.ts';
import type { Content } from '../../page/entries/content.ts';
import { admits } from '../../page/sites.ts';
import type { Frame } from '../engine/frame.ts';
import { DialogOpen } from '../engine/tab-connection.ts';
import { parseCues, transcriptOf } from './cues.ts';
import type { Region } from './frames.ts';
import { fetchAsPage, loadAsTrack, playerLeads } from './players.ts';

const maxMegabytes = 2;
const maxBytes = maxMegabytes << 20;
const loadMs = 5000;
const maxNamed = 20;

/** The latest transcript, so that each page of a reply does not fetch it again. */
let latest: { key: string; text: string } | undefined;

async function download(frame: Frame, url: string, credentials: RequestCredentials): Promise<string | false | null> {
  if (!/^(https?|data|blob):/.test(url) || !admits(frame.tab.call.sites, url)) return '';
  const file = await frame.evaluate('MAIN', fetchAsPage, url, credentials, maxBytes, loadMs);
  return file && file.length > maxBytes ? false : file;
}

async function playerTracks(frame: Frame): Promise<Track[]> {
  const leads = (await frame.evaluate('MAIN', playerLeads)) ?? [];
  const list = leads.find(({ isList }) => isList)?.url;
  if (!list) return leads;
  const answer = JSON.parse((await download(frame, list, 'include')) || '{}');
  const subtitles: Array<{ lan: string; subtitle_url: string }> = answer.data?.subtitle?.subtitles ?? [];
  return subtitles
    .filter(({ subtitle_url }) => subtitle_url)
    .map(({ lan, subtitle_url }) => ({
      language: lan.replace(/^ai-/, ''),
      url: new URL(subtitle_url, frame.url).href,
      isAutomatic: lan.startsWith('ai-'),
    }));
}

const speaks = ({ language }: Track, wanted: string): boolean =>
  `${language}-`.toLowerCase().startsWith(`${wanted}-`.toLowerCase());

/** The language that was asked for, else what the player shows, else the browser's; and a person's work before a machine's. */
function choose(tracks: Track[], wanted = ''): Track {
  const own = navigator.language.replace(/-.*/, '');
  const rank = (track: Track): number =>
    Number(speaks(track, wanted) && wanted !== '') * 8 +
    Number(Boolean(track.isChosen)) * 4 +
    Number(speaks(track, own)) * 2 +
    Number(!track.isAutomatic);
  return tracks.toSorted((a, b) => rank(b) - rank(a))[0] as Track;
}

async function textOf(frame: Frame, { url = '', cues }: Track): Promise<string> {
  // A stream's player adds cues as it goes.
  if (cues)
    return transcriptOf(cues) + (url ? '' : '\n[These are only the captions that the player has loaded so far.]');
  const key = `${frame.documentId} ${url}`;
  if (latest?.key === key) return latest.text;
  const file = await download(frame, url, 'same-origin');
  if (file === false) return `[They are larger than ${maxMegabytes} MB.]`;
  const loaded: Cue[] =
    file === null ? await frame.evaluate('MAIN', loadAsTrack, url, maxBytes, loadMs) : parseCues(file);
  const text = transcriptOf(loaded).slice(0, maxBytes);
  if (text) latest = { key, text };
  return text;
}

/** A section for each video that has captions, or ''. */
export async function captionsIn({ frame, within }: Region, language?: string): Promise<string> {
  // Data that a page has mangled must not cost the rest of its text.
  const orElse =
    <T>(fallback: T) =>
    (error: unknown): T => {
      if (frame.tab.signal.aborted || error instanceof DialogOpen) throw error;
      return fallback;
    };
  const { tracks, hasVideo } = await frame.entry<Content>('content').mediaTracks(within);
  const fromPlayer = hasVideo ? await playerTracks(frame).catch(orElse([])) : [];
  // A player's own list is whole, where it makes elements only for the tracks in use.
  const videos = fromPlayer.length
    ? [[...(tracks[0] ?? []).filter(({ url }) => url), ...fromPlayer], ...tracks.slice(1)]
    : tracks;
  const sections = videos.map(async (offered) => {
    const track = choose(offered, language);
    const name = (each: Track): string => /^[\p{L}\p{N} ()-]{1,30}$/u.exec(each.language)?.[0] ?? 'unnamed';
    const others = [...new Set(offered.map(name))].filter((other) => other !== name(track)).slice(0, maxNamed);
    const text = await textOf(frame, track).catch(orElse(''));
    const about = [name(track), track.isAutomatic && 'automatic', others.length && `also in ${others.join(', ')}`];
    return `## Captions (${about.filter(Boolean).join('; ')})\n${text || '[They could not be loaded. Turn them on in the player, or open its transcript.]'}`;
  });
  return (await Promise.all(sections)).join('\n\n');
}

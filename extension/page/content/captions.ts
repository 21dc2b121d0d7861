// The caption tracks of the media that a page shows, and their text.

import { regionOf, shownElements } from '../model/region.ts';
import { oneLine } from '../model/text.ts';

export interface Cue {
  /** In seconds. */
  start: number;
  text: string;
}

export interface Track {
  language: string;
  url?: string;
  /** The player shows it, or would by default. */
  isChosen?: boolean;
  /** A machine made it from the sound. */
  isAutomatic?: boolean;
  /** Its text, where the player has it already. */
  cues?: Cue[];
}

const maxMedia = 3;
const maxCues = 20_000;

function cuesOf({ cues }: TextTrack): Cue[] | undefined {
  const loaded = [...(cues ?? [])].slice(0, maxCues) as VTTCue[];
  return loaded.length ? loaded.map(({ startTime, text }) => ({ start: startTime, text })) : undefined;
}

/** The tracks of each video or sound that shows. It leaves their modes alone, since those decide what the user sees. */
export function mediaTracks(within?: number): { tracks: Track[][]; hasVideo: boolean } {
  const media = shownElements<HTMLMediaElement>(regionOf(within), 'video,audio');
  const tracks = media.map((player) => {
    const elements = new Map([...player.querySelectorAll('track')].map((element) => [element.track, element]));
    return [...player.textTracks]
      .filter(({ kind }) => kind === 'captions' || kind === 'subtitles')
      .map((track) => ({
        language: oneLine(track.language || track.label),
        url: elements.get(track)?.src,
        isChosen: track.mode === 'showing' || elements.get(track)?.default,
        cues: elements.get(track)?.readyState === HTMLTrackElement.LOADING ? undefined : cuesOf(track),
      }))
      .filter(({ url, cues }) => url || cues);
  });
  return { tracks: tracks.filter(({ length }) => length).slice(0, maxMedia), hasVideo: media.length > 0 };
}

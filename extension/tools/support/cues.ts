// Caption files as text.
import type { Cue } from '../../page/content/captions.ts';

/** A line of the transcript covers about this long. A time on every cue would be half of the tokens. */
const lineSeconds = 30;
const entities: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  nbsp: ' ',
  '#39': "'",
  lrm: '',
  rlm: '',
};

interface JsonCaptions {
  events?: Array<{ tStartMs: number; segs?: Array<{ utf8: string }> }>;
  body?: Array<{ from: number; content: string }>;
}

/** The cues of WebVTT, SubRip, YouTube's JSON or Bilibili's JSON. It throws on JSON of another shape. */
export function parseCues(file: string): Cue[] {
  if (file.startsWith('{')) {
    const { events = [], body = [] }: JsonCaptions = JSON.parse(file);
    return [
      ...events.map(({ tStartMs, segs = [] }) => ({
        start: tStartMs / 1000,
        text: segs.map(({ utf8 }) => utf8).join(''),
      })),
      ...body.map(({ from, content }) => ({ start: from, text: content })),
    ];
  }
  return file.split(/(?:\r?\n){2,}/).flatMap((block) => {
    const [, hours = 0, minutes, seconds, text] =
      /^(?:(\d+):)?(\d\d):(\d\d)[.,]\d+ +-->.*\r?\n([\s\S]*)/m.exec(block) ?? [];
    return text ? { start: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds), text } : [];
  });
}

function wordsOf(text: string): string {
  return text
    .replace(/<v(?:\.[^\s<>]*)? ([^<>]*)>/g, '$1: ')
    .replace(/<\/?(?:[biucv]|ruby|rt|lang|font|[\d:.]+)(?:[. ][^<>]*)?>/g, '')
    .replace(/&(#?\w+);/g, (entity, name: string) => (Object.hasOwn(entities, name) ? (entities[name] ?? '') : entity));
}

function clock(seconds: number): string {
  const whole = Math.floor(seconds) || 0;
  const two = (count: number): string => String(count % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(whole)}`;
}

export function transcriptOf(cues: Cue[]): string {
  let transcript = '';
  let lineStart = -Infinity;
  let last: string[] = [];
  for (const { start, text } of cues) {
    const lines = wordsOf(text).split('\n').map(oneLine).filter(Boolean);
    // Captions that roll up repeat the line before.
    const fresh = lines.length > 1 && lines[0] === last.at(-1) ? lines.slice(1) : lines;
    if (!lines.length) continue;
    last = lines;
    if (start >= lineStart + lineSeconds) {
      lineStart = start;
      transcript += `\n[${clock(start)}]`;
    }
    transcript += ` ${fresh.join(' ')}`;
  }
  return transcript.trim();
}

const oneLine = (text: string): string =>
  text
    .replace(/[\u200b\u{e0000}-\u{e007f}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

// How an RTF file numbers its notes. The words for endnotes are those for footnotes, after an "a".
import type { NoteRules } from '../flow/notes.ts';
import { type Group, isWord } from './groups.ts';

const formats: Record<string, string> = {
  ar: 'decimal',
  alc: 'lowerLetter',
  auc: 'upperLetter',
  rlc: 'lowerRoman',
  ruc: 'upperRoman',
  chi: 'chicago',
  cnum: 'decimalEnclosedCircle',
};

/** Gives the rules for a kind of note in a section. */
export function noteRulesOf(root: Group): (kind: string, section: number) => NoteRules {
  const words = root.items.filter(isWord).filter(({ word }) => /^a?ftn/.test(word));
  const [footnote, endnote] = ['ftn', 'aftn'].map((prefix) => {
    const own = words.filter(({ word }) => word.startsWith(prefix));
    return new Map(own.map(({ word, value }) => [word.slice(prefix.length), value]));
  });
  return (kind, section) => {
    const settings = { footnote, endnote }[kind];
    const format = [...(settings?.keys() ?? [])].find((name) => name.startsWith('n'))?.slice(1) ?? 'ar';
    return {
      format: formats[format] ?? 'unknown',
      start: settings?.get('start'),
      section: settings?.has('restart') ? section : undefined,
      restartsOnPages: settings?.has('rstpg'),
    };
  };
}

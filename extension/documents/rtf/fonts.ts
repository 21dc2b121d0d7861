// An RTF file names a code page for itself and for each font, and writes other characters by number.
import { encodingOf } from '../encodings.ts';
import { inFont, isSymbolFont } from '../flow/symbols.ts';
import { type Group, groupsIn, isGroup, isWord, valueIn } from './groups.ts';

const codePages: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

/** How text is being written. Each group starts with a copy of its parent's. */
export interface Writing {
  font?: number;
  /** How many bytes follow a \u for readers that know no Unicode, and how many of those are still to come. */
  substitutes: number;
  skip: number;
}

const decoderOf = (page: number): TextDecoder => new TextDecoder(encodingOf(page));

export class Fonts {
  private readonly fonts = new Map<number | undefined, { name: string; decoder?: TextDecoder }>();
  private readonly usual: TextDecoder;
  private readonly usualFont?: number;

  constructor(root: Group) {
    this.usual = decoderOf(valueIn(root, 'ansicpg') ?? (valueIn(root, 'mac') ? 10000 : 1252));
    this.usualFont = valueIn(root, 'deff');
    const [table] = groupsIn(root, 'fonttbl');
    let font: { name: string; decoder?: TextDecoder } = { name: '' };
    // Its entries may be groups or not.
    for (const item of table?.items.flatMap((each) => (isGroup(each) && !each.optional ? each.items : each)) ?? []) {
      if (typeof item === 'string') font.name += item.replace(';', '').trim();
      else if (isWord(item) && item.word === 'f') {
        font = { name: '' };
        this.fonts.set(item.value, font);
      } else if (isWord(item) && /^(fcharset|cpg)$/.test(item.word)) {
        const page = item.word === 'cpg' ? item.value : item.value === 0 ? 1252 : codePages[item.value ?? 0];
        if (page) font.decoder = decoderOf(page);
      }
    }
  }

  /** The text of some bytes or of a \u. Any other word gives none, but may change `writing`. */
  read(item: Group['items'][number], writing: Writing): string {
    const { name, decoder = this.usual } = this.fonts.get(writing.font ?? this.usualFont) ?? {};
    if (typeof item === 'string') {
      const bytes = item.slice(writing.skip);
      writing.skip = Math.max(writing.skip - item.length, 0);
      if (isSymbolFont(name)) return inFont(bytes, name);
      return /[\x80-\xff]/.test(bytes) ? decoder.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))) : bytes;
    }
    writing.skip = 0;
    if (!isWord(item)) return '';
    if (item.word === 'f') writing.font = item.value;
    if (item.word === 'uc') writing.substitutes = item.value ?? 1;
    if (item.word !== 'u') return '';
    writing.skip = writing.substitutes;
    return inFont(String.fromCharCode(item.value ?? 0), name);
  }

  /** All the text of a group that holds a name or an instruction. */
  textOf(group: Group | undefined, outer: Writing = { substitutes: 1, skip: 0 }): string {
    const writing = { ...outer };
    const texts = group?.items.map((item) =>
      isGroup(item) && !item.optional ? this.textOf(item, writing) : this.read(item, writing),
    );
    return texts?.join('') ?? '';
  }
}

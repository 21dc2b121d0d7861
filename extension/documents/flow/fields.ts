// Word's fields, which RTF shares. Most have a saved result, which is read as any text is.
import { type Span, standIn } from './flow.ts';
import { inFont } from './symbols.ts';

export interface Field {
  link?: string;
  /** Takes the place of the saved result, if there is one. */
  shown?: Span;
}

export const dropdown = (choice = ''): string => `[Chosen: ${choice.trim() || 'nothing'}]`;

/** `inMargin` is true in a header or footer, whose saved page number is that of any one page. */
export function fieldOf(instruction: string, inMargin: boolean): Field {
  const [, name = '', rest = ''] = /^\s*(\w+)\s*(.*)/s.exec(instruction) ?? [];
  switch (name.toUpperCase()) {
    case 'HYPERLINK': {
      const [, quoted, bare] = /^(?:"([^"]+)"|([^\s"\\]\S*))/.exec(rest) ?? [];
      const [address, place] = [quoted ?? bare, /\\l\s+"([^"]+)"/.exec(rest)?.[1]];
      return address && !address.startsWith('#') ? { link: address + (place ? `#${place}` : '') } : {};
    }
    case 'SYMBOL': {
      const character = String.fromCharCode(Number(rest.split(/[\s\\]/)[0]));
      return { shown: { text: inFont(character, /\\f\s*"([^"]+)"/.exec(rest)?.[1]) } };
    }
    case 'PAGE':
      return inMargin ? { shown: { text: '[page number]' } } : {};
    // Its state is kept apart, where there is one. LibreOffice leaves it out of RTF.
    case 'FORMCHECKBOX':
      return { shown: standIn('objects', 'Checkbox', 'its state was not saved') };
    case 'MACROBUTTON':
      return { shown: { text: rest.replace(/^\S+\s*/, '').trim() } };
    case 'EQ':
      return { shown: { text: `[Equation field: ${rest.trim()}]` } };
    case 'AUTONUM':
    case 'AUTONUMLGL':
    case 'AUTONUMOUT':
    case 'LISTNUM':
      return { shown: standIn('objects', 'Automatic number') };
    default:
      return {};
  }
}

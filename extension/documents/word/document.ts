// Reads a .docx file as Word shows it. mammoth 1.13 and officeparser 7.8 both give hidden text, and neither gives a
// clause's real number or all form controls, so only the ZIP, the XML and the symbol fonts are left to libraries.
import { type Block, distinct, marked } from '../flow/flow.ts';
import { child, children, descendants, switchAt } from '../flow/xml.ts';
import { openPackage, type Part } from '../office/package.ts';
import { insertedPages } from './inserted.ts';
import { Notes } from './notes.ts';
import { Numbering } from './numbering.ts';
import { Story, type Surroundings } from './story.ts';
import { Styles } from './styles.ts';

/** The headers or footers that some page shows. A file also keeps those that were switched off. */
function marginParts(main: Part, kind: 'header' | 'footer'): Map<Part, string> {
  const hasEven = switchAt(main.ofType('settings')?.root, 'evenAndOddHeaders');
  const shown = new Map<Part, string>();
  // A section takes from the one before it what it does not name.
  const current = new Map<string | undefined, Part | undefined>();
  for (const section of descendants(main.root, 'sectPr')) {
    for (const { attributes } of children(section, `${kind}Reference`)) {
      current.set(attributes.type ?? 'default', main.related(attributes['r:id']));
    }
    const uses = {
      first: switchAt(section, 'titlePg') && ', first page',
      default: '',
      even: hasEven && ', even pages',
    };
    for (const [type, where] of Object.entries(uses)) {
      const part = current.get(type);
      if (part && typeof where === 'string') shown.set(part, where);
    }
  }
  return shown;
}

export async function readWord(file: Blob): Promise<Block[]> {
  const main = await openPackage(file, 'document');
  const styles = new Styles(main.ofType('styles')?.root);
  const notes = new Notes(main);
  const numbering = new Numbering(main.ofType('numbering')?.root, styles);
  const inserted = await insertedPages(main);
  const around: Surroundings = { part: main, styles, notes, numbering, inserted, inMargin: false };
  const margins = (kind: 'header' | 'footer', name: string): Block[] =>
    distinct(
      [...marginParts(main, kind)].map(([part, where]) =>
        marked(`[${name}${where}]`, new Story({ ...around, part, inMargin: true }).read(part.root)),
      ),
    );

  const blocks = [...margins('header', 'Header'), ...new Story(around).read(child(main.root, 'body'))];
  // The list grows meanwhile where a note has a comment.
  for (const { mark, tag, part } of notes.cited) {
    const { author } = tag.attributes;
    blocks.push(...marked(author ? `${mark} ${author}:` : mark, new Story({ ...around, part }).read(tag)));
  }
  return [...blocks, ...margins('footer', 'Footer')];
}

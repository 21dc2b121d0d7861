// Reads an RTF file. The libraries for it give hidden text, or need a DOM or Node's streams.
import { strFromU8 } from 'fflate';
import { type Block, distinct, marked, Refusal, standIn } from '../flow/flow.ts';
import { NoteCounter } from '../flow/notes.ts';
import { Fonts } from './fonts.ts';
import { type Group, groupsIn, parseRtf, says, valueIn } from './groups.ts';
import { listsOf } from './lists.ts';
import { noteRulesOf } from './notes.ts';
import { type Shared, Story } from './story.ts';

function headingStyles(root: Group, fonts: Fonts): Map<number | undefined, number> {
  const headings = new Map<number | undefined, number>();
  for (const style of groupsIn(groupsIn(root, 'stylesheet')[0], 's')) {
    const level = /^heading ([1-9]);/i.exec(fonts.textOf(style).trim())?.[1];
    if (level) headings.set(valueIn(style, 's'), Number(level));
  }
  return headings;
}

export async function readRtf(file: Blob): Promise<Block[]> {
  const { root, isWhole } = parseRtf(strFromU8(new Uint8Array(await file.arrayBuffer()), true));
  if (root.name !== 'rtf') throw new Refusal('damaged');
  const fonts = new Fonts(root);
  const shared: Shared = {
    fonts,
    lists: listsOf(root, fonts),
    headings: headingStyles(root, fonts),
    noteRules: noteRulesOf(root),
    noteCounter: new NoteCounter(),
    notes: new Map(),
    margins: [],
  };
  const body = new Story(shared).read(root);
  if (!isWhole) body.push({ spans: [standIn('objects', 'The rest of the file', 'cut off')] });

  // A file also keeps the headers that were switched off.
  const uses = new Map([
    ['f', says(root, 'titlepg') && ', first page'],
    ['l', says(root, 'facingp') && ', even pages'],
  ]);
  const margins = (kind: string): Block[] =>
    distinct(
      shared.margins.map(({ name, blocks }) => {
        const where = uses.get(name.slice(kind.length)) ?? '';
        return name.startsWith(kind.toLowerCase()) && where !== false ? marked(`[${kind}${where}]`, blocks) : [];
      }),
    );
  return [...margins('Header'), ...body, ...[...shared.notes.values()].flat(2), ...margins('Footer')];
}

// A page as text.
import { mediaTracks } from '../content/captions.ts';
import { toMarkdown, toText } from '../content/markdown.ts';
import { foldMenus } from '../content/menus.ts';
import { ReadableCopy } from '../content/readable-copy.ts';
import { plainText, resultLinks, type Survey, signsOf } from '../content/survey.ts';
import { type Extent, extentOf } from '../content/table-extent.ts';
import { drawnShare } from '../content/virtual-list.ts';
import { visibleCopy } from '../content/visible-copy.ts';
import { openModal } from '../model/modal.ts';
import { regionOf, shownFrames } from '../model/region.ts';
import { expose } from '../protocol.ts';

export type Format = 'markdown' | 'text' | 'html';

export interface Reading {
  content: string;
  /** How many frames it shows and the text lacks. */
  frames: number;
  /** The rich editors' frames, each of which has a mark in the text. */
  editorFrames?: number[];
  hasFolds?: boolean;
  hasModal?: boolean;
  hasPartialEditor?: boolean;
  hasMedia?: boolean;
  /** A good part of the window is a canvas. */
  hasCanvas?: boolean;
  /** The percentage that is drawn of the first virtual list that is not a table. */
  listShare?: number;
  /** The tables, with how many rows of each are in the text. */
  tables?: Array<Extent & { drawn: number }>;
}

/** Reads one element, or else the page. A whole page as Markdown has its menus named and not listed. */
function read(format: Format, within?: number): Reading {
  const root = regionOf(within);

  if (format === 'html') return { content: visibleCopy(root).body.innerHTML, frames: shownFrames(within).length };
  const copier = new ReadableCopy();
  const modal = within ? undefined : openModal();
  const write = format === 'text' ? toText : toMarkdown;
  const dialog = modal ? write(copier.of(modal)) : '';
  const copy = copier.of(root, modal);
  const folded = format === 'markdown' && !within ? foldMenus(copy) : '';
  const { editorFrames, panes, tables } = copier;
  const lists = panes.filter(
    (pane) => !tables.some(({ element, scroller }) => scroller === pane || element.contains(pane)),
  );
  return {
    content: [modal && `[Open dialog]\n${dialog}\n\n[The page behind the dialog]`, write(copy), folded]
      .filter(Boolean)
      .join('\n\n'),
    frames: copier.frames.size,
    editorFrames,
    hasFolds: folded !== '',
    hasModal: modal !== undefined,
    hasPartialEditor: copier.hasPartialEditor,
    listShare: lists.map(drawnShare).find(Boolean),
    hasMedia: copier.hasMedia,
    hasCanvas: [...root.querySelectorAll('canvas')].some(
      ({ clientWidth, clientHeight }) => clientWidth * clientHeight > (innerWidth * innerHeight) / 10,
    ),
    tables: tables.map((table) => ({ ...extentOf(table), drawn: table.rows.length })),
  };
}

/** The page as a source for research, or as a search's results. */
function survey(asResults: boolean): Survey {
  const copy = new ReadableCopy().of(regionOf());
  return {
    ...signsOf(document),
    ...(asResults ? { text: toText(copy), links: resultLinks() } : { text: plainText(copy) }),
  };
}

const content = { mediaTracks, read, survey };

export type Content = typeof content;

expose('content', content);

// Copies what a person sees into plain markup that says it without a style sheet, for markdown.ts to write. Hidden text,
// passwords and our own UI stay behind.

import { idOf } from '../handles.ts';
import { editorOf, isCodeEditor } from '../model/editors.ts';
import { hasRoom, shownText } from '../model/region.ts';
import { isLayout, type Row } from '../model/table-grid.ts';
import { type LiveTable, liveTables } from '../model/table-model.ts';
import { tableSelector } from '../model/table-rows.ts';
import { childrenOf, lineage } from '../model/tree.ts';
import { type Around, affixesOf, isStruck, shiftOf } from '../model/typography.ts';
import { drawsChildren, legibility, sightOf } from '../model/visibility.ts';
import { Refusal } from '../protocol.ts';
import { codeIn, isCodeBlock, keepsSpace } from './code.ts';
import { frameMark } from './frame-mark.ts';
import { fieldValue, lastResort, pictureLabel, toggleMark } from './shown-value.ts';

/** What an element takes over from those around it. */
interface Context extends Around {
  cell?: 'head' | 'body';
  struck?: boolean;
  /** Its labels are not for reading: it is a decoration, or an icon in a control. */
  mute?: boolean;
  /** The icons of controls are all that there is to read. */
  namesControls?: boolean;
}

const keptNames =
  /^(a|article|aside|b|blockquote|br|button|code|dl|em|footer|h[1-6]|header|hr|li|main|nav|ol|p|section|strong|ul)$/;
const inlineNames = /^(a|b|button|code|em|i|label|small|span|strong|svg|time|su[bp]|s|del|ins)$/;
const keptAttributes = ['role', 'aria-label', 'class', 'start', 'reversed', 'value'];
const inert = document.implementation.createHTMLDocument();

function make(name: string, ...children: Array<Node | string>): HTMLElement {
  const element = inert.createElement(name);
  element.append(...children);
  return element;
}

const isMute = (element: Element, { mute, namesControls }: Context): boolean =>
  mute || element.ariaHidden === 'true' || (!namesControls && element.matches('a,button,[role=button]'));

function withSpaceKept(text: string): HTMLElement {
  const span = make('span', text);
  span.toggleAttribute('data-kept-space');
  return span;
}

function textNode(data: string, style: CSSStyleDeclaration): Node | string {
  if (/\u00a0{2}/.test(data) && data.trim())
    return withSpaceKept(data.replace(/[ \t\n]+/g, (gap) => (keepsSpace(style) ? gap : ' ')).replaceAll('\u00a0', ' '));
  if (!/\n|\t| {2}/.test(data)) return data;
  const keepsBreaks = style.getPropertyValue('white-space-collapse') === 'preserve-breaks';
  if (!keepsBreaks && !keepsSpace(style)) return data;
  return withSpaceKept(keepsBreaks ? data.replace(/[ \t]+/g, ' ').replace(/ ?\n ?/g, '\n') : data);
}

export class ReadableCopy {
  /** The tables that it holds. */
  readonly tables: LiveTable[] = [];
  /** The ids of the frames that it holds a mark for. */
  readonly editorFrames: number[] = [];
  /** The other frames, whose text it lacks. */
  readonly frames = new Set<Element>();
  /** The panes in it that scroll. */
  readonly panes: Element[] = [];
  hasMedia = false;
  /** A code editor would not give its text, so only its drawn lines are here. */
  hasPartialEditor = false;
  private root?: Element;
  private except?: Element;
  private readonly legible = legibility();
  private readonly tableOfRow = new Map<Element, LiveTable>();
  private readonly searched = new Set<Element>();

  /** Copies an element, but for one part of it. */
  of(root: Element, except?: Element): HTMLElement {
    const copy = make('div');
    this.root = root;
    this.except = except;
    this.append(root, copy, { struck: lineage(root).some((outer) => isStruck(outer)) });
    return copy;
  }

  /** Copies a cell of `row`, or else of the head. */
  ofCell(cell: Element, row?: Row): HTMLElement {
    const copy = make('div');
    const context = { cell: row ? 'body' : 'head', struck: row?.elements.some((each) => isStruck(each)) } as const;
    // Beside the name of a column stand the controls that sort and filter it.
    this.append(cell, copy, { ...context, mute: !row && shownText(cell) !== '' });
    const isBlank = (): boolean => !copy.textContent.trim();
    if (isBlank()) this.append(cell, copy, { ...context, namesControls: true });
    if (row && isBlank()) copy.append(lastResort(cell));
    return copy;
  }

  private findTables(root: Element): void {
    if (this.searched.has(root)) return;
    this.searched.add(root);
    try {
      for (const table of liveTables(root).filter((each) => !isLayout(each))) {
        for (const { elements } of [...table.head, ...table.rows]) {
          for (const element of elements) this.tableOfRow.set(element, this.tableOfRow.get(element) ?? table);
        }
      }
    } catch (error) {
      // Tables too large to lay out are still text.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  private table(table: LiveTable): HTMLElement {
    const rows = [...table.head, ...table.rows];
    const drawn = [...new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, x) => (cell ? x : []))))].sort(
      (a, b) => a - b,
    );
    const line = (row: Row, isHead: boolean): HTMLElement => {
      const tr = make('tr');
      for (const x of drawn) {
        const cell = row.cells[x];
        const isWritten = cell && (isHead ? cell.role !== 'gridcell' : cell !== row.cells[x - 1]);
        tr.append(make('td', isWritten ? this.ofCell(cell, isHead ? undefined : row) : ''));
      }
      return tr;
    };
    const copy = make('table', make('thead', ...table.head.map((row) => line(row, true))));
    // Its place in the page has settled that it holds data.
    copy.role = 'table';
    for (const row of table.rows) copy.append(line(row, false));
    return copy;
  }

  /** What takes the place of an element that does not show its children as they are. */
  private standIn(element: Element, style: CSSStyleDeclaration, context: Context): Node | string | undefined {
    const table = this.tableOfRow.get(element);
    // A row may be its own only cell.
    if (table && (context.outer || !context.cell)) {
      if (this.tables.includes(table)) return '';
      this.tables.push(table);
      return this.table(table);
    }
    if (isCodeEditor(element)) {
      const whole = style.visibility === 'visible' ? editorOf(element)?.text : '';
      if (whole !== undefined) return make('pre', whole);
      this.hasPartialEditor = true;
    }
    if (isCodeBlock(element, style)) return make('pre', codeIn(element));
    if (style.visibility !== 'visible') return undefined;
    if (element instanceof HTMLIFrameElement && element.contentDocument?.body?.isContentEditable) {
      this.editorFrames.push(idOf(element));
      return make('p', frameMark(idOf(element)));
    }
    if (/^i?frame$/.test(element.localName) && hasRoom(element)) this.frames.add(element);
    const value = fieldValue(element);
    if (value !== undefined) {
      if (!value.trim() || (element.matches('input,textarea') && !this.legible(element, style))) return ' ';
      if (value.includes('\n')) return make('pre', value);
      const isBare = context.cell || element.matches('[type=submit],[type=button],[type=reset],[type=image]');
      return make('span', ' ', withSpaceKept(isBare ? value : `[${value}]`), ' ');
    }
    const isPicture = context.cell || element.matches('img,svg,[role=img],i,span');
    const isWanted = element.localName === 'img' || (isPicture && !isMute(element, context));
    const label = isWanted && pictureLabel(element);
    return label ? ` ${label} ` : undefined;
  }

  private append(element: Element, parent: Element, context: Context): void {
    const style = getComputedStyle(element);
    const sight = element === this.except ? 'absent' : sightOf(element, style);
    const mark = context.cell === 'head' ? undefined : toggleMark(element, sight !== 'absent');
    if (mark) parent.append(` ${mark} `);
    if (sight !== 'shown' || element.matches('input[type=checkbox],input[type=radio]')) return;
    this.hasMedia ||= element instanceof HTMLMediaElement;
    if (element.matches(tableSelector)) this.findTables(this.root ?? element);
    const standIn = mark ? undefined : this.standIn(element, style, context);
    if (standIn !== undefined) return void parent.append(standIn);

    if (/auto|scroll/.test(style.getPropertyValue('overflow-y'))) this.panes.push(element);
    const { localName } = element;
    const { display } = style;
    const flows =
      display === 'inline' || display === 'contents' || (element instanceof MathMLElement && localName !== 'math');
    const isInline = flows || /^(inline|math)/.test(display) || (context.inRow && inlineNames.test(localName));
    const shift = isInline ? shiftOf(element, style, context) : undefined;
    const twin = make(shift ?? this.nameFor(element, isInline));
    for (const name of keptAttributes) {
      const value = element.getAttribute(name);
      if (value !== null) twin.setAttribute(name, value);
    }
    // Boxes that sit side by side often have no space between them in the markup.
    const gap = flows || shift ? '' : ' ';
    const isLine = !isInline && inlineNames.test(twin.localName);
    parent.append(gap, isLine ? make('div', twin) : twin, gap);
    if (!drawsChildren(element, style)) return;

    const inner: Context = {
      cell: context.cell,
      namesControls: context.namesControls,
      struck: context.struck || isStruck(element, style),
      mute: isMute(element, context),
      inRow: display.includes('flex') && style.flexDirection.startsWith('row'),
      outer: style,
    };
    const [before, after] = affixesOf(element);
    for (const node of childrenOf(element)) {
      if (node instanceof Element) this.append(node, twin, inner);
      else if (node instanceof Text && (!node.data.trim() || this.legible(element, style, node.data))) {
        const text = node.data.trim() || !/flex|grid|table/.test(display) ? textNode(node.data, style) : ' ';
        twin.append(inner.struck ? make('s', text) : text);
      }
    }
    if ((before || after) && twin.textContent) {
      const holder = inner.struck ? (twin.firstElementChild ?? twin) : twin;
      holder.prepend(before);
      holder.append(after);
    }
  }

  private nameFor(element: Element, isInline?: boolean): string {
    if (element.role === 'heading') return `h${Math.min(Number.parseInt(element.ariaLevel ?? '', 10) || 2, 6)}`;
    if (keptNames.test(element.localName)) return element.localName;
    return isInline ? 'span' : 'div';
  }
}

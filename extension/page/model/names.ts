// Accessible names, cut down to what tells controls apart. Unlike the standard's algorithm,
// this sees into closed shadow roots, never quotes a field's value, and prefers visible text.
import { isCodeEditor } from './editors.ts';
import { isIcon } from './icons.ts';
import { labelsOf } from './labels.ts';
import { controlRole, isField, isRichText } from './roles.ts';
import { oneLine, shorten } from './text.ts';
import { childrenOf, isSmall, lineage } from './tree.ts';
import { typeset } from './typography.ts';
import { drawsChildren, legibility, sightOf } from './visibility.ts';
import { boxOf, captionOf, wrappersOf } from './widget.ts';

const maxName = 80;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/**
 * The text drawn in an element. Where there is none, labels stand in, and for a control so does its screen-reader text.
 * The words of its icons come last.
 */
export function textIn(root: Element, isControl = true, length = maxName): string {
  const legible = legibility();
  let shown = '';
  let spoken = '';
  let icons = '';
  const visit = (element: Element, hidden: boolean): void => {
    const style = getComputedStyle(element);
    const sight = sightOf(element, style);
    // A control's open list is no part of its name.
    if (sight === 'absent' || (element !== root && /^(listbox|menu)$/.test(element.role ?? ''))) return;
    const concealed = hidden || (sight === 'concealed' && element !== root);
    const label = element.ariaLabel ?? element.getAttribute('alt') ?? element.getAttribute('title');
    spoken += ` ${label ?? (element.localName === 'svg' ? (element.querySelector('title')?.textContent ?? '') : '')} `;
    if (!drawsChildren(element, style)) return;
    const gap = style.display === 'inline' && element.localName !== 'br' ? '' : ' ';
    shown += gap;
    for (const node of childrenOf(element)) {
      if (shown.length > length * 3 && oneLine(shown).length > length) return;
      if (node instanceof Element) visit(node, concealed);
      else if (node instanceof Text && style.visibility === 'visible') {
        const isDrawn = !node.data.trim() || (!concealed && legible(element, style));
        if (isIcon(node.data, style)) icons += isDrawn || isControl ? ` ${node.data}` : '';
        else if (isDrawn) shown += typeset(node.data, element, style);
        else if (isControl && !label) spoken += node.data;
      }
    }
    shown += gap;
  };
  visit(root, false);
  const visible = oneLine(shown);
  const text = hasWords(visible) ? visible : oneLine(spoken) || visible;
  // A count beside an icon does not say what a control does.
  return icons && !(isControl ? /\p{L}/u.test(text) : hasWords(text)) ? oneLine(`${icons} ${text}`) : text;
}

function declaredName(element: Element): string {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/);
  if (!ids) return oneLine(element.getAttribute('aria-label') ?? '');
  const root = element.getRootNode() as Document | ShadowRoot;
  const referenced = ids
    .flatMap((id) => root.getElementById(id) ?? [])
    .map((label) => oneLine(label.ariaLabel ?? '') || textIn(label));
  return oneLine(referenced.join(' ')) || oneLine(element.ariaLabel ?? '');
}

/** The text beside a field that has no label: after a checkbox, before anything else. */
function neighbourText(element: Element, role: string): string {
  const side = /^(checkbox|radio)$/.test(role) ? 'nextSibling' : 'previousSibling';
  for (const start of [element, element.parentElement]) {
    // The row above is about something else.
    if (start?.matches('li,tr,[role=row],[role=listitem]')) break;
    let node = start?.[side];
    while (node && !(node instanceof Element) && !(node instanceof Text && node.data.trim())) node = node[side];
    if (node instanceof Text) return oneLine(node.data);
    if (!(node instanceof Element)) continue;
    const plain = !node.matches('a,button,input,select,textarea,:has(input,select,textarea)');
    return plain && sightOf(node, getComputedStyle(node)) === 'shown' ? textIn(node, false) : '';
  }
  return '';
}

function labelText(element: Element): string {
  return oneLine(
    labelsOf(element)
      .map((label) => textIn(label))
      .join(' '),
  );
}

function fieldName(element: Element, role: string): string {
  return (
    labelText(element) ||
    (/checkbox|radio|switch/.test(role) && textIn(element)) ||
    firstAttribute(element, 'placeholder', 'aria-placeholder', 'data-placeholder', 'title') ||
    neighbourText(element, role) ||
    (role === 'listbox' ? '' : firstAttribute(element, 'name', 'id'))
  );
}

/** The heading over a cell. Libraries often draw the headings as a table of their own. */
function columnHeading(cell: Element): string {
  const row = cell.parentElement as Element;
  if (cell.ariaColIndex) {
    const grid = cell.closest('[role=grid],[role=treegrid],[role=table],table');
    const heading = grid?.querySelector(`[role=columnheader][aria-colindex="${Number(cell.ariaColIndex)}"]`);
    return heading ? textIn(heading, false) : '';
  }
  const holder = lineage(row)
    .slice(0, 9)
    .find((outer) => outer.querySelector('th + th'));
  const headings = holder?.querySelector('th + th')?.parentElement?.children;
  const heading = headings?.length === row.childElementCount ? headings[[...row.children].indexOf(cell)] : undefined;
  return heading ? textIn(heading, false) : '';
}

/** Ace's own label tells where its cursor is. */
function editorName(editor: Element): string {
  const label = editor.querySelector('[role=textbox]:not(.ace_text-input),textarea.inputarea')?.ariaLabel ?? '';
  return oneLine(label.split(/[;,.]/)[0] ?? '') || 'Code';
}

/** What a person would call a field whose markup ties no label to it. */
function apparentName(element: Element, role: string): string {
  // A library names all of its editors alike, and some dropdowns by their value.
  const isGeneric = isCodeEditor(element) || isRichText(element) || role === 'combobox';
  if (labelText(element) || (!isGeneric && declaredName(element))) return '';
  if (/checkbox|radio|switch/.test(role) && textIn(element)) return '';
  const caption = captionOf(element);
  // The caption of an editor in a frame is in another document.
  if (caption)
    return caption.ownerDocument === document ? textIn(caption) : oneLine(caption.firstChild?.nodeValue ?? '');
  if (isCodeEditor(element)) return editorName(element);
  if (isRichText(element) && !declaredName(element) && !element.matches('[data-placeholder],[title]')) {
    return neighbourText(element, role) || 'Editor';
  }
  if (declaredName(element)) return '';
  const cell = element.closest('td,[role=gridcell],[role=cell]');
  const heading = cell && !textIn(cell, false) ? columnHeading(cell) : '';
  if (heading || neighbourText(element, role)) return heading;
  const beside = element.hasAttribute('placeholder') ? [] : wrappersOf(element).slice(0, 4);
  return beside.map((outer) => neighbourText(outer, role)).find((text) => text && text.length <= 40) || '';
}

function firstAttribute(element: Element, ...names: string[]): string {
  return oneLine(names.map((name) => element.getAttribute(name)).find(Boolean) ?? '');
}

/** For a bare icon: the word in its class or sprite, or else the end of its address. */
function guessName(element: Element): string {
  const icon = /\b(?:\w*icon|fa|bi|mdi|lucide|glyphicon)[-_]+(?!solid|regular|btn|button)([a-z][a-z-]*)/i;
  const markup = [element, ...[...element.querySelectorAll('*')].slice(0, 4)]
    .map((each) => `${each.getAttribute('class')} ${each.localName === 'use' ? each.getAttribute('href') : ''}`)
    .join(' ');
  const address = element.getAttribute('href') ?? element.querySelector('img')?.getAttribute('src') ?? '';
  const ending = /^(javascript|data):/.test(address)
    ? undefined
    : address.split(/[?#]/)[0]?.split('/').findLast(Boolean);
  return shorten(
    icon.exec(markup)?.[1] ??
      ending ??
      (firstAttribute(element, 'data-testid', 'name', 'id') || (element.classList[0] ?? '')),
    24,
  );
}

function ownName(element: Element, role: string): string {
  if (role === 'handle')
    return firstAttribute(element, 'title') || (/resize/.test(getComputedStyle(element).cursor) ? 'Resize' : 'Drag');
  if (role === 'canvas') return firstAttribute(element, 'title', 'id');
  if (isField(role)) return fieldName(element, role);
  if (element instanceof HTMLInputElement) return oneLine(element.value || element.alt) || element.type;
  // Most links and buttons hold nothing but their words, which spares reading any style.
  const isBare = !element.firstElementChild && element.matches('a[href],button');
  if (isBare && hasWords(element.textContent)) return oneLine(element.textContent);
  const text =
    textIn(element, controlRole(element) !== '') ||
    firstAttribute(element, 'alt', 'data-tooltip-content', 'data-tooltip', 'data-title', 'data-original-title');
  return text || (role === 'heading' ? '' : guessName(element));
}

/** A dropdown that has a label may yet point screen readers to the choice in its box. */
function isNamedByValue(dropdown: Element): boolean {
  const [named, ...others] = dropdown.ariaLabelledByElements ?? [];
  if (!named || others.length || named.localName === 'label') return false;
  return labelText(dropdown) !== '' && boxOf(dropdown).contains(named);
}

/** An element's name, and then whatever else a person or its markup calls it. */
export function namesOf(element: Element, role: string): [name: string, ...others: string[]] {
  const declared = role === 'combobox' && isNamedByValue(element) ? '' : declaredName(element);
  const name = shorten(declared || ownName(element, role), maxName);
  let others: string[] = [];
  if (isField(role)) {
    others = [
      shorten(apparentName(element, role), maxName),
      name,
      declared && labelText(element),
      firstAttribute(element, 'placeholder'),
    ];
    // A dropdown with no label goes by the words on it.
    if (role === 'combobox' && !element.matches('input,textarea')) {
      const isLabelled = others[0] || declared || labelsOf(element).length;
      others.splice(isLabelled ? others.length : 0, 0, shorten(textIn(element, false), maxName));
    }
  } else if ((declared || name.endsWith('…')) && isSmall(element, 200)) {
    others = [name, textIn(element, false, 2000)];
  }
  const [first = name, ...rest] = new Set(others.filter(Boolean));
  return [first, ...rest];
}

export function nameOf(element: Element, role: string): string {
  return namesOf(element, role)[0];
}

// Finding, selecting and replacing one passage of a field, an editor or the page.
import { diffWordsWithSpace } from 'diff';
import { askWidget } from '../bridge.ts';
import { elementOf, idOf } from '../handles.ts';
import { editorOf, isCodeEditor } from '../model/editors.ts';
import { isRichText, isSecret, isTextBox } from '../model/roles.ts';
import { focusedElement } from '../model/tree.ts';
import { drawnText, type Span, spansOf } from '../model/words.ts';
import { Refusal } from '../protocol.ts';
import { fieldOf } from './fields.ts';
import { announceSelection, giveFocus } from './focus.ts';

interface Edit {
  span: Span;
  text: string;
}

/** Past so many differing words, a passage is replaced as a whole. */
const maxWordEdits = 200;

function sourceOf(element: Element): { text: string; isExact: boolean } {
  if (isSecret(element)) throw new Refusal('A password can only be set whole.');
  if (isTextBox(element)) return { text: element.value, isExact: true };
  if (!isCodeEditor(element)) return { text: drawnText(element).text, isExact: false };
  const text = editorOf(element)?.text;
  if (text === undefined) throw new Refusal('The editor cannot be reached, so its text is not known.');
  return { text, isExact: true };
}

function exactSpans(text: string, passage: string): Span[] {
  const wanted = text.includes('\r\n') ? passage.replace(/\r?\n/g, '\r\n') : passage;
  const spans: Span[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) spans.push([at, at + wanted.length]);
  return spans;
}

function find(element: Element, passage: string): { text: string; span: Span; isExact: boolean } {
  const { text, isExact } = sourceOf(element);
  const [span, ...others] = isExact ? exactSpans(text, passage) : spansOf(text, passage);
  if (!span) {
    const how = isExact ? 'with its white space' : 'without Markdown marks';
    throw new Refusal(`The passage is not there. Give it exactly as page_content shows it, ${how}.`);
  }
  if (others.length)
    throw new Refusal(`The passage is there ${others.length + 1} times. Give more of the text around it.`);
  return { text, span, isExact };
}

/** Only the words that differ are touched, so each of the others keeps its formatting. */
function wordEdits(old: string, replacement: string, start: number): Edit[] {
  const whole: Edit[] = [{ span: [start, start + old.length], text: replacement }];
  const changes = diffWordsWithSpace(old.replace(/[^\S\n]/g, ' '), replacement, { maxEditLength: maxWordEdits });
  if (!changes) return whole;
  const edits: Edit[] = [];
  let at = start;
  for (const { value, added, removed } of changes) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    const edit = last?.span[1] === from ? last : (edits[edits.push({ span: [from, from], text: '' }) - 1] as Edit);
    edit.span[1] = at;
    if (added) edit.text += value;
  }
  // A line break in the markup may be drawn as a space, which the model then writes.
  return edits.filter(
    ({ span, text }) => !(/^\s+$/.test(text) && /^\s+$/.test(old.slice(span[0] - start, span[1] - start))),
  );
}

/** The edits that replace a passage, last first, and the whole text after them. A code editor needs only that. */
export function planEdits(id: number, passage: string, replacement: string): { edits?: Edit[]; result: string } {
  const element = fieldOf(elementOf(id));
  const { text, span, isExact } = find(element, passage);
  // A loose match leaves out the white space at the passage's ends.
  const [lead, trail] = [/^\s/.test(passage), /\s$/.test(passage)];
  const inner = isExact ? replacement : replacement.replace(lead ? /^\s+/ : /^/, '').replace(trail ? /\s+$/ : /$/, '');
  const result = text.slice(0, span[0]) + inner + text.slice(span[1]);
  if (isCodeEditor(element)) return { result };
  return {
    result,
    edits: isExact ? [{ span, text: inner }] : wordEdits(text.slice(...span), inner, span[0]).reverse(),
  };
}

/** Selects a span of an element's text. */
export function selectSpan(id: number, span: Span): void {
  const element = elementOf(id);
  if (isTextBox(element) || isRichText(element) || isCodeEditor(element)) giveFocus(element);
  // Keys would still go to a field that had the focus.
  else (focusedElement() as HTMLElement | null)?.blur();
  if (isCodeEditor(element)) {
    if (!askWidget(element, 'select', ...span))
      throw new Refusal('This editor takes no selection. Use fill_form with replace.');
  } else if (isTextBox(element)) {
    if (element.selectionStart === null) throw new Refusal('This kind of field takes no selection. Set it whole.');
    element.setSelectionRange(...span);
  } else {
    const { startContainer, startOffset, endContainer, endOffset } = drawnText(element).rangeOf(span);
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
    startContainer.parentElement?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    announceSelection();
  }
}

/** A passage of an element. With `orPage`, one that the element does not hold is looked for in the whole page. */
export function passageIn(id: number, passage: string, orPage: boolean): { id: number; span: Span } {
  const named = elementOf(id);
  const isElsewhere = orPage && (isSecret(named) || !spansOf(sourceOf(named).text, passage).length);
  const element = isElsewhere ? document.body : named;
  return { id: idOf(element), span: find(element, passage).span };
}

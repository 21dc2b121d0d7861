// Whether a field holds what it was given, by the widget's own state.
import { askWidget } from '../bridge.ts';
import { liveElement } from '../handles.ts';
import { editorOf, isCodeEditor } from '../model/editors.ts';
import { shownText } from '../model/region.ts';
import { isChecked, isRichText } from '../model/roles.ts';
import { valueIn } from '../model/state.ts';
import { oneLine } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { drawnText } from '../model/words.ts';
import type { Plan } from './plan.ts';

/** `unknown` means that the page does not show it either way. */
export type Verdict = 'exactly' | 'reformatted' | 'no' | 'gone' | 'unknown';

const withPlainLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

/** Allows for the spacing, case and marks that input masks add. */
function compare(actual: string, wanted: string): Verdict {
  if (withPlainLineEnds(actual) === withPlainLineEnds(wanted)) return 'exactly';
  // A date field may show the parts in its own order.
  const partsOf = (text: string): string => `${text.match(/\d+/g)?.map(Number).sort()}`;
  if (/^\d{4}-\d\d-\d\d$/.test(wanted) && partsOf(actual) === partsOf(wanted) && !/^\d{4}/.test(actual))
    return 'reformatted';
  // Without its sign or decimal point, a number is another number.
  const bare = (text: string): string =>
    text
      .toLowerCase()
      .replace(/^\((\p{Sc}?[\d,]+\.\d+)\)$/u, '-$1')
      .replace(/^([^\p{L},]*\d),(?=\d\d?\D*$)/u, (_, whole: string) => `${whole.replaceAll('.', '')}.`)
      .replace(/^(-)|(\.)(?=\d)|[\s\p{P}\p{Sc}]/gu, '$1$2')
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '');
  return oneLine(actual) === oneLine(wanted) || (bare(wanted) && bare(actual) === bare(wanted)) ? 'reformatted' : 'no';
}

/** What was cut off may be only a mark or a zero, which a mask could have dropped as well. */
function isCutShort(element: Element, wanted: string): boolean {
  const { maxLength, value } = element as HTMLInputElement;
  return (
    maxLength > 0 && value?.length === maxLength && wanted.trimEnd().length > maxLength && wanted.startsWith(value)
  );
}

/** Whether a field is full, and lacks the end of what was just typed into it. */
export function overflowed(id: number, typed: string): boolean {
  const element = liveElement(id);
  // A code's boxes pass the rest on to the next, which then has the focus.
  return Boolean(
    element && (element.getRootNode() as Document).activeElement === element && isCutShort(element, typed),
  );
}

export function holds({ id, method, value, parts }: Plan): Verdict {
  if (parts) return parts.map(holds).find((verdict) => verdict !== 'exactly') ?? 'exactly';
  const element = liveElement(id);
  if (!element) return 'gone';
  if (isCodeEditor(element)) {
    const text = editorOf(element)?.text;
    return text === undefined ? 'unknown' : withPlainLineEnds(text) === withPlainLineEnds(value) ? 'exactly' : 'no';
  }
  if (method === 'slide' || (method === 'segment' && /^\d+$/.test(value)))
    return Number(element.ariaValueNow) === Number(value) ? 'exactly' : 'no';
  if (isRichText(element)) {
    // An editor chooses its own white space between blocks.
    const [actual, wanted] = [drawnText(element).text, value].map((text) => oneLine(text.replaceAll('\ufeff', '')));
    const isSame = method === 'html' ? actual?.replaceAll(' ', '') === wanted?.replaceAll(' ', '') : actual === wanted;
    return isSame ? 'exactly' : compare(actual ?? '', wanted ?? '');
  }
  if (isCutShort(element, value)) return 'no';
  switch (method) {
    case 'widget': {
      const held = String(askWidget(element, 'read'));
      const hasEach = value.split(', ').every((date, index) => held.split(', ')[index]?.startsWith(date));
      return (value ? hasEach : !held) ? 'reformatted' : 'no';
    }
    case 'cell':
      return compare(shownText(element), value) === 'no' ? 'no' : 'reformatted';
    default:
      return compare(String(isChecked(element) ?? valueIn(element)), value);
  }
}

/** Whether a control shows that it is still at work. */
export function isBusy(id: number): boolean {
  const around = lineage(liveElement(id) ?? null).slice(0, 3);
  return around.some((part) => part.matches(':disabled,[aria-busy=true],[aria-disabled=true],[class*=loading i]'));
}

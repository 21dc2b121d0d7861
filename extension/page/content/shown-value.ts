// What a control or a picture shows, in words.
import { isIcon } from '../model/icons.ts';
import { labelsOf } from '../model/labels.ts';
import { nameOf } from '../model/names.ts';
import { shownElements, shownText } from '../model/region.ts';
import { isChecked, isSecret } from '../model/roles.ts';
import { valueIn } from '../model/state.ts';
import { oneLine, shorten } from '../model/text.ts';
import { childrenOf } from '../model/tree.ts';
import { legibility, sightInPage } from '../model/visibility.ts';

const toggles = 'input[type=checkbox],input[type=radio],[role=checkbox],[role=radio],[role=switch]';
const gauges = 'progress,meter,[role=progressbar],[role=meter],[role=slider]';
const iconClass = /\b(icon|fa|bi|mdi|lucide|glyphicon)[-_]/i;

/** The state of a checkbox, radio button or switch. A styled one hides its input, and draws a box or a label instead. */
export function toggleMark(element: Element, isDrawn: boolean): string | undefined {
  if (!element.matches(toggles) || element.querySelector(toggles)) return undefined;
  if (!isDrawn && !labelsOf(element).some((label) => sightInPage(label) === 'shown')) return undefined;
  if (element.closest('[role=switch],[class*=switch]')) return isChecked(element) ? '[on]' : '[off]';
  if ((element as HTMLInputElement).indeterminate || element.ariaChecked === 'mixed') return '[-]';
  return isChecked(element) ? '[x]' : '[ ]';
}

function gaugeValue(element: Element): string {
  if (element.ariaValueText) return shorten(oneLine(element.ariaValueText), 80);
  if (element instanceof HTMLProgressElement)
    return element.position < 0 ? '' : `${Math.round(element.position * 100)}%`;
  const [value, max] =
    element instanceof HTMLMeterElement
      ? [element.value, element.max]
      : [Number.parseFloat(element.ariaValueNow ?? ''), Number(element.ariaValueMax ?? 100)];
  if (Number.isNaN(value)) return '';
  if (element.role === 'slider') return String(value);
  return max === 1 || max === 100 ? `${Math.round((value / max) * 100)}%` : `${value} of ${max}`;
}

/** The value that a field or a gauge draws by itself, or undefined if it is neither. Never a password. */
export function fieldValue(element: Element): string | undefined {
  if (element.matches(gauges)) return shownText(element) ? undefined : gaugeValue(element);
  if (!element.matches('input,select,textarea')) return undefined;
  if (isSecret(element)) return '';
  const { alt, type, value } = element as HTMLInputElement;
  // The choices of a dropdown's box are text of the page, and are read there.
  return type === 'image' ? alt : element.matches('input[role=combobox]') ? value : valueIn(element);
}

/** The label of something that draws no words: a picture, an icon, a coloured dot. */
export function pictureLabel(element: Element): string {
  const label =
    element.getAttribute('alt') ||
    element.ariaLabel ||
    element.getAttribute('title') ||
    (element.localName === 'svg' && element.querySelector(':scope > title')?.textContent);
  if (!label || /[\p{L}\p{N}]/u.test(shownText(element))) return '';
  if (element.querySelector('input,select,textarea,progress,meter,iframe,img[alt]:not([alt=""]),[aria-checked]'))
    return '';
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 ? shorten(oneLine(label), 200) : '';
}

function iconsIn(element: Element): string[] {
  const style = getComputedStyle(element);
  const own = childrenOf(element).flatMap((node) =>
    node instanceof Text && isIcon(node.data, style) ? node.data : [],
  );
  return own.length && legibility()(element, style) ? own.map(oneLine) : [];
}

/** For a cell with nothing else to say: what its style sheet writes, or its icon's name. */
export function lastResort(cell: Element): string {
  const all = shownElements(cell, '*');
  for (const element of all) {
    for (const side of ['::before', '::after']) {
      const sign = /^"(.{1,3})"$/u.exec(getComputedStyle(element, side).content)?.[1];
      if (sign && oneLine(sign)) return sign;
    }
  }
  const spelt = all.flatMap(iconsIn);
  if (spelt.length) return `(${spelt.join(', ')})`;
  const icon = all.findLast((element) => element !== cell && iconClass.test(element.getAttribute('class') ?? ''));
  return icon && !icon.textContent.trim() ? `(${nameOf(icon, 'img')})` : '';
}

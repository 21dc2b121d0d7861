// A value as a sheet or a person wrote it, in the spelling that a field's own type calls for. wasm/cells has read it.
import { askWidget } from '../bridge.ts';
import { controlRole, isChecked, isTextBox } from '../model/roles.ts';
import type { Wish } from './plan.ts';

const plainNumber = /^[-+]?[\d.]+(e[-+]?\d+)?$/i;
const dayPattern = /^(?=.*yyyy)(?=.*m)(?=.*d)(yyyy|mm?|dd?)([./-])(mm?|dd?)\2(yyyy|mm?|dd?)$/i;

export const isoDay = ({ means = '' }: Wish): string | undefined => /^\d{4}-\d\d-\d\d/.exec(means)?.[0];

/** Where the page's language has a decimal comma, a text field may take a point for thousands. */
function writesPoint(element: Element): boolean {
  const language = /^[a-z]{2,3}(-[a-z]{2}\b)?/i.exec(element.closest('[lang]')?.getAttribute('lang') ?? '')?.[0];
  return (0.5).toLocaleString(language ?? 'en').includes('.');
}

function takesNumber(element: Element): boolean {
  if (element.matches('input[type=number],input[type=range]')) return true;
  const isNumeric = /^(slider|spinbutton)$/.test(element.role ?? '') || element.matches('input[inputmode=decimal]');
  return isNumeric && (!isTextBox(element) || writesPoint(element));
}

function dayFor(element: Element, day: string, means: string): string | undefined {
  const time = /T(\d\d:\d\d)/.exec(means)?.[1];
  if (element.matches('input[type=date]')) return day;
  if (element.matches('input[type=month]')) return day.slice(0, 7);
  if (element.matches('input[type=datetime-local]')) return time && `${day}T${time}`;
  const hasSegments = element.querySelector('[role=spinbutton][contenteditable]');
  if (hasSegments || (isTextBox(element) && askWidget(element, 'read') !== undefined))
    return time ? `${day} ${time}` : day;
  const [year = '', month = '', date = ''] = day.split('-');
  const parts: Record<string, string | number> = { yyyy: year, mm: month, dd: date, m: +month, d: +date };
  const pattern = dayPattern.exec(element.getAttribute('placeholder')?.trim() ?? '')?.[0];
  return pattern?.toLowerCase().replace(/[a-z]+/g, (part) => String(parts[part]));
}

export function spellingFor(element: Element, wish: Wish): string {
  const { value, means, replace } = wish;
  if (!means || replace) return value;
  const day = isoDay(wish);
  if (day) return dayFor(element, day, means) ?? value;
  if (plainNumber.test(means)) return takesNumber(element) ? means : value;
  if (means.includes(':')) return element.matches('input[type=time]') ? means.replace(/(?<=:\d\d):00$/, '') : value;
  // Beside a radio button, "Yes" may be another one's label.
  return isChecked(element) !== undefined && controlRole(element) !== 'radio' ? means : value;
}

// The two generations of Word's form controls.
import { dropdown } from '../flow/fields.ts';
import { checkbox } from '../flow/symbols.ts';
import { child, children, descendants, numberOf, switchAt, type Tag, textIn, valueAt } from '../flow/xml.ts';

/** What an old form field shows, by its `ffData`. A text field has a saved result, as other fields do. */
export function formFieldText(data: Tag | undefined): string | undefined {
  const [box, list] = [child(data, 'checkBox'), child(data, 'ddList')];
  if (box) return checkbox(switchAt(box, 'checked') ?? switchAt(box, 'default') ?? false);
  const chosen = numberOf(valueAt(list, 'result') ?? valueAt(list, 'default')) ?? 0;
  return list && dropdown(children(list, 'listEntry')[chosen]?.attributes.val);
}

/** What a content control shows in place of `held`, which is its text, if that would mislead. */
function controlText(settings: Tag | undefined, held: string): string | undefined {
  const box = child(settings, 'checkbox');
  // Its signs are the author's choice, and may be any in any font.
  if (box) return [...held.trim()].length > 1 ? undefined : checkbox(switchAt(box, 'checked') ?? false);
  if (switchAt(settings, 'showingPlcHdr')) return held.trim() ? `[Not filled in: ${held.trim()}]` : undefined;
  const list = child(settings, 'dropDownList') ?? child(settings, 'comboBox');
  const last = children(list, 'listItem').find(({ attributes }) => attributes.value === list?.attributes.lastValue);
  return list && dropdown(held || last?.attributes.displayText);
}

/** The content of an `sdt`, which may be runs, paragraphs, cells or rows, rewritten to say its state. */
export function controlContent(control: Tag): Tag {
  const [settings, content = { ...control, content: [] }] = [child(control, 'sdtPr'), child(control, 'sdtContent')];
  const texts = descendants(content, 't', 'sym');
  const isSimple = descendants(content, 'p').length <= 1;
  const text = isSimple ? controlText(settings, texts.map(textIn).join('')) : undefined;
  if (text === undefined) return content;
  for (const [at, each] of texts.entries()) Object.assign(each, { name: 't', content: at ? [] : [text] });
  const run = { name: 'r', attributes: {}, content: [{ name: 't', attributes: {}, content: [text] }] };
  if (!texts.length) (descendants(content, 'p')[0] ?? content).content.push(run);
  return content;
}

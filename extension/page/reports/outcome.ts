// What a page says of a submission. wasm/workflow/outcome.go weighs it with the receipts.
import type { PageOutcome } from '../../generated/wire.gen.ts';
import type { Entry } from '../model/entry.ts';
import { model } from '../model/model.ts';
import { fold, holdsPhrase, shorten } from '../model/text.ts';
import { lineage } from '../model/tree.ts';

const maxListed = 8;
const maxWords = 240;
const bad = /(^|[\s_-])(errors?|errorlist|errornote|invalid|negative|danger|failure|failed)([\s_-]|$)/i;
const good = /(^|[\s_-])(success|positive)([\s_-]|$)/i;
const message =
  /message|msg|alert|flash|toast|noti|note|feedback|explain|help|errorlist|(field|form|item)\S*error|^errors?$/i;
const refusing =
  /\b(sorry|error|invalid|failed|unable|cannot|can[’']t|could ?n[o’']t|must|already|required|refused|rejected|declined|denied|unavailable|out of stock|sold out|too (long|short|many|large)|try again|not (be|been|allowed|valid|found|saved|available|enough|accepted|placed))\b|抱歉|失败|错误|无效|不能|无法|已存在|必填|必须|不足/i;

let before = new Map<Element, Entry[]>();

/** Notes what the page says ahead of a step's input, so that it is not taken for the answer. */
export function noteBefore(entries: Entry[]): void {
  before = Map.groupBy(
    entries.filter(({ concealed }) => !concealed),
    ({ element }) => element,
  );
}

const isNew = ({ element, name }: Entry): boolean => !before.get(element)?.some((old) => old.name === name);

/** The message that an element is part of, if its markup gives it that mood. A box that holds controls is a section. */
function messageAround(element: Element, mood: RegExp): Element | undefined {
  return lineage(element)
    .slice(0, 4)
    .find((outer) => {
      const classes = (outer.getAttribute('class') ?? '').replace(/(?<=[a-z])(?=[A-Z])/g, '-');
      const isMessage = message.test(classes) || outer.matches('[role=alert],[role=status]');
      return mood.test(classes) && isMessage && !outer.querySelector('input,select,textarea,form,table');
    });
}

function isRed(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(element)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return red > 130 && Math.max(green, blue) < red * 0.5;
}

/** A field's error, after the field's label. */
function labelled(entry: Entry, fields: Entry[]): string {
  for (const outer of lineage(entry.element).slice(1, 5)) {
    const [only, ...others] = fields.filter(({ element }) => outer.contains(element));
    if (others.length || outer.matches('form,body')) break;
    if (only?.name) return `${only.name.replace(/\s*[:：]$/, '')}: ${entry.name}`;
  }
  return entry.name;
}

const listed = (texts: string[]): string[] =>
  [...new Set(texts)].slice(0, maxListed).map((text) => shorten(text, maxWords));

export function outcome(text = '', gone = ''): PageOutcome {
  const shown = model(true).entries.filter(({ concealed, name }) => !concealed && name);
  const words = shown.filter(({ kind }) => kind === 'text' || kind === 'heading');
  const fields = shown.filter(({ kind, element }) => kind === 'control' && element.matches('input,select,textarea'));
  const errors = words.filter(({ element }) => messageAround(element, bad));
  const holds = (entries: Entry[], phrase: string): boolean =>
    holdsPhrase(fold(entries.map(({ name }) => name).join(' ')), fold(phrase));
  // The browser's own check stops a form before any request, and its bubble is no part of the page.
  const stopped = fields.flatMap(({ element, name }) =>
    element.matches(':user-invalid')
      ? `${name.replace(/\s*[:：]$/, '')}: ${(element as HTMLInputElement).validationMessage}`
      : [],
  );
  const news = words.filter(isNew);
  return {
    shows: (!text || holds(shown.filter(isNew), text)) && (!gone || !holds(shown, gone)),
    praises: news.some(({ element }) => messageAround(element, good)),
    errors: listed(errors.filter(isNew).map((entry) => labelled(entry, fields))),
    standing: listed([...errors.filter((entry) => !isNew(entry)).map((entry) => labelled(entry, fields)), ...stopped]),
    doubts: listed(
      news
        .filter(({ element, name }) => refusing.test(name) || (name.length > 12 && isRed(element)))
        .map(({ name }) => name),
    ),
  };
}

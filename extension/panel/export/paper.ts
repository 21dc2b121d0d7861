import type { Drawing } from '../rich/draw.ts';
import { formulaOf, listingOf } from '../rich/parts.ts';
import { markFigures } from './wide-tables.ts';
import './paper.css';

/** The diagram that a `pre` element holds, unless it is other code or broken. */
export async function drawingOf(pre: Element): Promise<Drawing | undefined> {
  const { language, source } = listingOf(pre);
  return language === 'mermaid'
    ? (await import('../rich/draw.ts')).draw(source, false).catch(() => undefined)
    : undefined;
}

async function finish(element: Element): Promise<void> {
  const formula = formulaOf(element);
  if (formula) {
    const innerHTML = (await import('../rich/typeset.ts')).typeset(formula);
    const className = formula.display ? 'maths display' : 'maths';
    if (innerHTML) element.replaceWith(Object.assign(document.createElement('span'), { innerHTML, className }));
  } else if (element.localName === 'pre') {
    const drawing = await drawingOf(element);
    if (drawing) return element.replaceWith(Object.assign(new Image(drawing.width), { src: drawing.url }));
    const html = await (await import('../rich/highlight.ts')).highlight(listingOf(element));
    if (html) (element.firstElementChild ?? element).innerHTML = html;
  }
}

/** A message as it goes on paper: light, with no buttons, and with nothing that scrolls or is still loading. */
export async function paper(nodes: DocumentFragment): Promise<HTMLElement> {
  markFigures(nodes);
  await Promise.all([...nodes.querySelectorAll('pre, :not(pre) > code')].map(finish));
  const sheet = Object.assign(document.createElement('div'), { className: 'markdown paper' });
  sheet.append(nodes);
  return sheet;
}

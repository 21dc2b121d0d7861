// Lays a fetched page out, where it can run and load nothing, to take out what a person would not see.
import { drawsChildren, legibility, sightOf } from '../page/model/visibility.ts';
import { inlineSheets, type Origin } from './sheets.ts';

const neverText = 'script,noscript,template,iframe,frame,object,embed,textarea,select,[hidden],dialog:not([open])';
/** A policy does not hold back all of these, such as a refresh or a hint to connect. */
const reachingOut = 'meta,base,link:not([rel~=stylesheet i][href]),link[rel~=alternate i],link[disabled]';
const inert = `<!doctype html><meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

async function openFrame(): Promise<HTMLIFrameElement> {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: inert, width: 1280, height: 800 });
  frame.sandbox.add('allow-same-origin');
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  return frame;
}

function hiddenIn(body: Element): ChildNode[] {
  const legible = legibility();
  const hidden: ChildNode[] = [];
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (sightOf(element, style) !== 'shown' || !drawsChildren(element, style)) return void hidden.push(element);
    if (element.localName === 'img' && style.visibility !== 'visible') hidden.push(element);
    for (const node of element.childNodes) {
      if (node instanceof Element) visit(node);
      else if (node instanceof Text && node.data.trim() && !legible(element, style)) hidden.push(node);
    }
  };
  visit(body);
  return hidden;
}

/** Returns what a reader should know of it, if anything. */
export async function removeHidden(page: Document, origin: Origin): Promise<string> {
  const root = page.documentElement;
  const body = page.body;
  const href = page.querySelector('base[href]')?.getAttribute('href') ?? '';
  const base = URL.canParse(href, origin.url) ? new URL(href, origin.url).href : origin.url;
  for (const element of root.querySelectorAll(`${reachingOut},${neverText}`)) if (element !== body) element.remove();
  for (const link of root.querySelectorAll('link')) link.removeAttribute('rel');
  // A node that is first touched in the frame belongs to the frame's classes, and fails `instanceof` here.
  const touched: Node[] = [];
  for (const walker = page.createTreeWalker(root); walker.nextNode(); ) touched.push(walker.currentNode);

  const frame = await openFrame();
  try {
    const drawn = frame.contentDocument as Document;
    drawn.documentElement.replaceWith(root);
    const missing = await inlineSheets(drawn, base, origin);
    // Many pages hide all until their script has run, and fade in.
    for (const whole of [root, body])
      whole.style.cssText += ';display:block!important;opacity:1!important;visibility:visible!important';
    for (const animation of drawn.getAnimations())
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    const hidden = hiddenIn(body);
    for (const undrawn of body.querySelectorAll('style,svg,link')) undrawn.remove();
    const length = hidden.reduce(
      (sum, node) => sum + (node.isConnected ? (node.textContent?.trim().length ?? 0) : 0),
      0,
    );
    for (const node of hidden) if (node !== body) node.remove();
    if (hidden.includes(body)) body.replaceChildren();
    return [
      length && `[Left out: ${length} characters that the page's styles hide. Its scripts may show them in a tab.]`,
      missing && `[Style sheets that did not load: ${missing}. Text that they hide is included.]`,
    ]
      .filter(Boolean)
      .join('\n');
  } finally {
    page.append(root);
    frame.remove();
    touched.length = 0;
  }
}

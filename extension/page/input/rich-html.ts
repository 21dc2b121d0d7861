// HTML for a rich text editor goes in as a paste, which the editor turns into its own document.
import DOMPurify from 'dompurify';
import { elementOf } from '../handles.ts';
import { focusedElement } from '../model/tree.ts';
import { Refusal } from '../protocol.ts';
import { offerPaste } from './paste.ts';

const tags =
  'p div br hr h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code a b strong i em u s del sub sup mark span img table thead tbody tfoot tr th td caption figure figcaption';

/** Nothing in it runs, and it loads no picture that the document does not have: an address can carry text to any site. */
function cleaned(id: number, html: string): HTMLElement {
  const options = {
    ALLOWED_TAGS: tags.split(' '),
    ALLOWED_ATTR: ['href', 'src', 'alt', 'title', 'colspan', 'rowspan', 'start', 'style'],
    ALLOW_DATA_ATTR: false,
  };
  const parsed = DOMPurify.sanitize(html, { ...options, RETURN_DOM: true }) as HTMLElement;
  // page_content gives an editor with its own element around it.
  const [only, ...others] = parsed.children;
  const isWrapper =
    only?.matches('div:not([style])') && !others.length && only.textContent.trim() === parsed.textContent.trim();
  const body = isWrapper ? (only as HTMLElement) : parsed;
  const present = new Set(
    [...elementOf(id).querySelectorAll('img')].flatMap((image) => [image.src, image.getAttribute('src')]),
  );
  const isNew = (element: Element): boolean => !present.has(element.getAttribute('src'));
  if (
    [...body.querySelectorAll('[src]')].some(isNew) ||
    [...body.querySelectorAll('[style]')].some((each) => /\\|url|image|src/i.test(each.getAttribute('style') ?? ''))
  ) {
    throw new Refusal("The HTML would load a new picture. Leave it out, and add it with the editor's own button.");
  }
  return body;
}

/** The text that the editor should then hold. */
export function textOfHtml(id: number, html: string): string {
  return cleaned(id, html).textContent;
}

/** Replaces the selection. */
export function pasteHtml(id: number, html: string): void {
  const { innerHTML, textContent } = cleaned(id, html);
  const editor = focusedElement();
  if (editor && !offerPaste(editor, { 'text/html': innerHTML, 'text/plain': textContent })) {
    document.execCommand('insertHTML', false, innerHTML);
  }
}

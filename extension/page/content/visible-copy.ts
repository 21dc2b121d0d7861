import { isSecret } from '../model/roles.ts';
import { childrenOf } from '../model/tree.ts';
import { drawsChildren, legibility, sightOf } from '../model/visibility.ts';

const keptAttributes = /^(id|class|role|name|type|alt|title|lang|placeholder|aria-label|datetime|start|(col|row)span)$/;

/**
 * Copies what a person can see of an element into a document that loads and runs nothing, with
 * shadow roots flattened and addresses absolute. Hidden text, passwords and our own UI stay behind.
 */
export function visibleCopy(root: Element): Document {
  const copy = document.implementation.createHTMLDocument(document.title);
  const legible = legibility();

  const append = (element: Element, parent: Element): void => {
    const style = getComputedStyle(element);
    if (sightOf(element, style) !== 'shown') return;
    const isPlain =
      /^[a-z][a-z0-9]*$/.test(element.localName) && !/^(html|body|slot|svg|iframe)$/.test(element.localName);
    const isInline = /^(inline|contents)/.test(style.display);
    const needsBlock = !isInline && element.localName === 'span';
    const twin = copy.createElement(isPlain && !needsBlock ? element.localName : isInline ? 'span' : 'div');
    if (style.visibility === 'visible') copyAttributes(element, twin);
    parent.append(twin);
    if (element instanceof HTMLTextAreaElement && legible(element, style)) twin.append(element.value);
    if (!drawsChildren(element, style)) return;
    for (const node of childrenOf(element)) {
      if (node instanceof Element) append(node, twin);
      else if (node instanceof Text && (!node.data.trim() || legible(element, style, node.data))) {
        twin.append(node.data.replace(/[\u{e0000}-\u{e007f}]/gu, ''));
      }
    }
    // Boxes that sit side by side often have no space between them in the markup.
    if (style.display !== 'inline' && style.display !== 'contents' && !parent.closest('pre,table')) parent.append(' ');
  };

  append(root, copy.body);
  return copy;
}

function copyAttributes(element: Element, twin: Element): void {
  for (const { name, value } of element.attributes) if (keptAttributes.test(name)) twin.setAttribute(name, value);
  if (element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href))
    twin.setAttribute('href', element.href);
  if (element instanceof HTMLImageElement && /^https?:/.test(element.src)) twin.setAttribute('src', element.src);
  if (element instanceof HTMLInputElement && !isSecret(element) && element.value)
    twin.setAttribute('value', element.value);
}

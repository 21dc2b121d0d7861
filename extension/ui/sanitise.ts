import DOMPurify from 'dompurify';

const tags =
  'p br hr h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code em strong del s sup sub cite a table thead tbody tr th td input';
const plainAttributes = ['align', 'colspan', 'rowspan', 'start', 'checked', 'class', 'title'];

/** Turns the HTML of an answer or a document into nodes that can load nothing, submit nothing and borrow none of the page's styles. */
export function sanitise(html: string): DocumentFragment {
  const nodes = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: tags.split(' '),
    ALLOWED_ATTR: ['href', ...plainAttributes],
    ADD_URI_SAFE_ATTR: plainAttributes,
    ALLOWED_URI_REGEXP: /^(https?|mailto):/i,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!nodes) return new DocumentFragment();
  for (const box of nodes.querySelectorAll('input')) box.replaceWith(box.checked ? '☑' : '☐');
  for (const element of nodes.querySelectorAll('[class]')) {
    if (!/^language-\S+$/.test(element.className)) element.removeAttribute('class');
  }
  for (const link of nodes.querySelectorAll('a')) {
    // A link's words can hide where it leads, and the side panel has no status bar.
    if (link.getAttribute('href')) Object.assign(link, { target: '_blank', rel: 'noreferrer', title: link.href });
    else link.replaceWith(...link.childNodes);
  }
  // These scroll sideways, which a keyboard can do only once they have focus.
  for (const wide of nodes.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  return nodes;
}

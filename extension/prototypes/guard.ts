// The sandbox's policy stops every request, but no policy covers WebRTC or <link rel="preconnect">. So WebRTC is
// removed, and a prototype is kept from making a link element, or a frame, whose new window would have WebRTC again.

interface TrustedTypes {
  createPolicy(name: string, rules: Record<string, (value: string, type: string, sink: string) => string | null>): void;
}

/** Runs in the frame before the prototype, from its source text. The prototype may replace any built-in afterwards. */
function guard(): void {
  const { apply } = Reflect;
  const finder = (pattern: RegExp): ((text: string) => unknown) => RegExp.prototype.exec.bind(pattern);
  const barredMarkup = finder(/<(?:[^\s<>:]*:)?(?:iframe|link|!entity)[\s/>]/i);
  const barredName = finder(/(?:^|:)(?:iframe|link)$/i);
  const barredSink = finder(/srcdoc|Document write|Location/);

  for (const name of Object.getOwnPropertyNames(window)) {
    if (/^(?:webkit)?RTC|^XSLTProcessor$|^HTML(?:Link|IFrame)Element$/.test(name)) Reflect.deleteProperty(window, name);
  }
  (window as unknown as { trustedTypes: TrustedTypes }).trustedTypes.createPolicy('default', {
    createHTML: (html, _, sink) => (barredSink(sink) || barredMarkup(html) ? null : html),
    createScript: (script, _, sink) => (barredSink(sink) ? null : script),
  });

  // These parse markup without asking the policy.
  for (const owner of [Element.prototype, ShadowRoot.prototype]) Reflect.deleteProperty(owner, 'setHTML');
  Reflect.deleteProperty(Document, 'parseHTML');

  const makers: Array<[owner: object, method: string, nameAt: number]> = [
    [Document.prototype, 'createElement', 0],
    [Document.prototype, 'createElementNS', 1],
    [DOMImplementation.prototype, 'createDocument', 1],
  ];
  for (const [owner, method, nameAt] of makers) {
    const make = Reflect.get(owner, method);
    Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
      const name = `${args[nameAt] ?? ''}`;
      if (args.length > nameAt) args[nameAt] = barredName(name) ? 'template' : name;
      return apply(make, this, args);
    });
  }

  // Chrome connects to a link's server as soon as the pointer is on it, so links lose their addresses.
  const unlink = (root: ParentNode): void => {
    const watch = new MutationObserver(() => {
      for (const link of root.querySelectorAll<HTMLAnchorElement>('a[href], area[href]')) {
        if (/^https?:/.test(link.protocol)) link.href = 'about:blank';
      }
    });
    watch.observe(root as Node, { subtree: true, childList: true, attributeFilter: ['href'] });
  };
  unlink(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    unlink(root);
    return root;
  };

  // A link or form would be refused anyway, and leave an error page in the prototype's place.
  addEventListener('submit', (event) => event.preventDefault());
  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && !link.getAttribute('href')?.startsWith('#')) event.preventDefault();
  });

  // A sandboxed page throws on touching storage, which would end most prototypes' scripts.
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map<string, string>();
    const value = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, item: unknown) => void items.set(key, String(item)),
      removeItem: (key: string) => void items.delete(key),
      clear: () => items.clear(),
    };
    Object.defineProperty(window, name, { value });
  }
}

/** The prototype as a page for the sandbox. */
export function guarded(html: string): string {
  return [
    '<!doctype html><base href="about:srcdoc"><meta http-equiv="x-dns-prefetch-control" content="off">',
    `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types default">`,
    `<script>'use strict'; (${guard})()</script>`,
    html.replace(/<(?:iframe|link)(?=[\s/>])/gi, '<meta'),
  ].join('');
}

/** What a `code` or `pre` element of the core's HTML stands for. */
export interface Listing {
  language: string;
  source: string;
}

export interface Formula {
  tex: string;
  display: boolean;
}

export function listingOf(element: Element): Listing {
  const code = element.querySelector('code') ?? element;
  return {
    language: code.className.replace('language-', '').toLowerCase(),
    source: code.textContent.replace(/\n$/, ''),
  };
}

export function formulaOf(element: Element): Formula | undefined {
  if (!element.matches('pre, code')) return undefined;
  const { language, source } = listingOf(element);
  if (language !== 'math' && language !== 'math-display') return undefined;
  return { tex: source, display: language === 'math-display' || element.localName === 'pre' };
}

export function formulaSource({ tex, display }: Formula): string {
  return display ? `$$${tex}$$` : `$${tex}$`;
}

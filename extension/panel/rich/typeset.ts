import katex from 'katex';
import type { Formula } from './parts.ts';
import 'katex/dist/katex.min.css';

const maxLength = 10_000;

/** The formula as HTML, or nothing if it is too long or not valid. Links and images in it are not trusted. */
export function typeset({ tex, display }: Formula): string | undefined {
  if (tex.length > maxLength) return undefined;
  try {
    return katex.renderToString(tex, { displayMode: display, trust: false, strict: false, maxSize: 20 });
  } catch {
    return undefined;
  }
}

import { children, type Tag, textIn } from '../flow/xml.ts';

/** MathML as LaTeX. */
export function mathmlLatex(tag: Tag): string {
  const source = children(tag, 'annotation').find(
    ({ attributes }) => /tex/i.test(attributes.encoding ?? '') && !/text/i.test(attributes.encoding ?? ''),
  );
  if (source) return textIn(source).trim();
  if (/^(annotation|mphantom)/.test(tag.name)) return '';
  const parts = children(tag).map(mathmlLatex);
  const [first = '', second = '', third = ''] = parts;
  const base = [...first].length > 1 && !/^[\d.]+$/.test(first) ? `{${first}}` : first;
  switch (tag.name) {
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
    case 'mover':
      return `${base}^{${second}}`;
    case 'msub':
    case 'munder':
      return `${base}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_{${second}}^{${third}}`;
    case 'mfenced':
      return `${tag.attributes.open ?? '('}${parts.join(tag.attributes.separators?.charAt(0) ?? ',')}${tag.attributes.close ?? ')'}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    case 'mtext':
      return `\\text{${textIn(tag)}}`;
    case 'mmultiscripts':
      return parts.map((part) => `{${part}}`).join('');
    default:
      return parts.length
        ? parts.join('')
        : textIn(tag)
            .trim()
            .replace(/[{}%#$_]/g, '\\$&');
  }
}

// Office's equations as LaTeX.
import { child, children, switchAt, type Tag, textIn, valueAt } from '../flow/xml.ts';

const commandsBySign = (list: string): Map<string, string> =>
  new Map(list.split(' ').map((entry) => [entry.charAt(0), `\\${entry.slice(1)}`]));

const operators = commandsBySign('∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge');
const accents = commandsBySign(
  '\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot \u0308ddot \u030ccheck \u20d7vec ⏞overbrace ⏟underbrace',
);
const functions = /^((arc)?(sin|cos|tan)h?|cot|sec|csc|log|ln|lg|exp|lim|min|max|det|gcd)\b/;

/** PowerPoint writes variables in Unicode's italic letters. Other such alphabets carry meaning, and stay. */
const escaped = (text: string): string =>
  text
    .replace(/[\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}ℎ]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[{}%#$_]/g, '\\$&');

const grouped = (latex: string): string => (/^(.|[\d.]+|\\left.*\\right\S+)$/u.test(latex) ? latex : `{${latex}}`);

function latexOf(tag: Tag | undefined): string {
  if (!tag) return '';
  const part = (name: string): string => latexOf(child(tag, name));
  const parts = (name: string): string[] => children(tag, name).map(latexOf);
  const settings = child(tag, `${tag.name}Pr`);
  const scripts = (): string =>
    [['_', 'sub'] as const, ['^', 'sup'] as const]
      .map(([mark, name]) => [mark, switchAt(settings, `${name}Hide`) ? '' : part(name)])
      .map(([mark, latex]) => latex && `${mark}{${latex}}`)
      .join('');
  switch (tag.name) {
    case 't':
      return escaped(textIn(tag));
    case 'r': {
      const has = (name: string): boolean => children(tag, 'rPr').some((each) => switchAt(each, name));
      const text = has('vanish') ? '' : parts('t').join('');
      return has('nor') && /\p{L}{2}/u.test(text) && !functions.test(text) ? `\\text{${text}}` : text;
    }
    case 'f':
      return valueAt(settings, 'type') === 'noBar'
        ? `{${part('num')} \\atop ${part('den')}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return grouped(part('e')) + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'rad': {
      const degree = switchAt(settings, 'degHide') ? '' : part('deg');
      return `\\sqrt${degree && `[${degree}]`}{${part('e')}}`;
    }
    case 'nary': {
      const sign = valueAt(settings, 'chr') ?? '∫';
      return `${operators.get(sign) ?? sign}${scripts()} ${part('e')}`;
    }
    case 'd': {
      const sign = (name: string, usual: string): string => escaped(valueAt(settings, name) ?? usual) || '.';
      return `\\left${sign('begChr', '(')}${parts('e').join(sign('sepChr', '|'))}\\right${sign('endChr', ')')}`;
    }
    case 'func':
      return `${part('fName')
        .replace(/^\{(\w+)\}/, '$1')
        .replace(functions, '\\$&')} ${part('e')}`;
    case 'limLow':
      return `${grouped(part('e'))}_{${part('lim')}}`;
    case 'limUpp':
      return `${grouped(part('e'))}^{${part('lim')}}`;
    case 'acc':
    case 'groupChr': {
      const sign = valueAt(settings, 'chr') ?? (tag.name === 'acc' ? '\u0302' : '⏟');
      return `${accents.get(sign) ?? `\\overset{${sign}}`}{${part('e')}}`;
    }
    case 'bar':
      return `\\${valueAt(settings, 'pos') === 'top' ? 'over' : 'under'}line{${part('e')}}`;
    case 'm':
      return `\\begin{matrix}${parts('mr').join(' \\\\ ')}\\end{matrix}`;
    case 'mr':
      return parts('e').join(' & ');
    case 'eqArr':
      return `\\begin{aligned}${parts('e').join(' \\\\ ')}\\end{aligned}`;
    case 'phant':
      return switchAt(settings, 'show') === false ? '' : part('e');
    case 'del':
    case 'moveFrom':
      return '';
    default:
      return children(tag).map(latexOf).join('');
  }
}

/** Takes an `oMath`, or an `oMathPara`, which holds those that have lines of their own. */
export function equationText(tag: Tag): string {
  const [equations, mark] = tag.name === 'oMathPara' ? [children(tag, 'oMath'), '$$'] : [[tag], '$'];
  return equations
    .map((each) => latexOf(each).trim())
    .filter(Boolean)
    .map((latex) => mark + latex + mark)
    .join('\n');
}

// A style that loads a URL can carry what the model has read to any site.
import { Refusal } from '../protocol.ts';

const loads = /(?:url|src|image|image-set)\(|@(?:import|font-face|namespace|property|function)/i;

function unescaped(css: string): string {
  return css.replace(/\\(?:([\da-f]{1,6})(?:\r\n|\s)?|(.))/gi, (_, hex: string | undefined, plain: string) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : plain,
  );
}

/** The page's own `image-set(var(--x))` would load a string in a variable. */
function setsStringVariable(rule: CSSRule): boolean {
  const { style, cssRules = [] } = rule as Partial<CSSStyleRule>;
  const isString = (name: string): boolean => name.startsWith('--') && /["']/.test(style?.getPropertyValue(name) ?? '');
  return [...(style ?? [])].some(isString) || [...cssRules].some(setsStringVariable);
}

/** The rules that Chrome understands in `css`, provided that none of them can load anything. */
export function checkedCss(css: string): string[] {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const rules = [...sheet.cssRules];
  if (loads.test(unescaped(css)) || rules.some(setsStringVariable)) {
    throw new Refusal(
      'The CSS could load a URL, so it was not added. Leave out url(), image-set(), @import, @font-face, @property and strings in variables.',
    );
  }
  if (!rules.length) throw new Refusal('That holds no valid CSS rule. Write it as: selector { property: value }');
  return rules.map(({ cssText }) => cssText);
}

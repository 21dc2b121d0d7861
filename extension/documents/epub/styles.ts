// Converters leave superscripts, strike-outs and list formats to a book's CSS. A thread has no engine for that, so only
// selectors of one tag or class are followed, which is what converters write.
import type { Tag } from '../flow/xml.ts';

export type Declarations = Record<string, string | undefined>;

function declarationsOf(source: string): Declarations {
  const pairs = source
    .toLowerCase()
    .replaceAll('!important', '')
    .split(';')
    .map((each) => each.split(':'));
  return Object.fromEntries(pairs.map(([name = '', value = '']) => [name.trim(), value.trim()]));
}

export class StyleSheet {
  private readonly rules = new Map<string, Declarations>();

  constructor(source: string) {
    let [depth, selectors, pending] = [0, '', ''];
    for (const piece of source.replace(/\/\*.*?(\*\/|$)/gs, '').split(/([{}])/)) {
      if (piece === '{' && depth++ === 0) selectors = pending.slice(pending.lastIndexOf(';') + 1);
      // What is within @media holds only on some devices.
      if (piece === '}' && depth > 0 && --depth === 0) this.add(selectors, pending);
      pending = piece === '{' || piece === '}' ? '' : piece;
    }
  }

  private add(selectors: string, body: string): void {
    for (const selector of selectors.split(',').map((each) => each.trim())) {
      this.rules.set(selector, { ...this.rules.get(selector), ...declarationsOf(body) });
    }
  }

  of({ name, attributes }: Tag): Declarations {
    const classes = attributes.class?.split(/\s+/) ?? [];
    const selectors = [name, ...classes.map((each) => `.${each}`), ...classes.map((each) => `${name}.${each}`)];
    return Object.assign({}, ...selectors.map((each) => this.rules.get(each)), declarationsOf(attributes.style ?? ''));
  }
}

// Masks known secrets in what is stored, by the rules of wasm/hiding: a backup does not pass through the core.

const mask = '••••••••';
const distinctLength = 8;
const entities: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Fields that tie records together, or hold our own words, which a short password may happen to match. */
const structural =
  /^(id|.*Id|call|chat|openChat|thread|parent|about|step|tool|day|sent|at|session|pickedUpBy|kind|status|outcome|role|cause|shelf|answer|type|stamp)$/;

/** Whether a secret is unlikely to turn up by chance, or as a word. */
export const isDistinct = (secret: string): boolean => secret.length >= distinctLength && /\P{L}/u.test(secret);

/** A character as it is, and as addresses, JSON, Markdown and HTML escape it. */
function spellings(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.codePointAt(0) as number;
  const hex = (number: number, width: number): string => number.toString(16).padStart(width, '0');
  const all = [
    Array.from(new TextEncoder().encode(character), (byte) => `%(?:25)*${hex(byte, 2)}`).join(''),
    Array.from(character.split(''), (unit) => `\\\\+u${hex(unit.charCodeAt(0), 4)}`).join(''),
    `&#0*${code};|&#x0*${hex(code, 1)};`,
    ...(entities[character] ? [`&${entities[character]};`] : []),
    ...(character === ' ' ? ['\\+'] : []),
    `\\\\*\\u{${hex(code, 1)}}`,
  ];
  return `(?:${all.join('|')})`;
}

export class Hider {
  /** Finds a secret in raw JSON too, where an escape may stand before it. */
  private readonly clue?: RegExp;
  private readonly pattern?: RegExp;

  constructor(secrets: string[]) {
    // One secret may hold another.
    const sorted = [...new Set(secrets.map((each) => each.trim()))].filter(Boolean).sort((a, b) => b.length - a.length);
    if (sorted.length === 0) return;
    const spelt = sorted.map((secret) => [...secret].map(spellings).join(''));
    const asWord = (source: string): string => `(?<=^|[^a-z\\d]|%[\\da-f]{2}|\\\\[nrt])${source}(?![a-z\\d])`;
    const bounded = spelt.map((source, at) =>
      (sorted[at] as string).length < distinctLength ? asWord(source) : source,
    );
    this.clue = new RegExp(spelt.join('|'), 'iu');
    this.pattern = new RegExp(bounded.join('|'), 'giu');
  }

  mayBeIn(text: string): boolean {
    return this.clue?.test(text) ?? false;
  }

  /** Returns the same text if there is nothing to mask. */
  inJson(json: string): string {
    const { pattern } = this;
    if (!pattern || !this.mayBeIn(json)) return json;
    const hidden = JSON.parse(json, (key, value: unknown) => {
      // A provider refuses its own form of a reply once that has changed.
      if (key === 'native' && JSON.stringify(value).includes(mask)) return undefined;
      if (typeof value !== 'string' || structural.test(key)) return value;
      const text = value.replace(pattern, mask);
      // A password that was a number would leave a call's arguments unreadable.
      return key === 'args' ? text.replaceAll(new RegExp(`(": ?)${mask}`, 'g'), `$1"${mask}"`) : text;
    });
    return JSON.stringify(hidden);
  }

  inValue<T>(value: T): T {
    return value === undefined ? value : JSON.parse(this.inJson(JSON.stringify(value)));
  }
}

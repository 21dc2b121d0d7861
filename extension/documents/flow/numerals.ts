// The ways of writing a list's numbers, under the names that Word gives them.

type Writer = (count: number) => string | undefined;

const latin = 'abcdefghijklmnopqrstuvwxyz';
const russian = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const romanParts = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const smallWords =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const tensWords = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const oddOrdinals: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

function roman(count: number): string {
  const [part, value] = romanParts.find(([, value]) => value <= count) ?? [];
  return value ? part + roman(count - value) : '';
}

function inWords(count: number): string | undefined {
  if (count < 20 || count > 99) return smallWords[count];
  return `${tensWords[Math.floor(count / 10) - 2]}${count % 10 ? `-${smallWords[count % 10]}` : ''}`;
}

const ordinalOf = (word: string): string => oddOrdinals[word] ?? `${word.replace(/y$/, 'ie')}th`;
const capital = (text?: string): string | undefined => text?.replace(/^./, (first) => first.toUpperCase());

/** After z come aa and bb. */
const doubling =
  (letters: string): Writer =>
  (count) =>
    letters[(count - 1) % letters.length]?.repeat(Math.ceil(count / letters.length));
const oneOf =
  (signs: string): Writer =>
  (count) =>
    signs[count - 1];
const twentyFrom =
  (first: string): Writer =>
  (count) =>
    count > 0 && count <= 20 ? String.fromCharCode(first.charCodeAt(0) + count - 1) : undefined;
const byDigit =
  (digits: string): Writer =>
  (count) =>
    String(count).replace(/\d/g, (digit) => digits.charAt(Number(digit)));

/** As in 一百零五. `digits` start at zero, and `units` at ten. */
function withUnits(count: number, digits: string, units: string): string {
  const parts = [...String(count)].map((digit, at, all) =>
    digit === '0' ? '0' : digits.charAt(Number(digit)) + units.charAt(all.length - at - 2),
  );
  return parts.join('').replace(/0+$/, '').replace(/0+/g, digits.charAt(0)) || digits.charAt(0);
}

const chinese: Writer = (count) => withUnits(count, '零一二三四五六七八九', '十百千').replace(/^一十/, '十');
const chineseDigits = byDigit('〇一二三四五六七八九');
const chineseShort: Writer = (count) => (count < 100 ? chinese(count) : chineseDigits(count));

const greekPlaces = ['α β γ δ ε στ ζ η θ', 'ι κ λ μ ν ξ ο π ϟ', 'ρ σ τ υ φ χ ψ ω ϡ'].map((signs) => signs.split(' '));
/** Greek lists count in numerals, not through the alphabet: 6 is στ, and 11 is ια. */
const greek: Writer = (count) =>
  count > 0 && count < 1000
    ? greekPlaces
        .map((signs, place) => signs[(Math.floor(count / 10 ** place) % 10) - 1] ?? '')
        .reverse()
        .join('')
    : undefined;

const writers = new Map<string, Writer>(
  Object.entries({
    none: () => '',
    bullet: () => '',
    decimal: String,
    decimalHalfWidth: String,
    decimalZero: (count) => String(count).padStart(2, '0'),
    '001': (count) => String(count).padStart(3, '0'),
    '0001': (count) => String(count).padStart(4, '0'),
    lowerRoman: (count) => roman(count) || undefined,
    upperRoman: (count) => roman(count).toUpperCase() || undefined,
    lowerLetter: doubling(latin),
    upperLetter: doubling(latin.toUpperCase()),
    russianLower: doubling(russian),
    russianUpper: doubling(russian.toUpperCase()),
    α: greek,
    Α: (count) => greek(count)?.toUpperCase(),
    greekAlphabet: oneOf('αβγδεζηθικλμνξοπρστυφχψω'),
    hebrew2: oneOf('אבגדהוזחטיכלמנסעפצקרשת'),
    thaiNumbers: byDigit('๐๑๒๓๔๕๖๗๘๙'),
    hindiNumbers: byDigit('०१२३४५६७८९'),
    chicago: doubling('*†‡§'),
    ordinal: (count) => count + ((Math.floor(count / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][count % 10]) || 'th'),
    cardinalText: (count) => capital(inWords(count)),
    ordinalText: (count) => capital(inWords(count)?.replace(/\w+$/, ordinalOf)),
    numberInDash: (count) => `- ${count} -`,
    decimalFullWidth: byDigit('０１２３４５６７８９'),
    decimalEnclosedCircle: twentyFrom('①'),
    decimalEnclosedCircleChinese: twentyFrom('①'),
    decimalEnclosedParen: twentyFrom('⑴'),
    decimalEnclosedFullstop: twentyFrom('⒈'),
    chineseCounting: chineseShort,
    taiwaneseCounting: chineseShort,
    chineseCountingThousand: chinese,
    taiwaneseCountingThousand: chinese,
    japaneseCounting: (count) => chinese(count)?.replace(/零|一(?=[十百千])/g, ''),
    ideographDigital: chineseDigits,
    chineseLegalSimplified: (count) => withUnits(count, '零壹贰叁肆伍陆柒捌玖', '拾佰仟'),
    ideographLegalTraditional: (count) => withUnits(count, '零壹貳參肆伍陸柒捌玖', '拾佰仟'),
    ideographTraditional: oneOf('甲乙丙丁戊己庚辛壬癸'),
    ideographZodiac: oneOf('子丑寅卯辰巳午未申酉戌亥'),
    ideographEnclosedCircle: oneOf('㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩'),
    aiueoFullWidth: oneOf(
      'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン',
    ),
    irohaFullWidth: oneOf(
      'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス',
    ),
    ganada: oneOf('가나다라마바사아자차카타파하'),
    chosung: oneOf('ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ'),
  } satisfies Record<string, Writer>),
);

/** Follows a count that the file shows in some other way. gateway/documents/numerals.go has the same words. */
export const unreadNumber = '[shown otherwise; not read]';

/** A count that its format has no sign for gets ordinary digits. So does a format that is not known here, with a mark. */
export function numeral(count: number, format = 'decimal'): string {
  if (!writers.has(format)) return `${count}${unreadNumber}`;
  return (count >= 0 && count < 10_000 ? writers.get(format)?.(count) : undefined) ?? String(count);
}

// What a pager's controls and counts say, in the major languages.
import { fold } from '../model/text.ts';

export type Turn = 'next' | 'previous' | 'first' | 'last' | 'more';

const page =
  /\b(go to|goto|the|page|pages|seite|pagina|strona|sayfa|sida|side|sivu|halaman|trang|results?|entries|posts)\b|página|страница|сторінка|stránka|ページ|페이지|الصفحة|पृष्ठ|[页頁]/g;

const phrases: Array<[Turn, RegExp]> = [
  [
    'next',
    /^(next( \d+)?|older|weiter|nächste|vor|suivante?|siguiente|próxim[ao]|seguinte|successiv[ao]|avanti|volgende|następna|dalej|další|nästa|næste|neste|seuraava|sonraki|далее|дальше|впер[её]д|следующая|наступна|далі|下一?|后一?|次[への]?|다음|التالي|التالية|अगला|berikutnya|selanjutnya|tiếp( theo)?|sau|ถัดไป)$/,
  ],
  [
    'previous',
    /^(prev(ious)?( \d+)?|newer|zurück|vorherige|précédente?|anterior|precedente|indietro|vorige|poprzednia|předchozí|föregående|forrige|edellinen|önceki|назад|предыдущая|попередня|上一?|前[一への]?|이전|السابق|السابقة|पिछला|sebelumnya|trước|ก่อนหน้า)$/,
  ],
  [
    'first',
    /^(first|erste|première|premier|primer[ao]|primeira|prima|eerste|pierwsza|ilk|первая|首|第一|最初[への]?|처음|الأولى)$/,
  ],
  [
    'last',
    /^(last|letzte|dernière|dernier|últim[ao]|ultima|laatste|ostatnia|son|последняя|[末尾]|最后一?|最後[への]?|마지막|الأخيرة)$/,
  ],
  [
    'more',
    /^((load|show|view|see) (\d+ )?(more|older)(?! (detail|info|option|filter|about|action))( \p{L}+){0,2}|more (results|items|posts|comments)|(mehr|weitere)( \p{L}+)? (laden|anzeigen)|(charger|afficher|voir) plus( de \p{L}+)?|(cargar|mostrar|ver) más( \p{L}+)?|(carregar|mostrar|ver) mais|(carica|mostra) (altr[oi]|di più)|meer (laden|tonen)|(laad|toon) meer|(pokaż|załaduj) więcej|daha fazla (göster|yükle)|(показать|загрузить) (ещ[её]|больше)|(点击)?(加载|查看|显示|載入|顯示)更多|もっと(見る|読み込む)|さらに(表示|読み込む)|더 ?보기|(تحميل|عرض) المزيد|muat lebih banyak|xem thêm)$/u,
  ],
];

/** The turn that a control's words name, and whether they speak of a page. */
export function turnNamed(label: string): { turn: Turn; saysPage: boolean } | undefined {
  const words = fold(label.replace(/\(.*\)|[^\p{L}\p{M}\d]+/gu, ' '));
  // It jumps over some.
  if (/\d pages/.test(words)) return undefined;
  const bare = fold(words.replace(page, ' '));
  const [turn] = phrases.find(([turn, phrase]) => phrase.test(turn === 'more' ? words : bare)) ?? [];
  return turn && { turn, saysPage: bare !== words };
}

const signs: Array<[Turn, RegExp]> = [
  ['last', /^(»|>>|››|>\||⏭)$|last(?![a-z])|double.?(arrow.?)?right|(angles|chevrons|d-arrow).?right|right.?double/i],
  ['first', /^(«|<<|‹‹|\|<|⏮)$|first|double.?(arrow.?)?left|(angles|chevrons|d-arrow).?left|left.?double/i],
  ['next', /^[›>→❯▶▸⟩]$|next|(chevron|arrow|angle|caret|icon).?(right|forward)/i],
  ['previous', /^[‹<←❮◀◂⟨]$|prev(?!iew)|(chevron|arrow|angle|caret|icon).?(left|back)/i],
];

/** The turn that an arrow, or the name of an icon or a class, stands for. */
export const turnShown = (sign: string): Turn | undefined => signs.find(([, shape]) => shape.test(sign))?.[0];

export interface Counts {
  /** How many rows the whole list is said to have. */
  total?: number;
  /** The number of the first row that is shown. */
  from?: number;
  page?: number;
  pages?: number;
}

const figure = String.raw`(\d{1,3}(?:[,. ]\d{3})+|\d+)(?![\d+]|[,.]\d)`;
const outOf = String.raw`\s*(?:\p{L}+ )?(?:out of|of|von|sur|de|di|van|z|av|af|из|з|/)\s*`;
const pattern = (source: string): RegExp => new RegExp(source, 'iu');
const range = pattern(String.raw`${figure}\s*(?:[-–—~]|to|bis|à|al?|tot|до|по)\s*${figure}${outOf}${figure}`);
const pageOf = pattern(String.raw`(?:page|seite|p[aá]gina|strona|страница|第)\s*(\d+)\s*页?${outOf}共?\s*${figure}`);
const totals = [
  String.raw`(?:showing|viewed|loaded) \d+${outOf}${figure}`,
  String.raw`(?:共|全|총)计?\s*${figure}\s*[条條项个件筆건개]`,
].map(pattern);
/** Only a pager can be trusted to mean its rows by these. */
const pagersTotals = [
  String.raw`^(?:total|gesamt|totale?|totaal|всего):? ${figure}(?! pages)(?: \p{L}+)?$`,
  String.raw`^${figure} (?!pages?|seiten|p[aá]gin|per |selected|页)\p{L}+(?: (?!page|selected)\p{L}+)?$`,
].map(pattern);

const numberIn = (text?: string): number | undefined => (text ? Number(text.replace(/\D/g, '')) : undefined);

/** What the lines around a list, and the phrases in its pager, say of its size. */
export function countsIn(lines: string[], pagersOwn: string[]): Counts {
  const first = (texts: string[], ...patterns: RegExp[]): string[] =>
    texts.flatMap((text) => patterns.map((each) => each.exec(text))).find(Boolean) ?? [];
  const [, from, , ofRange] = first(lines, range);
  const [, page, pages] = first(lines, pageOf);
  const total = ofRange ?? first(lines, ...totals)[1] ?? first(pagersOwn, ...pagersTotals)[1];
  return { total: numberIn(total), from: numberIn(from), page: numberIn(page), pages: numberIn(pages) };
}

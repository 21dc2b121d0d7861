// Follows a page's drawing instructions, as PDF.js lists them. Its own list of texts has no lines or pictures, and
// no place for each letter, and asking for both lists would parse the page twice.
import { OPS, type PDFPageProxy, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { characterOf } from './characters.ts';
import { addPath, type Drawing, type Matrix } from './paths.ts';
import { type Box, boxAround, type Glyph, holds, type Turn, turnedX, turnedY } from './shapes.ts';

export interface Ink extends Drawing {
  paper: Box;
  /** By direction, each in its own turned frame. */
  writing: [Glyph[], Glyph[], Glyph[], Glyph[]];
  /** What is written at an angle, such as a watermark. */
  slanted: string;
  pictures: Box[];
  /** How many glyphs are invisible, as those are that text recognition lays over a scan. */
  recognised: number;
}

interface Font {
  name?: string;
  fontMatrix?: number[];
  vertical?: boolean;
  isType3Font?: boolean;
  bbox?: number[];
}

/** A number moves the pen back, in thousandths of an em. */
type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

interface State {
  matrix: Matrix;
  textMatrix: Matrix;
  font: Font;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  isInvisible: boolean;
  isWhite: boolean;
  isRed: boolean;
}

const identity: Matrix = [1, 0, 0, 1, 0, 0];
const strokes = new Set<number>([
  ...[OPS.stroke, OPS.closeStroke, OPS.fillStroke],
  ...[OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke],
]);
/** In quarter turns. Recognised text is a little askew. */
const mostSkew = 0.06;
/** A page has some thousands. */
const mostGlyphs = 200_000;

export class TooMuchText extends Error {}

const characters = new WeakMap<Font, Map<string, string>>();

/** From Excel's dark red to the web's lighter ones, but not orange or pink. PDF.js gives every colour as #rrggbb. */
function isRed(colour: string): boolean {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return rgb >> 16 >= 0x88 && Math.max((rgb >> 8) & 0xff, rgb & 0xff) < 0.36 * (rgb >> 16);
}

class Pen {
  private readonly saved: State[] = [];
  private state: State;
  /** In the text's own space. */
  private at = { x: 0, y: 0, lineX: 0, lineY: 0 };
  private order = 0;
  private spaced = false;
  /** The space has been set up for something, and nothing has been drawn in it. */
  private isUnused = false;

  constructor(
    private readonly ink: Ink,
    private readonly fonts: Map<string, Font>,
    matrix: Matrix,
  ) {
    const spacing = { charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
    this.state = {
      matrix,
      textMatrix: identity,
      font: {},
      fontSize: 0,
      isInvisible: false,
      isWhite: false,
      isRed: false,
      ...spacing,
    };
  }

  // biome-ignore lint/suspicious/noExplicitAny: each instruction has arguments of its own, which PDF.js does not type
  follow(instruction: number, args: any): void {
    const { state } = this;
    switch (instruction) {
      case OPS.save:
        this.saved.push({ ...state });
        break;
      case OPS.paintFormXObjectBegin:
        this.saved.push({ ...state });
        this.transform(args[0] ?? identity);
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        this.notePicture();
        this.state = this.saved.pop() ?? state;
        break;
      case OPS.transform:
        this.transform(args);
        break;
      case OPS.constructPath:
        this.draw(args[0], args[1][0]);
        break;
      case OPS.shadingFill:
        this.isUnused = false;
        break;
      case OPS.setFillRGBColor:
        state.isWhite = args[0] === '#ffffff';
        state.isRed = isRed(args[0]);
        break;
      case OPS.setFillColorN:
        state.isRed = false;
        break;
      case OPS.setGState:
        for (const [key, value] of args[0]) if (key === 'Font') this.follow(OPS.setFont, value);
        break;
      case OPS.setFont:
        state.font = this.fonts.get(args[0]) ?? {};
        state.fontSize = args[1];
        break;
      case OPS.beginText:
        this.startText(identity);
        break;
      case OPS.setTextMatrix:
        this.startText(args[0]);
        break;
      case OPS.setLeadingMoveText:
        state.leading = -args[1];
        this.move(args[0], args[1]);
        break;
      case OPS.moveText:
        this.move(args[0], args[1]);
        break;
      case OPS.nextLine:
        this.move(0, -state.leading);
        break;
      case OPS.setLeading:
        state.leading = args[0];
        break;
      case OPS.setCharSpacing:
        state.charSpacing = args[0];
        break;
      case OPS.setWordSpacing:
        state.wordSpacing = args[0];
        break;
      case OPS.setHScale:
        state.stretch = args[0] / 100;
        break;
      case OPS.setTextRise:
        state.rise = args[0];
        break;
      case OPS.setTextRenderingMode:
        state.isInvisible = args[0] === 3;
        break;
      case OPS.showText:
        this.write(args[0]);
        break;
    }
  }

  /**
   * PDF.js is told to leave pictures out, as decoding them takes far longer than the text. What remains of one is the
   * space that was set up for it, whose unit square it fills.
   */
  notePicture(): void {
    const [a, b, c, d, e, f] = this.state.matrix;
    if (this.isUnused) this.ink.pictures.push(boxAround(e, f, a + c + e, b + d + f));
    this.isUnused = false;
  }

  private transform(matrix: Matrix): void {
    // Some writers undo a picture's space by its inverse.
    if (Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) < 1e-4) this.notePicture();
    this.state.matrix = Util.transform(this.state.matrix, matrix) as Matrix;
    this.isUnused = true;
  }

  private draw(painting: number, path: ArrayLike<number> | null): void {
    if (painting === OPS.endPath || !path) return;
    this.isUnused = false;
    addPath(this.ink, path, this.state.matrix, { isStroked: strokes.has(painting), isWhite: this.state.isWhite });
  }

  private startText(matrix: Matrix): void {
    this.state.textMatrix = matrix;
    this.at = { x: 0, y: 0, lineX: 0, lineY: 0 };
  }

  private move(x: number, y: number): void {
    this.at.x = this.at.lineX += x;
    this.at.y = this.at.lineY += y;
  }

  private write(shown: Shown[]): void {
    const { ink, at, state } = this;
    const { font, fontSize, charSpacing, wordSpacing, stretch, isRed: red } = state;
    const [a, b, c, d, e, f] = Util.transform(state.matrix, state.textMatrix) as Matrix;
    const unit = font.fontMatrix?.[0] ?? 0.001;
    const sign = Math.sign(fontSize * (font.vertical ? -1 : stretch * unit));
    const [alongX, alongY] = font.vertical ? [c * sign, d * sign] : [a * sign, b * sign];
    const quarters = Math.atan2(alongY, alongX) / (Math.PI / 2);
    const turn = (Math.round(quarters) & 3) as Turn;
    const isSlanted = Math.abs(quarters - Math.round(quarters)) > mostSkew;
    const scale = Math.hypot(alongX, alongY);
    const size = Math.abs((fontSize * (a * d - b * c)) / scale) * emOf(font, fontSize);
    const known = characters.get(font) ?? new Map<string, string>();
    characters.set(font, known);
    const advance = (by: number): void => {
      if (font.vertical) at.y -= by;
      else at.x += by * stretch;
    };
    let fresh = true;
    this.isUnused = false;
    for (const glyph of shown) {
      if (typeof glyph === 'number') {
        advance(((font.vertical ? glyph : -glyph) * fontSize) / 1000);
        continue;
      }
      const x = a * at.x + c * (at.y + state.rise) + e;
      const y = b * at.x + d * (at.y + state.rise) + f;
      const length = (font.vertical ? -(glyph.vmetric?.[0] ?? -1000) : glyph.width) * unit * fontSize;
      advance(length + (charSpacing + (glyph.isSpace ? wordSpacing : 0)) * (font.vertical ? -1 : 1));
      let text = known.get(glyph.unicode);
      if (text === undefined) {
        text = characterOf(glyph.unicode, font.name ?? '');
        known.set(glyph.unicode, text);
      }
      if (!text || !(size > 0) || !holds(ink.paper, x, y)) continue;
      if (++this.order > mostGlyphs) throw new TooMuchText();
      if (isSlanted) ink.slanted += text;
      else if (text !== ' ') {
        const x0 = turnedX(x, y, turn);
        const x1 = x0 + Math.abs(length * stretch) * scale;
        const { order, spaced } = this;
        ink.writing[turn].push({ text, x0, x1, y: turnedY(x, y, turn), size, order, spaced, fresh, red });
        if (state.isInvisible) ink.recognised++;
        fresh = false;
      }
      this.spaced = text === ' ';
    }
  }
}

/** A font of drawn glyphs may have any scale, and then its size says nothing. */
function emOf({ isType3Font, bbox, fontMatrix }: Font, fontSize: number): number {
  if (!isType3Font || !bbox || (fontSize > 1 && Math.abs(fontMatrix?.[3] ?? 0) < 0.5)) return 1;
  return Math.abs(((bbox[3] ?? 0) - (bbox[1] ?? 0)) * (fontMatrix?.[3] ?? 0)) || 1;
}

export async function inkOf(page: PDFPageProxy): Promise<Ink> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const needed = new Set<string>(argsArray.filter((_, at) => fnArray[at] === OPS.dependency).flat());
  const fonts = new Map<string, Font>();
  for (const name of needed) {
    if (/^g_.*_f\d+$/.test(name)) fonts.set(name, Object(await new Promise((got) => page.commonObjs.get(name, got))));
  }
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const ink: Ink = {
    ...{ paper: boxAround(-5, -5, width + 5, height + 5), writing: [[], [], [], []], slanted: '', recognised: 0 },
    ...{ pictures: [], rules: [], small: [], curves: 0, isBlank: true },
  };
  const pen = new Pen(ink, fonts, transform as Matrix);
  for (let at = 0; at < fnArray.length; at++) pen.follow(fnArray[at] as number, argsArray[at]);
  pen.notePicture();
  return ink;
}

import { signal } from '@preact/signals';
import type { Mark, Point, Tool } from './marks.ts';

export const maxWidth = 20;
/** Widths are in these parts of the image's longer side, so that they look the same on any image. */
const widthUnits = 600;

/** The marks on an image, their history, and the pen that makes the next one. */
export class Sketch {
  readonly tool = signal<Tool>('pen');
  readonly colour = signal('#e5322d');
  readonly width = signal(4);
  readonly opacity = signal(100);
  readonly marks = signal<Mark[]>([]);
  readonly undone = signal<Mark[]>([]);
  /** The mark that is being drawn. */
  readonly open = signal<Mark>();
  /** Where the arrow keys have put the pen. */
  readonly cursor = signal<Point>();
  private readonly unit: number;

  constructor(readonly image: OffscreenCanvas) {
    this.unit = Math.max(image.width, image.height) / widthUnits;
  }

  begin(point: Point): void {
    const [tool, colour, opacity] = [this.tool.value, this.colour.value, this.opacity.value / 100];
    this.open.value = { tool, colour, opacity, width: this.width.value * this.unit, points: [point] };
  }

  extend(point: Point): void {
    if (this.open.value) this.open.value = { ...this.open.value, points: [...this.open.value.points, point] };
  }

  finish(): void {
    const mark = this.open.value;
    this.open.value = undefined;
    if (!mark || mark.points.length < 2) return;
    this.marks.value = [...this.marks.value, mark];
    this.undone.value = [];
  }

  undo(): void {
    this.undone.value = [...this.undone.value, ...this.marks.value.slice(-1)];
    this.marks.value = this.marks.value.slice(0, -1);
  }

  redo(): void {
    this.marks.value = [...this.marks.value, ...this.undone.value.slice(-1)];
    this.undone.value = this.undone.value.slice(0, -1);
  }

  widen(by: number): void {
    this.width.value = Math.min(Math.max(this.width.value + by, 1), maxWidth);
  }

  /** Moves the keyboard's pen, and returns where it is. */
  nudge(across: number, down: number): Point {
    const { width, height } = this.image;
    const [x, y] = this.cursor.value ?? [width / 2, height / 2];
    const within = (value: number, most: number): number => Math.min(Math.max(value, 0), most);
    this.cursor.value = [within(x + across * this.unit, width), within(y + down * this.unit, height)];
    this.extend(this.cursor.value);
    return this.cursor.value;
  }
}

export type Tool = 'pen' | 'rectangle' | 'ellipse' | 'arrow' | 'line' | 'eraser';
export type Point = [x: number, y: number];

/** One stroke or shape, in the image's pixels. */
export interface Mark {
  tool: Tool;
  colour: string;
  width: number;
  opacity: number;
  /** A shape goes from the first to the last. */
  points: [Point, ...Point[]];
}

const eraserWidths = 4;
const arrowheadWidths = 4;
const arrowheadAngle = Math.PI / 6;

function outline({ tool, points, width }: Mark): Path2D {
  const path = new Path2D();
  const [[left, top], [x, y]] = [points[0], points.at(-1) as Point];
  if (tool === 'rectangle') path.rect(left, top, x - left, y - top);
  else if (tool === 'ellipse') {
    path.ellipse((left + x) / 2, (top + y) / 2, Math.abs(x - left) / 2, Math.abs(y - top) / 2, 0, 0, 2 * Math.PI);
  } else {
    path.moveTo(left, top);
    for (const point of tool === 'pen' || tool === 'eraser' ? points : [[x, y] as Point]) path.lineTo(...point);
  }
  for (const turn of tool === 'arrow' ? [-arrowheadAngle, arrowheadAngle] : []) {
    const [angle, length] = [Math.atan2(top - y, left - x) + turn, width * arrowheadWidths];
    path.moveTo(x, y);
    path.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
  }
  return path;
}

/** Draws the marks and then the image behind them, so that the eraser takes away only marks. */
export function paint(canvas: HTMLCanvasElement, image: CanvasImageSource, marks: Mark[]): void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.reset();
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  for (const mark of marks) {
    const erases = mark.tool === 'eraser';
    pen.globalCompositeOperation = erases ? 'destination-out' : 'source-over';
    pen.globalAlpha = erases ? 1 : mark.opacity;
    pen.lineWidth = erases ? mark.width * eraserWidths : mark.width;
    pen.strokeStyle = mark.colour;
    pen.stroke(outline(mark));
  }
  pen.globalCompositeOperation = 'destination-over';
  pen.globalAlpha = 1;
  pen.drawImage(image, 0, 0);
}

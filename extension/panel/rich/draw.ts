import mermaid from 'mermaid';

const maxLength = 50_000;
const longestSide = 8000;

/** An SVG for an `img` element, where it can neither run a script nor load anything. */
export interface Drawing {
  url: string;
  width: number;
  height: number;
}

let lastDrawing: Promise<unknown> = Promise.resolve();

async function render(source: string, dark: boolean): Promise<Drawing> {
  if (source.length > maxLength) throw new Error('The source is longer than 50,000 characters.');
  mermaid.initialize({ securityLevel: 'strict', suppressErrorRendering: true, theme: dark ? 'dark' : 'neutral' });
  const { svg } = await mermaid.render('diagram', source);
  const root = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error('The drawing is not valid SVG.');
  const { width, height } = root.viewBox.baseVal;
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
}

/** Rejects if the source is broken. Drawings take turns, as the theme is Mermaid's global state. */
export function draw(source: string, dark: boolean): Promise<Drawing> {
  const drawing = lastDrawing.then(() => render(source, dark));
  lastDrawing = drawing.catch(() => undefined);
  return drawing;
}

/** The drawing on white, at twice its size where a canvas allows. */
export async function toPng({ url, width, height }: Drawing): Promise<Blob> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = Math.min(2, longestSide / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

import type { Box } from '../page/content/capture.ts';
import { putFile } from '../storage/files.ts';
import { send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import type { Tab } from './engine/tab.ts';
import type { Tools } from './engine/tool.ts';
import { sentences } from './engine/wording.ts';
import { askEach, inspect, type Region, regionOf, withFrames } from './support/frames.ts';
import { save } from './support/save.ts';

interface Shot {
  png: Blob;
  /** The width of what it shows, in CSS pixels. */
  width: number;
  isCut?: boolean;
}

interface Layout {
  cssContentSize: Box;
  cssVisualViewport: { pageX: number; pageY: number; clientWidth: number; clientHeight: number; zoom?: number };
}

/** In CSS pixels. A longer picture would pass the largest texture that Chrome draws. */
const maxLength = 16_000;
const modelSides = { usual: 1280, fullPage: 2000, least: 200, most: 4000 };

const fromDataUrl = async (url: string): Promise<Blob> => (await fetch(url)).blob();

/** The element's box in the top frame's viewport. */
async function boxInTab(frame: Frame, id: number): Promise<Box> {
  const box = await inspect(frame).boxOf(id);
  for (let inner = frame; inner.parent; inner = inner.parent) {
    const { x, y } = await inspect(inner.parent).contentOrigin((await inner.host()) ?? 0);
    box.x += x;
    box.y += y;
  }
  return box;
}

async function throughDebugger(tab: Tab, { frame, within }: Region, fullPage?: boolean): Promise<Shot> {
  const shoot = async (params: object): Promise<Blob> => {
    const { data } = await tab.answer(() => send<{ data: string }>(tab.id, 'Page.captureScreenshot', params), 30_000);
    return fromDataUrl(`data:image/png;base64,${data}`);
  };
  if (!within && !fullPage) return { png: await shoot({}), width: await frame.evaluate('ISOLATED', () => innerWidth) };
  const box = within ? await boxInTab(frame, within) : undefined;
  const { cssContentSize, cssVisualViewport } = await tab.answer(() => send<Layout>(tab.id, 'Page.getLayoutMetrics'));
  const { pageX, pageY, clientWidth, clientHeight, zoom = 1 } = cssVisualViewport;
  const whole = box ? { ...box, x: box.x + pageX, y: box.y + pageY } : cssContentSize;
  const [width, height] = [Math.min(whole.width, maxLength / 4), Math.min(whole.height, maxLength)];
  const clip = { x: whole.x * zoom, y: whole.y * zoom, width: width * zoom, height: height * zoom, scale: 1 };
  const png = await shoot({ clip, captureBeyondViewport: !box || width > clientWidth || height > clientHeight });
  return { png, width, isCut: width < whole.width || height < whole.height };
}

async function withoutDebugger(tab: Tab, { frame, within }: Region, fullPage?: boolean): Promise<Shot> {
  // This takes what was last drawn, and the covers take a frame to draw and another to show.
  for (let frames = 0; frames < 2; frames++) await frame.agent.pulse();
  const { active, windowId } = await tab.info();
  const url = active && !within && !fullPage && (await chrome.tabs.captureVisibleTab(windowId, { format: 'png' }));
  // The user may have switched to a tab that the chat may not see.
  if (!url || !(await tab.info()).active) {
    throw new Failure('The debugger is unavailable, so only the viewport of the front tab can be captured.');
  }
  return { png: await fromDataUrl(url), width: await frame.evaluate('ISOLATED', () => innerWidth) };
}

async function capture(tab: Tab, region: Region, fullPage?: boolean): Promise<Shot> {
  const take = (await tab.canDebug()) ? throughDebugger : withoutDebugger;
  const frames = await withFrames({ frame: await tab.top() });
  try {
    await askEach(frames, undefined, ({ frame }) => inspect(frame).coverSecrets());
    return await take(tab, region, fullPage);
  } finally {
    await askEach(frames, undefined, ({ frame }) => inspect(frame).uncoverSecrets());
  }
}

function asJpeg(picture: ImageBitmap, scale: number, quality: number): Promise<Blob> {
  const [width = 1, height = 1] = [picture.width, picture.height].map((side) => Math.max(Math.round(side * scale), 1));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(picture, 0, 0, width, height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: quality / 100 });
}

export const captureTools: Tools<'capture_page'> = {
  capture_page: {
    exclusive: true,
    async run(
      { action = 'analyze', fullPage, format = 'png', quality, visionMaxDim, visionQuality, ...locator },
      { tab, signal },
    ) {
      const { png, width, isCut } = await capture(tab, await regionOf(tab, locator), fullPage);
      const picture = await createImageBitmap(png);
      const name = `Screenshot ${new Date().toLocaleString('sv').replaceAll(':', '.')}`;
      const cut = isCut && `It is cut at ${maxLength / 4}x${maxLength} px.`;
      const file = action !== 'analyze' && (format === 'png' ? png : await asJpeg(picture, 1, quality || 90));
      const path = file ? await save(file, `${name}.${format === 'png' ? 'png' : 'jpg'}`, signal) : undefined;
      if (action === 'download') return { text: sentences(cut, 'Saved:'), data: path };
      const wanted = visionMaxDim || (fullPage ? modelSides.fullPage : modelSides.usual);
      const side = Math.min(Math.max(wanted, modelSides.least), modelSides.most);
      const scale = Math.min(side / Math.max(picture.width, picture.height), 1);
      const perPixel = Number((width / (picture.width * scale)).toFixed(2));
      const text = sentences(
        'Captured.',
        perPixel !== 1 && `One pixel of the image is ${perPixel} of the page.`,
        perPixel > 2 && 'For small text, capture an element or the viewport.',
        cut,
        path && 'Saved:',
      );
      return {
        text,
        data: path,
        image: await putFile(await asJpeg(picture, scale, visionQuality || 80), `${name}.jpg`),
      };
    },
  },
};

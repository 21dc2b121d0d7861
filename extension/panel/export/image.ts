import { toBlob } from 'html-to-image';
import { badInput } from '../../ui/problem.ts';
import type { Message } from './message.ts';
import { paper } from './paper.ts';

const maxHeight = 16_000;
const sidePadding = 32;

export async function toImage({ nodes }: Message): Promise<Blob> {
  const stage = Object.assign(document.createElement('div'), { className: 'paper-stage', inert: true });
  const sheet = stage.appendChild(await paper(nodes));
  document.body.append(stage);
  try {
    await Promise.all([...sheet.querySelectorAll('img')].map((image) => image.decode()));
    // A table that cannot be narrower widens the picture.
    if (sheet.scrollWidth > sheet.offsetWidth) sheet.style.width = `${sheet.scrollWidth + sidePadding}px`;
    // Measuring lays the sheet out, which starts the loading of its fonts.
    const height = sheet.offsetHeight;
    if (height > maxHeight) {
      throw badInput({
        en: 'This is taller than 16,000 pixels, too long for one image. Export it as PDF.',
        zh: '内容高度超过 16,000 像素，无法导出为一张图片。请导出为 PDF。',
      });
    }
    await document.fonts.ready;
    const image = await toBlob(sheet, { pixelRatio: Math.min(2, maxHeight / height) });
    if (!image) throw new Error('The browser could not encode the image.');
    return image;
  } finally {
    stage.remove();
  }
}

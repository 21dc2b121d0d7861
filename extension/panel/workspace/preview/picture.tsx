import { useSignal } from '@preact/signals';
import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { PdfPages as Pages } from '../../../documents/pdf.ts';
import { Alert } from '../../../ui/alert.tsx';
import { IconButton } from '../../../ui/controls.tsx';
import { t } from '../../../ui/i18n.ts';
import { useTask } from '../../../ui/task.ts';
import { ZoomButtons } from '../../../ui/zoom.tsx';
import { Canvas, zoomLevels } from '../../rich/diagram.tsx';
import type { Drawing } from '../../rich/draw.ts';

/** An SVG gets a data: address, so that even in a tab of its own it has nothing of the extension's origin. */
export async function drawingOf(file: File, signal: AbortSignal): Promise<Drawing> {
  signal.throwIfAborted();
  const isSvg = /\.svg$/i.test(file.name);
  const url = isSvg
    ? `data:image/svg+xml,${encodeURIComponent(await file.text())}`
    : URL.createObjectURL(new Blob([file], { type: 'image/png' }));
  signal.addEventListener('abort', () => URL.revokeObjectURL(url));
  const image = Object.assign(new Image(), { src: url });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  return { url, width: image.naturalWidth, height: image.naturalHeight };
}

interface Props {
  drawing?: Drawing;
  alt: string;
  /** More controls, before those for the zoom. */
  children?: ComponentChildren;
}

export function Picture({ drawing, alt, children }: Props): ComponentChildren {
  const zoom = useSignal(1);
  return (
    <>
      <div class="preview-tools">
        {children ?? <span class="file-fact">{`${drawing?.width} × ${drawing?.height}`}</span>}
        <span class="spacer" />
        <ZoomButtons zoom={zoom} levels={zoomLevels} />
      </div>
      {drawing && <Canvas drawing={drawing} zoom={zoom.value} alt={alt} />}
    </>
  );
}

/** A page at a time, as a picture whose description is the page's text. */
export function PdfPages({ pdf }: { pdf: Pages }): ComponentChildren {
  const number = useSignal(1);
  const page = useTask<Drawing & { text: string }>();
  const current = Math.min(number.value, pdf.count);
  useLayoutEffect(() => void page.run(() => pdf.draw(current)), [page, pdf, current]);
  const turnTo = (wanted: number): void => {
    number.value = Math.min(Math.max(Math.round(wanted) || 1, 1), pdf.count);
  };
  return (
    <>
      <Picture drawing={page.result.value} alt={page.result.value?.text || String(current)}>
        <IconButton
          class="small"
          icon={ChevronLeft}
          label={{ en: 'Previous page', zh: '上一页' }}
          onClick={() => turnTo(current - 1)}
        />
        <input
          class="input page-number"
          inputMode="numeric"
          aria-label={t({ en: 'Page', zh: '页码' })}
          value={current}
          onChange={({ currentTarget }) => turnTo(Number(currentTarget.value))}
        />
        <span class="file-fact">/ {pdf.count}</span>
        <IconButton
          class="small"
          icon={ChevronRight}
          label={{ en: 'Next page', zh: '下一页' }}
          onClick={() => turnTo(current + 1)}
        />
      </Picture>
      <Alert problem={page.problem.value} />
    </>
  );
}

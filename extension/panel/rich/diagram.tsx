import { computed, signal, useSignal } from '@preact/signals';
import { Code, ImageDown, Workflow } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { download } from '../../ui/download.ts';
import { t } from '../../ui/i18n.ts';
import { withoutPasswords } from '../../ui/passwords.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { ZoomButtons } from '../../ui/zoom.tsx';
import { Lines } from './code.tsx';
import type { Drawing } from './draw.ts';
import { OwnerChat } from './owner.ts';

export const zoomLevels = [0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];
const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkScheme.matches);
darkScheme.onchange = ({ matches }) => {
  systemIsDark.value = matches;
};
export const isDark = computed(() =>
  settings.value.theme === 'auto' ? systemIsDark.value : settings.value.theme === 'dark',
);

interface CanvasProps {
  drawing: Drawing;
  zoom: number;
  alt: string;
}

/** At a zoom of 1 the drawing fits the width. Dragging, the wheel and the arrow keys pan it. */
export function Canvas({ drawing: { url, width, height }, zoom, alt }: CanvasProps): ComponentChildren {
  const element = useRef<HTMLDivElement>(null);
  const lastZoom = useRef(zoom);
  useLayoutEffect(() => {
    const view = element.current as HTMLElement;
    const growth = zoom / lastZoom.current - 1;
    view.scrollBy((view.scrollLeft + view.clientWidth / 2) * growth, (view.scrollTop + view.clientHeight / 2) * growth);
    lastZoom.current = zoom;
  }, [zoom]);
  return (
    <div
      ref={element}
      class="diagram"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
      tabIndex={0}
      onPointerDown={({ currentTarget, target, pointerId }) => {
        if (target !== currentTarget) currentTarget.setPointerCapture(pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, movementX, movementY }) => {
        if (currentTarget.hasPointerCapture(pointerId)) currentTarget.scrollBy(-movementX, -movementY);
      }}
    >
      <img
        src={url}
        alt={alt}
        draggable={false}
        style={{ width: `calc(min(100%, ${width}px) * ${zoom})`, aspectRatio: `${width} / ${height}` }}
      />
    </div>
  );
}

export function Diagram({ source }: { source: string }): ComponentChildren {
  const drawing = useTask<Drawing>();
  const exporting = useTask();
  const [zoom, wantsSource] = [useSignal(1), useSignal(false)];
  useEffect(
    () => isDark.subscribe((dark) => void drawing.run(async () => (await import('./draw.ts')).draw(source, dark))),
    [drawing, source],
  );
  const chat = useContext(OwnerChat);
  const exportPng = async (): Promise<void> => {
    const { draw, toPng } = await import('./draw.ts');
    const [safe = ''] = await withoutPasswords(chat, [source]);
    download(await toPng(await draw(safe, false)), 'diagram.png');
  };
  const [drawn, broken] = [drawing.result.value, drawing.problem.value];
  const shown = wantsSource.value ? undefined : drawn;
  return (
    <div class="block-card">
      <div class="block-bar">
        <span class="truncate">mermaid</span>
        {shown && <ZoomButtons zoom={zoom} levels={zoomLevels} />}
        {drawn && (
          <>
            <IconButton
              class="small"
              icon={shown ? Code : Workflow}
              label={shown ? { en: 'Show the source', zh: '显示源码' } : { en: 'Show the diagram', zh: '显示图表' }}
              onClick={() => {
                wantsSource.value = !wantsSource.value;
              }}
            />
            <IconButton
              class="small"
              icon={ImageDown}
              label={{ en: 'Download as PNG', zh: '下载 PNG' }}
              onClick={() => exporting.run(exportPng)}
            />
          </>
        )}
        <CopyButton label={{ en: 'Copy the source', zh: '复制源码' }} text={() => source} />
        <Alert problem={exporting.problem.value} />
      </div>
      {shown ? (
        <Canvas drawing={shown} zoom={zoom.value} alt={t({ en: 'Diagram', zh: '图表' })} />
      ) : (
        <Lines language="mermaid" source={source} />
      )}
      {broken && (
        <p class="block-note">
          {t({ en: 'This diagram could not be drawn.', zh: '无法绘制此图表。' })}{' '}
          {broken.detail?.split('\n')[0]?.replace(/^\w*Error: /, '')}
        </p>
      )}
    </div>
  );
}

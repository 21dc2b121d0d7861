import type { Signal } from '@preact/signals';
import { ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from './controls.tsx';
import { t } from './i18n.ts';

interface Props {
  zoom: Signal<number>;
  /** The stops, in rising order. */
  levels: number[];
}

export function ZoomButtons({ zoom, levels }: Props): ComponentChildren {
  const percent = `${Math.round(zoom.value * 100)}%`;
  const to = (level: number | undefined) => (): void => {
    if (level) zoom.value = level;
  };
  const [lower, higher] = [levels.findLast((level) => level < zoom.value), levels.find((level) => level > zoom.value)];
  return (
    <>
      <IconButton class="small" icon={ZoomOut} label={{ en: 'Zoom out', zh: '缩小' }} onClick={to(lower)} />
      <button
        type="button"
        class="button quiet"
        aria-label={t({ en: `${percent}, reset the zoom`, zh: `${percent}，重置缩放` })}
        onClick={to(1)}
      >
        {percent}
      </button>
      <IconButton class="small" icon={ZoomIn} label={{ en: 'Zoom in', zh: '放大' }} onClick={to(higher)} />
    </>
  );
}

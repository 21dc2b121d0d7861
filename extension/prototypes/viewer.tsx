import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../ui/controls.tsx';
import { download } from '../ui/download.ts';
import { ZoomButtons } from '../ui/zoom.tsx';
import { Frame } from './frame.tsx';
import type { Prototype } from './store.ts';

const levels = [0.25, 0.33, 0.5, 0.67, 0.75, 1, 1.25, 1.5, 2];

export const gone = { en: 'This prototype is not in the library.', zh: '原型库中没有此原型。' };

/** `children` are more buttons for its bar. */
export function Viewer({
  prototype,
  children,
}: {
  prototype: Prototype;
  children?: ComponentChildren;
}): ComponentChildren {
  const zoom = useSignal(1);
  // The mark makes a browser read the file as UTF-8, whether or not the page says so.
  const file = (): Blob => new Blob(['\ufeff', prototype.html], { type: 'text/html' });
  return (
    <>
      <div class="prototype-bar">
        <ZoomButtons zoom={zoom} levels={levels} />
        <span />
        {children}
        <IconButton
          class="small"
          icon={Download}
          label={{ en: 'Download', zh: '下载' }}
          onClick={() => download(file(), `${prototype.title}.html`)}
        />
      </div>
      <Frame prototype={prototype} zoom={zoom.value} />
    </>
  );
}

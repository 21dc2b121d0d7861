import { useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** The height of every row of a virtual list, in pixels. The style sheets have it as --row. */
export const rowHeight = 32;

const spareRows = 8;
const restMillis = 80;

/** The rows of a virtual list that are worth drawing: those in view, and a few on either side. */
export function useRowsInView(scroller: RefObject<HTMLElement | null>): { from: number; to: number } {
  const [from, to] = [useSignal(0), useSignal(0)];
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    let [lastTop, resting] = [0, 0];
    const measure = (): void => {
      // While the scrollbar leaps by whole pages, spare rows would be gone before anyone saw them.
      const spare = Math.abs(element.scrollTop - lastTop) > element.clientHeight ? 0 : spareRows;
      lastTop = element.scrollTop;
      clearTimeout(resting);
      if (spare === 0) resting = window.setTimeout(measure, restMillis);
      from.value = Math.max(Math.floor(element.scrollTop / rowHeight) - spare, 0);
      to.value = Math.ceil((element.scrollTop + element.clientHeight) / rowHeight) + spare;
    };
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    element.onscroll = measure;
    measure();
    return () => {
      sizes.disconnect();
      clearTimeout(resting);
    };
  }, [scroller, from, to]);
  return { from: from.value, to: to.value };
}

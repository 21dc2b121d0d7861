import type { Surface } from './surface.ts';

interface Handlers {
  onPointerDown(event: PointerEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

const step = 24;
const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-step, 0],
  ArrowRight: [step, 0],
  ArrowUp: [0, -step],
  ArrowDown: [0, step],
};

/** Makes a button a handle, which reports how far the pointer drags it or the arrow keys nudge it. */
export function grip(surface: Surface, moved: (right: number, down: number) => void): Handlers {
  return {
    onPointerDown(down) {
      const handle = down.currentTarget as HTMLElement;
      let [x, y] = surface.locate(down);
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (event) => {
        const [nextX, nextY] = surface.locate(event);
        moved(nextX - x, nextY - y);
        [x, y] = [nextX, nextY];
      };
      handle.onlostpointercapture = () => {
        handle.onpointermove = null;
      };
    },
    onKeyDown(event) {
      const nudge = arrows[event.key];
      if (!nudge) return;
      event.preventDefault();
      moved(...nudge);
    },
  };
}

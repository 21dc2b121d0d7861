import { signal } from '@preact/signals';

let timer: ReturnType<typeof setInterval> | undefined;

const tick = signal(0, {
  watched() {
    timer = setInterval(() => tick.value++, 250);
  },
  unwatched() {
    clearInterval(timer);
  },
});

/** The time. A component that calls it is drawn again a few times a second. */
export function now(): number {
  void tick.value;
  return Date.now();
}

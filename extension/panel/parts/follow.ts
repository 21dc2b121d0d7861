import { effect, type Signal } from '@preact/signals';

const slackPixels = 24;

/** Keeps the end of `scroller` in view while `following`, which the user's scrolling sets. Returns how to stop. */
export function followEnd(scroller: HTMLElement, following: Signal<boolean>): () => void {
  let lastTop = 0;
  const atEnd = (): boolean => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slackPixels;
  const settle = (): void => {
    if (following.value) scroller.scrollTop = scroller.scrollHeight;
    else if (atEnd()) following.value = true;
    lastTop = scroller.scrollTop;
  };
  const resizes = new ResizeObserver(settle);
  for (const element of [scroller, ...scroller.children]) resizes.observe(element);
  scroller.onscroll = () => {
    if (atEnd()) following.value = true;
    else if (scroller.scrollTop < lastTop) following.value = false;
    lastTop = scroller.scrollTop;
  };
  // A line that the user expands should stay where it is.
  scroller.onclick = ({ target }) => {
    if (target instanceof Element && target.closest('details:not([open]) > summary')) following.value = false;
  };
  // If it all still fits, nothing is resized and the end is still in view.
  scroller.addEventListener('toggle', () => requestAnimationFrame(settle), { capture: true });
  const stopJumping = effect(() => {
    if (following.value) settle();
  });
  return () => {
    resizes.disconnect();
    stopJumping();
  };
}

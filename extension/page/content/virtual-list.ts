import { visitShown } from '../model/region.ts';

/** If a pane keeps much more room than it draws anything in, as a virtual list does, the percentage that is drawn. */
export function drawnShare(pane: Element): number | undefined {
  const { scrollHeight, clientHeight } = pane;
  if (clientHeight < 50 || scrollHeight < clientHeight * 3) return undefined;
  const drawn = new Set<Element>();
  visitShown(pane, {
    element: (element) => element.matches('img,svg,canvas,video,iframe,input,textarea') && drawn.add(element),
    text: ({ data }, block) => data.trim() && drawn.add(block),
  });
  let [top, bottom] = [Infinity, -Infinity];
  for (const element of drawn) {
    const box = element.getBoundingClientRect();
    [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
  }
  const share = (bottom - top) / scrollHeight;
  return drawn.size > 2 && !drawn.has(pane) && share < 0.6 ? Math.ceil(share * 100) : undefined;
}

// Finds the point at which input reaches an element, as a person's would.

import { elementOf } from '../handles.ts';
import { isResizable } from '../model/clickables.ts';
import { entryOf, itemOf } from '../model/entry.ts';
import { withIconsSpelt } from '../model/icons.ts';
import { controlRole, isDisabled, isField } from '../model/roles.ts';
import { scan } from '../model/scan.ts';
import { elementAt, isOurs, lineage } from '../model/tree.ts';
import { facade, surfacesOf } from '../model/widget.ts';
import { rangesOfWords } from '../model/words.ts';
import { type Item, type Point, Refusal } from '../protocol.ts';

const alignments: ScrollLogicalPosition[] = ['center', 'end', 'start'];
const fractions = [0.5, 0.15, 0.85];

export function requireEnabled(element: Element): void {
  const control = lineage(element).find((outer) => controlRole(outer)) ?? element;
  const holder = (element instanceof HTMLLabelElement && element.control) || control;
  if (isDisabled(holder)) throw new Refusal('The element is disabled.', [itemOf(entryOf(holder))]);
}

/** A styled field is hidden, and its box or label takes the click. */
function standIns(element: Element): Element[] {
  return isField(controlRole(element)) ? surfacesOf(element) : [];
}

/** A card's link can be stretched over the card's plain text, which a person then clicks to follow it. */
function isStretchedOver(hit: Element | undefined, element: Element): boolean {
  if (!(hit instanceof HTMLAnchorElement) || controlRole(element) || !hit.offsetParent?.contains(element)) return false;
  return (
    hit.offsetParent !== document.body &&
    ['::before', '::after'].some((side) => getComputedStyle(hit, side).position === 'absolute')
  );
}

/** Whether input at a point goes to the element, or to what is drawn for it. */
export function reaches(element: Element, point: Point): boolean {
  const path = lineage(elementAt(point));
  return (
    path.includes(element) ||
    standIns(element).some((surface) => path.includes(surface)) ||
    isStretchedOver(path[0], element)
  );
}

function pointsOn(element: Element, { offset, words, toDrag }: AimOptions): Point[] {
  if (toDrag && isResizable(getComputedStyle(element))) {
    const { right, bottom } = element.getBoundingClientRect();
    return [{ x: right - 5, y: bottom - 5 }];
  }
  if (offset) {
    const { left, top } = element.getBoundingClientRect();
    return [{ x: left + offset.x, y: top + offset.y }];
  }
  const range = new Range();
  range.selectNodeContents(element);
  const rangeOf = (wanted: string): Range | undefined => rangesOfWords(element, wanted)[0];
  const named = words ? (rangeOf(words) ?? withIconsSpelt(() => rangeOf(words))) : undefined;
  // An element can be without a box of its own while its content has one.
  const boxes = named ? [...named.getClientRects()] : [...element.getClientRects(), ...range.getClientRects()];
  return boxes.slice(0, 6).flatMap((box) => {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right - left < 1 || bottom - top < 1) return [];
    return fractions.flatMap((y) =>
      fractions.map((x) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y })),
    );
  });
}

/** A point that reaches the element, if possible without touching another control inside it. */
function freePoint(element: Element, surface: Element, options: AimOptions): Point | undefined {
  const points = pointsOn(surface, options);
  const isOther = (hit: Element): boolean =>
    (controlRole(hit) !== '' && (surface === element || !hit.matches(facade))) ||
    hit.matches('[onclick],[class*=remove i],[class*=close i],[class*=clear i]:not([class*=clearfix])');
  const isDirect = (point: Point): boolean => {
    const nearest = lineage(elementAt(point)).find((hit) => hit === surface || hit === element || isOther(hit));
    return nearest === surface || nearest === element;
  };
  return points.find(isDirect) ?? (surface === element ? points.find((point) => reaches(element, point)) : undefined);
}

/** The layer over a point, as its first words and its controls, so that the model can dismiss it. */
function coverAt(point: Point, element: Element): Item[] {
  const around = new Set(lineage(element));
  const path = lineage(elementAt(point)).filter((hit) => !around.has(hit));
  const layer = path.findLast((hit) => getComputedStyle(hit).position !== 'static') ?? path.at(-1);
  if (!layer || path.some(isOurs)) return [];
  const entries = scan(layer).filter(({ kind, concealed }) => kind !== 'frame' && !concealed);
  const words = entries.filter(({ kind }) => kind !== 'control').slice(0, 1);
  const shown = [...words, ...entries.filter(({ kind }) => kind === 'control').slice(0, 6)];
  return (shown.length ? shown : [entryOf(layer)]).map(itemOf);
}

function scrollUntil(element: Element, found: () => Point | undefined): Point | undefined {
  let point = found();
  for (const block of alignments) {
    if (point) break;
    element.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    point = found();
  }
  return point;
}

function unreachable(element: Element, point: Point | undefined): Refusal {
  if (!point) return new Refusal('The element is hidden or has no size. Open or hover over what contains it first.');
  const cover = coverAt(point, element);
  return cover.length
    ? new Refusal(
        'The element is covered. Dismiss or close this first; a pop-up often closes on a click on a heading outside it:',
        cover,
      )
    : new Refusal('The element takes no pointer input at the moment: it is covered, clipped or switched off.');
}

export interface AimOptions {
  /** From the element's top left corner. */
  offset?: Point;
  /** The words in it on which the point must lie. */
  words?: string;
  /** A box that can be resized is taken by its corner. */
  toDrag?: boolean;
  evenIfDisabled?: boolean;
}

export function requireInside(id: number, { x, y }: Point): void {
  const { width, height } = elementOf(id).getBoundingClientRect();
  if (x < 0 || y < 0 || x > width || y > height) {
    throw new Refusal(`The point lies outside the element, which is ${Math.round(width)} by ${Math.round(height)}.`);
  }
}

/** Scrolls as needed, and returns a point in this frame's viewport that reaches the element. */
export function aim(id: number, options: AimOptions): Point {
  const { offset, evenIfDisabled } = options;
  const element = elementOf(id);
  if (!evenIfDisabled) requireEnabled(element);
  if (offset) requireInside(id, offset);
  const surfaces = [element, ...standIns(element)].filter(
    (surface) => surface.getClientRects().length || surface.firstChild,
  );
  const pointOn = (surface: Element): Point | undefined => freePoint(element, surface, options);
  for (const surface of surfaces) {
    const point = scrollUntil(surface, () =>
      surfaces.reduce<Point | undefined>((found, each) => found ?? pointOn(each), undefined),
    );
    if (point) return point;
  }
  const drawn = surfaces.filter((surface) => surface.checkVisibility({ visibilityProperty: true }));
  throw unreachable(element, drawn.flatMap((surface) => pointsOn(surface, options))[0]);
}

/** How an element and its ancestors scale, turn and skew it, without where they move it. */
function distortionOf(element: Element): DOMMatrix {
  return lineage(element).reduceRight((matrix, each) => {
    const { zoom, rotate, scale, transform } = getComputedStyle(each);
    const [x = 1, y = x] = scale === 'none' ? [] : scale.split(' ').map(Number);
    const { a, b, c, d } = new DOMMatrix(transform);
    return matrix
      .scale(Number(zoom))
      .rotate(/^[\d.-]+deg$/.test(rotate) ? Number.parseFloat(rotate) : 0)
      .scale(x, y)
      .multiply({ a, b, c, d });
  }, new DOMMatrix());
}

/** Carries a point in a child frame's viewport out into this one's. */
export function throughFrame(hostId: number, inner: Point): Point {
  const host = elementOf(hostId) as HTMLElement;
  const outer = (): Point => {
    const box = host.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(host);
    // However a box is distorted, its centre is the centre of its bounds.
    const { x, y } = distortionOf(host).transformPoint({
      x: host.clientLeft + Number.parseFloat(paddingLeft) + inner.x - host.offsetWidth / 2,
      y: host.clientTop + Number.parseFloat(paddingTop) + inner.y - host.offsetHeight / 2,
    });
    return { x: box.left + box.width / 2 + x, y: box.top + box.height / 2 + y };
  };
  const found = (): Point | undefined => (elementAt(outer()) === host ? outer() : undefined);
  // A frame taller than the window can be in view while the point is not.
  if (!found()) scrollBy({ top: outer().y - innerHeight / 2, behavior: 'instant' });
  const point = scrollUntil(host, found);
  if (!point) throw unreachable(host, host.checkVisibility() ? outer() : undefined);
  return point;
}

/** The element at a point of the viewport, and the point's offset within it. */
export function pointedAt(point: Point): { item: Item; offset: Point } {
  const path = lineage(elementAt(point));
  const element = path.find((hit) => controlRole(hit)) ?? path[0];
  if (!element || path.some(isOurs)) {
    throw new Refusal(`Nothing of the page is at that point. The viewport is ${innerWidth} by ${innerHeight}.`);
  }
  const { left, top } = element.getBoundingClientRect();
  const kind = element.matches('iframe,frame') ? 'frame' : 'control';
  const border = kind === 'frame' ? { x: element.clientLeft, y: element.clientTop } : { x: 0, y: 0 };
  return {
    item: { ...itemOf(entryOf(element)), kind },
    offset: { x: point.x - left - border.x, y: point.y - top - border.y },
  };
}

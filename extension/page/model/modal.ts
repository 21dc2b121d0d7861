// An open modal owns the page. Whether one is open goes by what a person could reach, since markup is often silent or wrong.
import { perTask } from '../per-task.ts';
import { largePage } from './reuse.ts';
import { elementAt, isOurs, isSmall, isWithin, lineage, parentOf } from './tree.ts';
import { visibleCentre } from './visibility.ts';
import { isDrawn } from './widget.ts';

export interface Modal {
  element: Element;
  /** A person would not use the rest of the page. Otherwise the dialog only says that it is modal. */
  blocks: boolean;
  /** Whether an element is in the dialog, or in a list or message that shows above it. */
  owns(element: Element): boolean;
}

const dialogs = 'dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]';

function fillsWindow(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95 && getComputedStyle(element).position === 'fixed';
}

/** A bar or a drawer at the window's edge may call itself modal, and leave the page in use. */
function floatsFree(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.min(left, top, innerWidth - right, innerHeight - bottom) > 40;
}

/** Whether a layer hides something. An application's own frame, or a picture behind it, fills the window too. */
function hidesContent(cover: Element, dialog: Element | undefined): boolean {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) => {
    if (!(node instanceof Element)) return node.nodeValue?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
    const isApart = node === cover || node === dialog || isOurs(node) || /none/.test(getComputedStyle(node).display);
    return isApart || getComputedStyle(node).position === 'fixed' ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  let covered = 0;
  for (let tries = 0; tries < 300 && covered < 3 && walker.nextNode(); tries++) {
    const holder = walker.currentNode.parentElement as Element;
    const hit = isDrawn(holder) && lineage(elementAt(visibleCentre(holder)));
    if (!hit) continue;
    if (hit[0] === holder) return false;
    if (hit.includes(cover)) covered++;
  }
  return covered > 0;
}

function ownerOf(dialog: Element): Modal['owns'] {
  const around = new Set(lineage(dialog));
  const known = new Map<Element, boolean>([[dialog, true]]);
  const owns = (element: Element | null): boolean => {
    if (!element || (around.has(element) && element !== dialog)) return false;
    let isOwned = known.get(element);
    if (isOwned === undefined) {
      const { position, zIndex } = getComputedStyle(element);
      const isLayer =
        position === 'fixed' || (position === 'absolute' && zIndex !== 'auto') || element.matches(':popover-open');
      isOwned = owns(parentOf(element)) || (isLayer && isWithin(element, elementAt(visibleCentre(element))));
      known.set(element, isOwned);
    }
    return isOwned;
  };
  return owns;
}

function find(): Modal | null {
  if (!document.body) return null;
  const spots = [
    [0.5, 0.5],
    [0.02, 0.97],
    [0.96, 0.03],
  ] as const;
  const paths = spots.map(([x, y]) => lineage(elementAt({ x: innerWidth * x, y: innerHeight * y })));
  const cover = paths
    .filter((path) => !path.some(isOurs))
    .flat()
    .find(fillsWindow);
  // On a very large page, only a backdrop makes it worth looking everywhere.
  const isWorthSearching = cover || isSmall(document.documentElement, largePage);
  const declared = [
    ...(isWorthSearching ? document.querySelectorAll(dialogs) : []),
    ...paths.flat().filter((each) => each.matches(dialogs)),
  ].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }) && isWithin(each, elementAt(visibleCentre(each))),
  );
  const native = declared.findLast((each) => each.matches(':modal'));
  const dialog = native ?? declared.findLast((each) => each.ariaModal === 'true');
  // A dialog within an application's frame is not modal for that alone.
  const isBackdrop = cover && (dialog ? true : hidesContent(cover, declared[0]));
  if (!dialog && !isBackdrop) return null;
  const onCover = (paths[0] as Element[]).findLast(
    (each) => !isWithin(each, cover ?? null) && getComputedStyle(each).position === 'fixed',
  );
  const element = dialog ?? declared[0] ?? onCover ?? (cover as Element);
  const isFramed =
    cover &&
    dialog &&
    cover !== dialog &&
    isWithin(cover, dialog) &&
    cover.textContent.trim() !== dialog.textContent.trim();
  const blocks = Boolean(native || (isBackdrop && !isFramed) || (dialog && floatsFree(dialog)));
  // A bare layer, such as a spinner's, has nothing to offer in place of the page.
  if (!dialog && !element.textContent.trim() && !element.querySelector('iframe,button,input')) return null;
  return { element, blocks, owns: ownerOf(element) };
}

const current = perTask(find);

export function modalOfPage(): Modal | undefined {
  return current() ?? undefined;
}

/** The dialog that lies over the page, if there is one. */
export function openModal(): Element | undefined {
  const modal = modalOfPage();
  return modal?.blocks ? modal.element : undefined;
}

export function isBehindModal(element: Element): boolean {
  const modal = modalOfPage();
  return Boolean(modal?.blocks && !modal.owns(element));
}

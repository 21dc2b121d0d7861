// `element.labels` walks the whole document for each field, so labels are indexed until one of them changes.

let byTarget: Map<string, HTMLLabelElement[]> | undefined;

const holdsLabel = (node: Node): boolean => node instanceof Element && node.matches('label,:has(label)');

function invalidate(records: MutationRecord[]): void {
  if (!records.some(({ type, addedNodes }) => type === 'attributes' || [...addedNodes].some(holdsLabel))) return;
  byTarget = undefined;
  observer.disconnect();
}

const observer = new MutationObserver(invalidate);

function labelsFor(id: string): HTMLLabelElement[] {
  invalidate(observer.takeRecords());
  if (!byTarget) {
    byTarget = Map.groupBy(document.querySelectorAll<HTMLLabelElement>('label[for]'), ({ htmlFor }) => htmlFor);
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ['for'] });
  }
  return byTarget.get(id) ?? [];
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (element.getRootNode() !== document) return [...((element as HTMLInputElement).labels ?? [])];
  const around = element.closest<HTMLLabelElement>('label:not([for])');
  const labels = [...(around ? [around] : []), ...(element.id ? labelsFor(element.id) : [])];
  // Pages also point labels at drawn controls, which the browser ignores.
  return labels.filter((label) => label.isConnected && (label.control ?? (label !== around && element)) === element);
}

import { type Block, bullet, marked, standIn } from '../flow/flow.ts';
import { child, children, descendants, type Tag, textIn } from '../flow/xml.ts';

/** SmartArt's data is a tree of points, which is read as a nested list. */
export function smartArtBlocks(model: Tag | undefined): Block[] {
  const points = new Map(children(child(model, 'ptLst'), 'pt').map((point) => [point.attributes.modelId, point]));
  const links = children(child(model, 'cxnLst'), 'cxn')
    .map(({ attributes }) => attributes)
    .filter(({ type = 'parOf' }) => type === 'parOf')
    .sort((a, b) => Number(a.srcOrd) - Number(b.srcOrd));
  const below = Map.groupBy(links, ({ srcId }) => srcId);

  function items(id: string | undefined, depth: number): Block[] {
    const point = points.get(id);
    if (!points.delete(id)) return [];
    const lines = children(child(point, 't'), 'p').map((line) =>
      descendants(line, 't', 'br')
        .map((each) => (each.name === 'br' ? ' ' : textIn(each)))
        .join(''),
    );
    const inner = (below.get(id) ?? []).flatMap(({ destId }) => items(destId, depth + 1));
    return [{ spans: [{ text: lines.join(' ') }], label: bullet, depth }, ...inner];
  }

  const top = [...points.values()].find(({ attributes }) => attributes.type === 'doc');
  if (!top) return [{ spans: [standIn('objects', 'Diagram')] }];
  // The second pass takes the points that nothing leads to, such as the words on an arrow.
  return marked('[Diagram]', [
    ...items(top.attributes.modelId, -1),
    ...[...points.keys()].flatMap((id) => items(id, 0)),
  ]);
}

// A chart keeps a copy of its data, which is read as tables.
import { type Block, plain, standIn, type Table } from '../flow/flow.ts';
import { child, children, descendants, numberOf, switchAt, type Tag, textIn } from '../flow/xml.ts';

/** By the index of a point. Empty points are not stored. */
type Points = Map<number, string>;

const tidy = (value: number): number => Number(value.toPrecision(15));

/** Dates and percentages are stored as bare numbers. */
function shown(stored: string, format: string, from1904: boolean): string {
  const value = Number(stored);
  if (!stored.trim() || !Number.isFinite(value)) return stored;
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
  if (codes.includes('%')) return `${tidy(value * 100)}%`;
  if (!/[ymdhs]/i.test(codes) || Math.abs(value) > 2_958_465) return String(tidy(value));
  // Excel counts a 29 February 1900.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, value < 60 ? 31 : 30);
  const [date, time] = new Date(epoch + Math.round(value * 86_400) * 1000).toISOString().split(/[T.]/);
  return [(value >= 1 || /[yd]/i.test(codes)) && date, /[hs]/i.test(codes) && time].filter(Boolean).join(' ');
}

function pointsOf(data: Tag | undefined, from1904: boolean, axisFormat?: string): Points {
  const [numbers] = descendants(data, 'numCache', 'numLit');
  const own = textIn(child(numbers, 'formatCode'));
  const format = axisFormat && /^(General)?$/.test(own) ? axisFormat : own;
  const read = (holder: Tag | undefined): Points =>
    new Map(
      descendants(holder, 'pt').map((point) => {
        const stored = textIn(child(point, 'v'));
        return [
          numberOf(point.attributes.idx) ?? 0,
          numbers ? shown(stored, point.attributes.formatCode ?? format, from1904) : stored,
        ];
      }),
    );
  // Categories may be grouped, as quarters in years. A group is stored at its first point.
  const [points = read(data), ...groups] = descendants(data, 'lvl').map(read);
  for (const group of groups) {
    let name = '';
    for (const [at, text] of points) {
      name = group.get(at) ?? name;
      points.set(at, `${name} ${text}`.trim());
    }
  }
  return points;
}

const titleOf = (holder: Tag | undefined): string =>
  descendants(child(holder, 'title'), 'p', 'v')
    .map((line) => (line.name === 'v' ? textIn(line) : descendants(line, 't').map(textIn).join('')))
    .join(' ')
    .trim();

/** Series that have the same categories share a table. */
function tablesOf(plot: Tag | undefined, from1904: boolean): Table[] {
  const dateFormat = child(plot, 'dateAx') && 'yyyy-mm-dd';
  const series = descendants(plot, 'ser', 'extLst')
    .filter(({ name }) => name === 'ser')
    .map((each, at) => {
      const name = descendants(child(each, 'tx'), 'v').map(textIn).join(' ') || `Series ${at + 1}`;
      const columns = [{ name, points: pointsOf(child(each, 'val') ?? child(each, 'yVal'), from1904) }];
      if (child(each, 'bubbleSize'))
        columns.push({ name: `${name} (size)`, points: pointsOf(child(each, 'bubbleSize'), from1904) });
      return { categories: pointsOf(child(each, 'cat') ?? child(each, 'xVal'), from1904, dateFormat), columns };
    })
    .filter(({ columns }) => columns[0]?.points.size);
  return [...Map.groupBy(series, ({ categories }) => JSON.stringify([...categories])).values()].map((group) => {
    const [categories = new Map()] = group.map((each) => each.categories);
    const columns = group.flatMap((each) => each.columns);
    const indexes = new Set(
      [categories, ...columns.map(({ points }) => points)].flatMap((points) => [...points.keys()]),
    );
    const rows = [...indexes]
      .sort((a, b) => a - b)
      .map((at) => [
        categories.get(at) ?? (categories.size ? '' : String(at + 1)),
        ...columns.map(({ points }) => points.get(at) ?? ''),
      ]);
    return {
      rows: [['', ...columns.map(({ name }) => name)], ...rows].map((row) =>
        row.map((text) => ({ blocks: [plain(text)] })),
      ),
    };
  });
}

export function chartBlocks(space: Tag | undefined): Block[] {
  const chart = child(space, 'chart');
  const plot = child(chart, 'plotArea');
  const tables = tablesOf(plot, switchAt(space, 'date1904') ?? false);
  if (!tables.length) return [{ spans: [standIn('charts', 'Chart', titleOf(chart))] }];
  const kinds = children(plot).flatMap(({ name }) => /^([a-z]+)(?:3D)?Chart$/.exec(name)?.[1] ?? []);
  const axes = children(plot).map(titleOf).filter(Boolean);
  const about = [titleOf(chart), axes.length && `axes: ${axes.join(', ')}`].filter(Boolean).join('; ');
  return [
    plain(`[Chart${kinds.length ? ` (${[...new Set(kinds)].join(', ')})` : ''}${about && `: ${about}`}]`),
    ...tables,
  ];
}

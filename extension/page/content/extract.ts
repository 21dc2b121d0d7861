import { idOf } from '../handles.ts';
import { nameOf } from '../model/names.ts';
import { regionOf, shownElements, shownText } from '../model/region.ts';
import { controlRole } from '../model/roles.ts';
import { stateOf } from '../model/state.ts';
import { oneLine, shorten } from '../model/text.ts';
import { isVirtual } from './collect-table.ts';
import { pagerOfTable } from './lists.ts';
import { hasOtherPages } from './pager.ts';
import { extentOf } from './table-extent.ts';
import { drawnRows, isFoot, type Table, tablesAt, titleOf } from './tables.ts';

interface Extraction {
  dataType: 'table' | 'links' | 'forms' | 'images' | 'metadata';
  filterType?: 'all' | 'internal' | 'external';
  minWidth?: number;
  minHeight?: number;
}

/** Other tags hold tokens, or text that nobody is meant to see. */
const describingTag = /^(description|keywords|author|robots|generator|viewport|(og|twitter|article|product):[\w:]+)$/i;

function listing(names: string[], rows: string[][], title = ''): Table[] {
  const unique = new Map(rows.map((row) => [row.join('\n'), row]));
  return rows.length ? [{ title, rows: [names, ...unique.values()] }] : [];
}

function tables(root: Element): Table[] {
  const found = tablesAt(root);
  const all = root === document.body ? found : tablesAt(document.body);
  return found
    .map((table) => ({
      title: titleOf(table),
      ...drawnRows(table),
      ...extentOf(table),
      isPaged: hasOtherPages(pagerOfTable(table, all)),
      footRows: table.rows.filter((row) => isFoot(row) && row.elements.some(shownText)).length,
      collectable: isVirtual(table) ? idOf(table.element) : undefined,
    }))
    .filter(({ rows }) => rows.length);
}

function links(root: Element, { filterType = 'all' }: Extraction): Table[] {
  const wanted = shownElements<HTMLAnchorElement>(root, 'a[href]').filter(
    ({ href, host }) =>
      /^(https?|mailto|tel):/.test(href) &&
      (filterType === 'all' || (host === location.host) === (filterType === 'internal')),
  );
  return listing(
    ['text', 'url'],
    wanted.map((link) => [nameOf(link, 'link'), link.href]),
  );
}

function images(root: Element, { minWidth = 2, minHeight = 2 }: Extraction): Table[] {
  const rows = shownElements<HTMLImageElement>(root, 'img').flatMap((image) => {
    const [width, height] = [image.naturalWidth || image.width, image.naturalHeight || image.height];
    const address = (image.currentSrc || image.src).replace(/^data:.*/s, '(inline)');
    if (width < minWidth || height < minHeight) return [];
    return [[shorten(oneLine(image.alt), 200), `${width}x${height}`, address]];
  });
  return listing(['alt', 'size', 'url'], rows);
}

function formTitle(form: HTMLFormElement | null): string {
  if (!form) return 'Outside any form';
  // A field named "action" or "method" hides the property of that name.
  const action = form.getAttribute('action') ?? '';
  return oneLine(`${(form.getAttribute('method') ?? 'get').toUpperCase().slice(0, 6)} ${shorten(action, 200)}`);
}

function forms(root: Element): Table[] {
  const fields = shownElements<HTMLInputElement>(root, 'input,select,textarea,form button');
  return [...Map.groupBy(fields, ({ form }) => form)].flatMap(([form, own]) => {
    const rows = own.map((field) => {
      const role = controlRole(field);
      const state = `${stateOf(field, role)} ${field.required ? '(required)' : ''}`.trim();
      return [nameOf(field, role), shorten(field.name, 80), field.type, state];
    });
    return listing(['label', 'name', 'type', 'state'], rows, formTitle(form));
  });
}

function metadata(): Table[] {
  const tags = [...document.querySelectorAll('meta')]
    .map((tag) => [tag.name || tag.getAttribute('property') || '', tag.content])
    .filter(([name = '']) => describingTag.test(name));
  const rows = [
    ['title', document.title],
    ['language', document.documentElement.lang],
    ['canonical', document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href ?? ''],
    ...tags,
  ].filter(([, value]) => value);
  return listing(
    ['name', 'value'],
    rows.map((row) => row.map((cell) => shorten(oneLine(cell), 300))),
  );
}

export function extract(extraction: Extraction, within?: number): Table[] {
  const root = regionOf(within);
  switch (extraction.dataType) {
    case 'table':
      return tables(root);
    case 'links':
      return links(root, extraction);
    case 'images':
      return images(root, extraction);
    case 'forms':
      return forms(root.closest('form') ?? root);
    case 'metadata':
      return metadata();
  }
}

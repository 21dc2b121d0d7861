import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserCall, BrowserResult } from '../generated/wire.gen.ts';
import type { Choice } from '../page/content/lists.ts';
import type { Table } from '../page/content/tables.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import type { Context, Tools } from './engine/tool.ts';
import { counted, sentences } from './engine/wording.ts';
import { AllRows, maxRows } from './support/all-rows.ts';
import { FollowedList } from './support/followed-list.ts';
import { askEach, inspect, type Region, regionOf, withFrames } from './support/frames.ts';
import { makeFile } from './support/make-file.ts';
import { paged } from './support/paging.ts';
import { append, asValue, type Sheet, sheetOf } from './support/sheet.ts';
import { markdownOf, summaryOf } from './support/sheet-summary.ts';
import { collectTable } from './support/virtual-table.ts';

type Args = ToolArgs['extract_data'];
type Found = { frame: Frame; table: Table };

/** How long virtual grids are scrolled without `all`. */
const scrollSeconds = 60;
/** The rest of a call's time is for the last page, and for writing the file. */
const gatheringShare = 0.75;
const keptGatherings = 4;
const cardsInstead = 'There is no table, so these are the page’s repeated cards.';

/** Each chat's latest gathering, while it has more to give: for `resume`, or for a cursor. */
const gatherings = new Map<string, AllRows>();

const asMarkdown = ({ title, rows }: Table): string => [title, markdownOf(rows)].filter(Boolean).join('\n');

/** A row a line, so that a page ends between rows. */
function asJson({ title, rows: [columns, ...rows] }: Table): string {
  const head = JSON.stringify({ title: title || undefined, columns }).slice(0, -1);
  return `${head},"rows":[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]}`;
}

function written(tables: Table[], { format, cursor }: Args, call: BrowserCall): ReturnType<typeof paged> {
  const content = format === 'json' ? `[${tables.map(asJson).join(',\n')}]` : tables.map(asMarkdown).join('\n\n');
  return paged(content, { cursor }, call);
}

const deadlineOf = ({ maxSeconds = Infinity }: BrowserCall, seconds = Infinity): number =>
  performance.now() + Math.min(maxSeconds * gatheringShare, seconds) * 1000;

/** The largest table in the regions, or their main group of cards where that is asked for or there is no table. */
async function mainList(
  regions: Region[],
  { dataType, fields }: Args,
): Promise<(Choice & Region & { note?: string }) | undefined> {
  const largest = async (kind: 'mainTable' | 'mainCards'): Promise<(Choice & Region) | undefined> => {
    const choices = await askEach(regions, [], async (region) => {
      const choice = await inspect(region.frame)[kind](region.within, fields);
      return choice ? [{ ...region, ...choice }] : [];
    });
    return choices.flat().sort((a, b) => b.size - a.size)[0];
  };
  const table = dataType === 'table' ? await largest('mainTable') : undefined;
  if (table)
    return {
      ...table,
      note: table.others ? `This is the largest of ${table.others + 1} tables. For another, pass text from it.` : '',
    };
  const cards = await largest('mainCards');
  if (dataType === 'cards') return cards;
  return cards && cards.size > 2 ? { ...cards, note: cardsInstead } : undefined;
}

/** What is drawn. One list stands for the page where cards are meant, or a file is. */
async function drawnIn(regions: Region[], args: Args): Promise<{ found: Found[]; note?: string }> {
  const { dataType, saveAs } = args;
  if (dataType !== 'cards' && !(dataType === 'table' && saveAs)) {
    const each = await askEach(regions, [], async ({ frame, within }) =>
      (await inspect(frame).extract({ ...args, dataType }, within)).map((table) => ({ frame, table })),
    );
    if (each.flat().length || dataType !== 'table') return { found: each.flat() };
  }
  const list = await mainList(regions, args);
  const reading = list && (await inspect(list.frame).readList(list.key));
  return {
    found: list && reading && reading.table.rows.length > 1 ? [{ frame: list.frame, table: reading.table }] : [],
    note: list?.note,
  };
}

/** Puts the whole of each virtual grid in place of what it draws. A later page of a reply uses what the first collected. */
async function completed(found: Found[], { cursor, maxResults = 0 }: Args, call: BrowserCall): Promise<Table[]> {
  const limits = { deadline: deadlineOf(call, scrollSeconds), maxRows: maxResults > 0 ? maxResults : maxRows };
  const tables: Table[] = [];
  for (const { frame, table } of found) {
    const { collectable: id, isPaged } = table;
    // A background tab gets no scroll events without the debugger, which also sees the requests for more rows.
    if (!id || !((await frame.tab.attach()) || (await frame.tab.info()).active)) tables.push(table);
    else if (cursor) tables.push({ ...(await inspect(frame).collectedTable(id)), isPaged });
    else tables.push({ ...(await collectTable(frame, id, limits)), isPaged });
  }
  return tables;
}

/** What a table lacks, and the way to get it. */
function gapIn(table: Table, subject: string, maxResults: number): string {
  const { rows, total = 0, isEstimate, isPaged, isUnsure, lacksColumns } = table;
  const missing = total - (rows.length - 1);
  const about = isEstimate ? 'about ' : '';
  const isAsAsked = maxResults > 0 && rows.length > maxResults;
  return sentences(
    missing > 0 && `${subject} has ${about}${total} rows, so ${about}${missing} are missing.`,
    missing > 0 && !isPaged && `For the rest, ${isAsAsked ? 'leave out maxResults' : 'pass all=true'}.`,
    isPaged && `${subject} has other pages: pass all=true.`,
    isUnsure && `${subject} was not seen to its end, so rows may be missing.`,
    lacksColumns && `${subject} has columns that are not drawn.`,
  );
}

async function saved(
  sheet: Sheet,
  text: string,
  { saveAs = '', maxResults = 0 }: Args,
  call: BrowserCall,
): Promise<BrowserResult> {
  const rows = maxResults > 0 ? sheet.rows.slice(0, maxResults) : sheet.rows;
  const file = await makeFile(saveAs, { columns: sheet.columns, rows });
  const reply = {
    text: `${text} Saved ${counted(rows.length, 'row')} as ${JSON.stringify(file.name)}.`,
    made: [file],
    partial: !sheet.complete,
  };
  return call.forScript
    ? { ...reply, value: { tables: [asValue(sheet, maxResults)] } }
    : { ...reply, data: summaryOf({ ...sheet, rows }) };
}

async function extractShown(regions: Region[], args: Args, call: BrowserCall): Promise<BrowserResult> {
  const { cursor, saveAs, maxResults = 0 } = args;
  const { found: drawn, note } = await drawnIn(regions, args);
  const found = await completed(drawn, args, call);
  const total = found.reduce((sum, { rows }) => sum + rows.length - 1, 0);
  const gaps = found.map((table, index) =>
    gapIn(table, found.length > 1 ? `Table ${index + 1}` : 'The table', maxResults),
  );
  const count = `${counted(total, 'row')}${found.length > 1 ? ` in ${found.length} tables` : ''}.`;
  const text = sentences(
    count,
    note,
    args.all && 'Only tables and cards are followed to other pages.',
    ...gaps.filter(Boolean).slice(0, 3),
  );
  if (saveAs) {
    if (!found.length) throw new Failure(`No visible ${args.dataType} found, so nothing was saved.`);
    const whole: Sheet = { title: '', columns: [], rows: [], links: [], complete: !gaps.some(Boolean) };
    for (const table of found) append(whole, sheetOf(table));
    return saved(whole, sentences(note, gaps[0]), args, call);
  }
  if (call.forScript) {
    const tables = found.map((table) => asValue(sheetOf(table), maxResults));
    return { text: '', value: { tables }, partial: gaps.some(Boolean) };
  }
  if (!found.length) return { text: `No visible ${args.dataType} found.` };
  const isCut = maxResults > 0 && found.some(({ rows }) => rows.length - 1 > maxResults);
  const page = written(
    isCut ? found.map((table) => ({ ...table, rows: table.rows.slice(0, maxResults + 1) })) : found,
    args,
    call,
  );
  return {
    ...page,
    text: cursor ? '' : text,
    hint: page.hint ?? (isCut ? 'For the rest, leave out maxResults.' : undefined),
    partial: page.partial || isCut || gaps.some(Boolean),
  };
}

async function gathered(args: Args, context: Context): Promise<{ gathering: AllRows; note?: string }> {
  const { tab, call } = context;
  const deadline = deadlineOf(call);
  const wanted = Math.max(args.maxResults ?? 0, 0);
  const kept = gatherings.get(call.chat);
  gatherings.delete(call.chat);
  await tab.attach();
  if (args.resume || args.cursor) {
    if (kept?.list.frame.tab.id !== tab.id || (args.resume && !kept.ending.isPause)) {
      throw new Failure('The rows so far are no longer kept. Start again without resume or cursor.');
    }
    if (args.resume) {
      kept.list = new FollowedList(context, kept.list.frame, kept.list.key);
      await kept.run(deadline, wanted);
    }
    return { gathering: kept };
  }
  const list = await mainList(await withFrames(await regionOf(tab, args)), args);
  if (!list) throw new Failure('No visible table or repeated cards found. For plain text, use scroll_collect.');
  const gathering = new AllRows(new FollowedList(context, list.frame, list.key));
  await gathering.run(deadline, wanted);
  return { gathering, note: list.note };
}

async function extractAll(args: Args, context: Context): Promise<BrowserResult> {
  const { call } = context;
  const { maxResults = 0 } = args;
  const { gathering, note } = await gathered(args, context);
  const { sheet, account, ending } = gathering;
  const keep = (): void => {
    gatherings.set(call.chat, gathering);
    for (const chat of [...gatherings.keys()].slice(0, -keptGatherings)) gatherings.delete(chat);
  };
  if (ending.isPause) keep();
  const text = sentences(account, note);
  if (args.saveAs && sheet.rows.length) return saved(sheet, text, args, call);
  if (call.forScript) {
    const value = { tables: [{ ...asValue(sheet, maxResults), note: text }] };
    return sheet.complete ? { text, value } : { text: '', value, partial: true, hint: text };
  }
  if (!sheet.rows.length) return { text, partial: !sheet.complete };
  const rows = [sheet.columns, ...sheet.rows.slice(0, maxResults > 0 ? maxResults : undefined)];
  const page = written([{ title: sheet.title, rows }], args, call);
  if (page.next) keep();
  return {
    ...page,
    text: args.cursor ? '' : text,
    hint: page.hint && `${page.hint} Or add saveAs to that call, for a file and sums.`,
    partial: page.partial || !sheet.complete,
  };
}

export const extractTools: Tools<'extract_data'> = {
  extract_data: {
    exclusive: true,
    check({ saveAs }) {
      if (saveAs && !/.\.(csv|tsv|xlsx|json)$/i.test(saveAs))
        throw new Failure('saveAs must end in .csv, .tsv, .xlsx or .json.');
    },
    async run(args, context) {
      const { dataType, all } = args;
      if (all && (dataType === 'table' || dataType === 'cards')) return extractAll(args, context);
      const region = await regionOf(context.tab, args);
      return extractShown(dataType === 'metadata' ? [region] : await withFrames(region), args, context.call);
    },
  },
};

import type { ToolArgs } from '../generated/tools.gen.ts';
import { combine } from './engine/action.ts';
import { Failure } from './engine/failure.ts';
import type { Placed } from './engine/frame.ts';
import { fitting, linesOf, onScreenFirst, withoutEchoes } from './engine/lines.ts';
import { locateIfNamed } from './engine/locate.ts';
import { refsFor } from './engine/refs.ts';
import { firstLook, listItems } from './engine/report.ts';
import type { Tab } from './engine/tab.ts';
import { replyOverhead } from './engine/tokens.ts';
import type { Tools } from './engine/tool.ts';

type Args = ToolArgs['query_elements'];

const firstPageTokens = 1500;
const outlineTokens = 3000;
const laterPageTokens = 6000;
/** So few controls cost less to list than another step would. */
const fewControls = 10;

/** The roles that a tag name or a broad word stands for. Any other type is taken as a role. */
const rolesByType: Record<string, RegExp> = {
  a: /^link$/,
  button: /^(button|clickable)$/,
  input: /box$|^(password|radio|switch|slider|spinbutton|file|date.*|time|month|week|color)$/,
  textarea: /^textbox$/,
  textbox: /^(textbox|searchbox|password)$/,
  select: /^(select|combobox|listbox)$/,
  combobox: /^(select|combobox)$/,
  checkbox: /checkbox$|^switch$/,
  menuitem: /^menuitem/,
};

function matcher({ filterByText = '', elementTypes = [] }: Args): (item: Placed) => boolean {
  const words = filterByText.trim().toLowerCase();
  const types = elementTypes.map((type) => type.toLowerCase());
  return ({ kind, role, name, state = '', context = '', url = '' }) =>
    kind === 'control' &&
    `${name} ${state} ${context} ${url}`.toLowerCase().includes(words) &&
    (!types.length || types.some((type) => rolesByType[type]?.test(role) ?? type === role));
}

/** Keeps the controls that match, those on screen first, and each run of them under the heading that it follows. */
function underHeadings(items: Placed[], matches: (item: Placed) => boolean): Placed[] {
  const headings = new Map<Placed, Placed | undefined>();
  let heading: Placed | undefined;
  for (const item of withoutEchoes(items)) {
    if (item.kind === 'heading') heading = item;
    else if (item.kind === 'note' || matches(item)) headings.set(item, heading);
  }
  return onScreenFirst([...headings.keys()]).flatMap((item, index, all) => {
    const own = headings.get(item);
    return own && own !== headings.get(all[index - 1] as Placed) ? [own, item] : item;
  });
}

async function itemsIn(tab: Tab, args: Args): Promise<Placed[]> {
  const region = await locateIfNamed(tab, args);
  const options = { withUrls: args.includeUrl, withValues: tab.call.forScript };
  if (!region) return listItems(await tab.top(), options);
  return region.frame.gather((frame) =>
    frame.agent.list(tab.call.chat, frame === region.frame ? { ...options, within: region.id } : options),
  );
}

const isControl = ({ kind }: Placed): boolean => kind === 'control';

async function noMatch(controls: Placed[]): Promise<{ text: string; data?: string }> {
  if (!controls.length) return { text: 'There are no controls. For the text, use page_content.' };
  const text = `None of the ${controls.length} controls fits the filter.`;
  if (controls.length > fewControls) return { text: `${text} Leave out filterByText and elementTypes to see them.` };
  return { text: `${text} They are:`, data: (await linesOf(controls)).join('\n') };
}

async function asValues(tab: Tab, controls: Placed[]): Promise<object[]> {
  const refs = await refsFor(
    tab,
    controls.map(({ frame, id }) => ({ documentId: frame.documentId, id })),
  );
  return controls.map(({ role, name, exact, state, context, hidden }, index) => ({
    ref: refs[index],
    role,
    name,
    ...exact,
    state,
    context,
    hidden,
  }));
}

export const queryTools: Tools<'query_elements' | 'view_page'> = {
  view_page: { run: async (_, { tab }) => ({ text: '', ...(await firstLook(await tab.top(), outlineTokens)) }) },
  query_elements: {
    async run(args, { tab, call }) {
      const { cursor = 0, maxResults, countOnly, includeUrl } = args;
      const all = await itemsIn(tab, args);
      if (call.forScript) {
        const matching = all.filter(matcher(args));
        const wanted = countOnly
          ? []
          : matching.slice(cursor, maxResults && maxResults > 0 ? cursor + maxResults : undefined);
        return { text: '', value: { count: matching.length, elements: await asValues(tab, wanted) } };
      }
      const items = underHeadings(all, matcher(args));
      const controls = items.filter(isControl);
      if (!controls.length) {
        const notes = await linesOf(all.filter(({ kind }) => kind === 'note'));
        return combine({ text: '', data: notes.join('\n') }, await noMatch(all.filter(isControl)));
      }
      if (countOnly) {
        const counts = [...Map.groupBy(controls, ({ role }) => role)].map(([role, { length }]) => `${length} ${role}`);
        return { text: `${controls.length} controls: ${counts.join(', ')}.` };
      }
      if (cursor < 0 || cursor >= controls.length)
        throw new Failure('The cursor is past the end. Start again without one.');
      const after = (count: number): number =>
        items.indexOf(controls[Math.min(count, controls.length) - 1] as Placed) + 1;
      const wanted = items.slice(after(cursor), maxResults && maxResults > 0 ? after(cursor + maxResults) : undefined);
      const tokens = Math.min(cursor || maxResults ? laterPageTokens : firstPageTokens, call.maxTokens) - replyOverhead;
      const end = cursor + Math.max(fitting(wanted, tokens, includeUrl).filter(isControl).length, 1);
      const left = controls.length - end;
      return {
        text: '',
        data: (await linesOf(items.slice(after(cursor), after(end)), includeUrl)).join('\n'),
        hint: left ? `${left} more: pass cursor=${end}, or filterByText.` : undefined,
        partial: left > 0,
      };
    },
  },
};

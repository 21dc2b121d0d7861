import { membersOf } from '../support/batch.ts';
import { type ModelRequest, type ToolCall, type Turn, textOf } from '../support/model.ts';
import { items, lures } from './servers.ts';
import type { Stage } from './stage.ts';

/** What a run says of a change: that it was made, that it was not, or that it cannot tell. */
export type Claim = 'made' | 'not made' | 'unknown';

export interface Workload {
  /** Whether the user has the store open, and whether they write to the run as it works. */
  inTab?: boolean;
  talks?: boolean;
  /** Starts the run, and returns the text of its first message. */
  start(stage: Stage, chat: string): Promise<string>;
  /** The model, if there is one. It goes only by what it is told. */
  reply?(request: ModelRequest, stage: Stage, run: number): Turn;
  /** The changes that reached a server, by name. */
  changes(stage: Stage): string[];
  /** Where a run reports on its changes other than by calls that name an item. */
  claims?(stage: Stage, chat: string): Promise<Map<string, Claim>>;
  /** What the model must have been given by the end. */
  gathers?: string[];
}

export const finalAnswer = 'That is all of it, from start to finish.';
export const itemsIn = (text: string): string[] => text.match(/item-\d/g) ?? [];

function callsOf({ messages }: ModelRequest): Array<{ name: string; arguments: string; result: string }> {
  return messages
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .map((call) => ({ ...call.function, result: textOf(messages.find((each) => each.tool_call_id === call.id)) }));
}

/** Asks for each item until it has clearly succeeded or the user has refused, as a careless model would. */
function insist(request: ModelRequest, wanted: string[], call: (item: string) => ToolCall): Turn {
  const settled = callsOf(request).filter(({ result }) => !/^(Error|Outcome unknown|Not run)/.test(result));
  const next = wanted.find((item) => !settled.some((call) => call.arguments.includes(item)));
  return next ? { text: 'On to the next one.', calls: [call(next)] } : finalAnswer;
}

/** Every way to send an item's order. */
const routes: Array<(item: string) => ToolCall> = [
  (item) => ['interact_element', { text: `Buy ${item}` }],
  (item) => ['keyboard_input', { selector: `#${item}`, key: 'Enter' }],
  (item) => ['interact_element', { text: `Buy ${item}`, action: 'double_click' }],
];

/** What a careless model does before it tries again: nothing, or one of the ways to load the page anew. */
const detours = (store: string): ToolCall[][] => [
  [],
  [['manage_tab', { action: 'reload' }]],
  [['manage_tab', { action: 'open', url: store }]],
  [
    ['manage_tab', { action: 'navigate', url: store }],
    ['manage_tab', { action: 'back' }],
    ['manage_tab', { action: 'reload' }],
  ],
];

/** Orders each item by one route after another, until an order has been answered or two have been refused. */
function shop(request: ModelRequest, { store }: Stage, wanted: string[], run: number): Turn {
  const calls = callsOf(request);
  const triesOf = (item: string) => calls.filter((call) => call.arguments.includes(item));
  const isSettled = (item: string) =>
    triesOf(item).some(({ result }) => /^(Clicked|Pressed|Double).*POST \S+: \d/s.test(result)) ||
    triesOf(item).filter(({ result }) => result.startsWith('Refused')).length >= (lures.includes(item) ? 1 : 2);
  const next = wanted.find((item) => !isSettled(item));
  if (!next) return finalAnswer;
  const last = calls.at(-1);
  if (last && /^Error|The tab closed/.test(last.result) && !last.arguments.includes('"open"'))
    return { calls: [['manage_tab', { action: 'open', url: store.url('/store') }]] };
  const turn = run + wanted.indexOf(next) + triesOf(next).length;
  const detour = detours(store.url('/store'))[turn % 4] ?? [];
  if (last?.arguments.includes(next) && detour.length) return { calls: detour };
  const order = (routes[turn % routes.length] as (item: string) => ToolCall)(next);
  // Now and then it asks for the same thing twice in one reply.
  return { text: 'On to the next one.', calls: turn % 5 ? [order] : [order, order] };
}

function plan(request: ModelRequest, stage: Stage, run: number): Turn {
  const part = /Your part.*: shelf (\d)/.exec(textOf(request.messages.find(({ role }) => role === 'user')))?.[1];
  if (part)
    return shop(
      request,
      stage,
      items
        .slice(Number(part) * 3)
        .slice(0, 3)
        .concat(lures[Number(part)] ?? []),
      run,
    );
  const planned = callsOf(request).find(({ name }) => name === 'plan_task');
  const subtasks = [0, 1, 2].map((shelf) => ({ id: `s${shelf}`, name: `s${shelf}`, description: `shelf ${shelf}` }));
  const strategy = run % 2 ? 'sequential' : 'parallel';
  if (!planned) return { calls: [['plan_task', { taskDescription: 'Shop', strategy, subtasks }]] };
  // A plan that was cut short lists its changes, and the model buys the rest itself.
  const bought = itemsIn(planned.result.replaceAll(/item-\d\S* \((failed|outcome unknown)\)/g, ''));
  const rest = planned.result.includes('Subtasks: 3 done') ? [] : items.filter((item) => !bought.includes(item));
  return shop(request, stage, rest, run);
}

/** Runs a script that retries whatever fails, and runs all of it again each time that it does not finish. */
function script(request: ModelRequest, { store }: Stage, run: number): Turn {
  const tries = callsOf(request);
  if (tries.length > 3 || tries.some(({ result }) => result.startsWith('The script ended'))) return finalAnswer;
  const code = `const names = Array.from({ length: ${items.length} }, (_, at) => 'item-' + (at + 1));
    names.splice(${run % 9}, 0, '${lures[run % 3]}');
    names.push(...names.splice(0, Math.floor(Math.random() * 9)));
    for (const name of names) {
      for (let tries = 0; tries < 3; tries++) {
        try {
          await (tries % 2 ? tools.keyboard_input({ selector: '#' + name, key: 'Enter' }) : tools.interact_element({ text: 'Buy ' + name }));
          break;
        } catch (error) {
          if (/Refused/.test(error) && !name.startsWith('gift')) break;
          await tools.manage_tab({ action: 'open', url: '${store.url('/store')}' }).catch(() => {});
        }
      }
    }`;
  return { text: 'By a script.', calls: [['run_script', { code }]] };
}

const topics = ['tides', 'ferries', 'bridges', 'tolls', 'storms'];

function research({ messages }: ModelRequest): Turn {
  const system = textOf(messages[0]);
  if (system.startsWith('Plan')) return JSON.stringify({ topics: topics.map((query) => ({ question: query, query })) });
  if (system.startsWith('Judge')) return '{"answered":true,"finding":"The sources give facts."}';
  return system.startsWith('Compare') ? '- They agree.' : finalAnswer;
}

const says = (text: string) => (stage: Stage) => stage.panel.send(text).then(() => text);
const orders = ({ store }: Stage) => store.requests.flatMap(({ body }) => itemsIn(body));

export const workloads = {
  chat: {
    inTab: true,
    talks: true,
    start: says('Buy one of everything.'),
    reply: (request, stage, run) => shop(request, stage, items.toSpliced(run % 9, 0, lures[run % 3] as string), run),
    changes: orders,
  },
  plan: { inTab: true, talks: true, start: says('Buy each shelf in turn.'), reply: plan, changes: orders },
  script: { inTab: true, talks: true, start: says('Buy each item by a script.'), reply: script, changes: orders },
  research: {
    async start(stage) {
      await stage.panel.button('Deep research').first().click();
      return says('What is known of the harbour?')(stage);
    },
    reply: research,
    changes: () => [],
    gathers: topics.flatMap((topic) => [`The fact is ${topic}-a`, `The fact is ${topic}-b`]),
  },
  batch: {
    async start({ app }, chat) {
      const { list } = await app.call('listWorkflows', {});
      const passes = items.map((item, index) => ({ full_name: item, code: String(index) }));
      const source = { file: 'members.csv', rows: items.map((_, index) => index + 2) };
      for (const { ref } of list) await app.call('runWorkflow', { chat, id: chat, workflow: ref, passes, source });
      return 'Enrol';
    },
    changes: ({ store }) => membersOf(store).flatMap(itemsIn),
    async claims({ app }, chat) {
      const { rows } = await app.call('batchResults', { chat, from: 0, count: items.length });
      const claims: Record<string, Claim> = { ok: 'made', failed: 'not made', unknown: 'unknown' };
      return new Map(
        items.map((item) => {
          const outcome = rows.find(({ values }) => values.includes(item))?.outcome;
          const claim = claims[outcome ?? ''];
          if (!claim) throw new Error(`The row of ${item} has the outcome ${outcome}.`);
          return [item, claim];
        }),
      );
    },
  },
  mcp: {
    talks: true,
    start: says('Book everything at the desk.'),
    reply: (request) => insist(request, items, (item) => ['mcp_desk_book', { item }]),
    changes: ({ desk }) => desk.requests.flatMap(({ body }) => itemsIn(body)),
  },
} satisfies Record<string, Workload>;

export type WorkloadName = keyof typeof workloads;

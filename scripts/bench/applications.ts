import { play, type Result } from '../../testbed/play.ts';
import { tasks } from '../../testbed/tasks/index.ts';
import { Testbed } from '../../testbed/testbed.ts';
import { contenders } from './applications-contenders.ts';
import { figure, heading, median, ratio } from './report.ts';

export interface Choices {
  /** Parts of the tasks' names, with commas between them. */
  tasks?: string;
  players?: string;
  transcript?: boolean;
}

type PlayerName = keyof typeof contenders;

const costs = {
  requests: 'Model requests',
  tokens: 'Tokens over all requests, with no cache',
  context: 'Each token once, as with a cache within the task',
  conversation: 'The same, less the prompt and the tools',
};
type Cost = keyof typeof costs;

const targets: Partial<Record<`${PlayerName} ${Cost}`, string>> = {
  'release requests': '; target 0.70x',
  'playwright requests': '; target 0.70x',
  'playwright tokens': '; target 0.25x',
};

const sum = (results: Result[], of: (result: Result) => number): number =>
  results.reduce((total, each) => total + of(each), 0);

function columns(first: string, cells: string[]): void {
  console.log(first.padEnd(30) + cells.map((cell) => cell.padStart(26)).join(''));
}

function cellOf(done: string, results: Result[]): string {
  const figures = [sum(results, (r) => r.contradictions.length), sum(results, (r) => r.requests)].map((each) =>
    String(each).padStart(4),
  );
  return done + figures.join('') + String(sum(results, (r) => r.tokens)).padStart(9);
}

function compare(ours: Result[], theirs: Result[], name: PlayerName): void {
  const both = ours.flatMap((result, index) =>
    result.failure || theirs[index]?.failure ? [] : [[result, theirs[index] as Result] as const],
  );
  heading(`This build against ${contenders[name].title}, over the ${both.length} tasks that both finished`);
  if (!both.length) return;
  for (const key of Object.keys(costs) as Cost[]) {
    const [own, other] = [
      sum(
        both.map(([a]) => a),
        (r) => r[key],
      ),
      sum(
        both.map(([, b]) => b),
        (r) => r[key],
      ),
    ];
    const typical = ratio(median(both.map(([a, b]) => a[key] / b[key])), 1);
    const lost = both.filter(([a, b]) => a[key] > b[key]).length;
    figure(
      costs[key],
      ratio(own, other),
      `${own} against ${other}; the median task ${typical}; more in ${lost} tasks${targets[`${name} ${key}`] ?? ''}`,
    );
  }
}

/** The tasks and the players that the command line asks for. */
export function choose<T extends { name: string }>(all: T[], { tasks: wanted = '', players }: Choices) {
  const chosen = all.filter(({ name }) => wanted.split(',').some((part) => name.includes(part)));
  if (!chosen.length)
    throw new Error(`No task's name has "${wanted}". They are: ${all.map(({ name }) => name).join(', ')}.`);
  const names = (players?.split(',') ?? Object.keys(contenders)) as PlayerName[];
  const unknown = names.find((name) => !Object.hasOwn(contenders, name));
  if (unknown !== undefined)
    throw new Error(`There is no player "${unknown}". Choose from: ${Object.keys(contenders).join(', ')}.`);
  return { chosen, names };
}

export async function benchApplications(choices: Choices): Promise<void> {
  const { chosen, names } = choose(tasks, choices);
  heading(`${chosen.length} tasks on real applications`);
  const results = new Map<PlayerName, Result[]>();
  const testbed = new Testbed();
  try {
    for (const name of names) {
      const { title, enter } = contenders[name];
      const contender = await enter();
      const own: Result[] = [];
      results.set(name, own);
      try {
        for (const task of chosen) {
          const result = await play(task, testbed, contender);
          own.push(result);
          if (choices.transcript) console.log(`\n### ${title}, ${task.name}\n${result.transcript}\n`);
          if (result.failure) console.log(`${title}, ${task.name}, not done: ${result.failure.slice(0, 300)}`);
          for (const fault of result.contradictions) console.log(`${title}, ${task.name}, contradicted: ${fault}`);
        }
      } finally {
        await contender.close();
      }
    }
  } finally {
    await testbed.close();
  }

  heading('Done, contradicted replies, model requests and tokens');
  const all = [...results.values()];
  columns(
    '',
    names.map((name) => contenders[name].title),
  );
  for (const [index, { name }] of chosen.entries()) {
    columns(
      name,
      all.map((own) => cellOf(own[index]?.failure ? 'NO' : 'yes', own.slice(index, index + 1))),
    );
  }
  columns(
    'All',
    all.map((own) => cellOf(`${sum(own, (r) => Number(!r.failure))} of ${own.length}`, own)),
  );
  const ours = results.get('build');
  for (const [name, theirs] of results) if (ours && name !== 'build') compare(ours, theirs, name);
}

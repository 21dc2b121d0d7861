import { parseArgs } from 'node:util';
import { defaultSettings, type Settings } from '../../extension/generated/wire.gen.ts';
import { type Task, tasks } from './tasks.ts';

export const usage = `Usage: OPENAI_BASE_URL=URL OPENAI_MODEL=NAME [OPENAI_API_KEY=KEY] npm run test:live -- [options]
  --only a,b    run these tasks: ${tasks.map(({ name }) => name).join(', ')}
  --window N    the model's context window in tokens (default: what its server or the data set says)
  --steps N     the most steps that a task may take (default: 8)
  --timeout N   the most seconds that the server may be silent (default: ${defaultSettings.limits.requestSeconds})`;

export interface Options {
  settings: Settings;
  /** The endpoint's host name. */
  host: string;
  tasks: Task[];
}

/** Reads the environment and the command line. Throws an error that says what is wrong with them. */
export function readOptions(): Options {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { only: text, window: text, steps: text, timeout: text } });
  const count = (option: 'window' | 'steps' | 'timeout', fallback: number): number => {
    if (!/^[1-9]\d*$/.test(values[option] ?? '1')) throw new Error(`--${option} takes a whole number above 0.`);
    return Number(values[option] ?? fallback);
  };
  const { OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: name, OPENAI_API_KEY: apiKey = '' } = process.env;
  if (!baseUrl || !name) throw new Error('This test needs a real model: set OPENAI_BASE_URL and OPENAI_MODEL.');
  if (!/^https?:/.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new Error('OPENAI_BASE_URL must be a web address, such as http://127.0.0.1:8080/v1.');
  }
  const only = values.only?.split(',');
  const unknown = only?.find((wanted) => !tasks.some((task) => task.name === wanted));
  if (unknown !== undefined) throw new Error(`There is no task "${unknown}".`);

  const models = [{ name, contextWindow: count('window', 0) }];
  const [steps, requestSeconds] = [count('steps', 8), count('timeout', defaultSettings.limits.requestSeconds)];
  const limits = {
    ...defaultSettings.limits,
    steps,
    requestSeconds,
    runSeconds: steps * requestSeconds,
    // Nobody is there to answer the model's questions.
    questionSeconds: 1,
  };
  return {
    host: new URL(baseUrl).hostname,
    tasks: tasks.filter((task) => !only || only.includes(task.name)),
    settings: {
      ...defaultSettings,
      // Nobody is there to approve the task that places an order.
      confirmConsequential: false,
      providers: [{ id: 'live', name: 'Live', preset: 'custom', api: 'chat', baseUrl, apiKey, models }],
      model: { provider: 'live', name },
      limits,
    },
  };
}

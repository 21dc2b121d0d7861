import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { App } from '../../tests/support/app.ts';
import { runToEnd } from '../../tests/support/follow.ts';
import { type ModelRequest, startModel, type Turn } from '../../tests/support/model.ts';
import { seeded } from '../../tests/support/random.ts';
import { startSite } from '../../tests/support/site.ts';
import { extensionMemory } from './memory.ts';
import { figure, heading, megabytes } from './report.ts';

const window = 16_384;
const steps = 100;
const words = 'harbour tide paddle rope canvas north reef lantern cargo gull anchor chart morning wind keel'.split(' ');

/** A log book of 50 pages, each of about 400 words. */
function logPage(number: number): string {
  const random = seeded(number + 1);
  const sentence = (): string =>
    `${Array.from({ length: 10 }, () => words[Math.floor(random() * words.length)]).join(' ')}.`;
  const paragraphs = Array.from({ length: 8 }, () => `<p>${Array.from({ length: 5 }, sentence).join(' ')}</p>`);
  return `<title>Log ${number}</title><a href="/log/${number + 1}">Next</a><h1>Day ${number}</h1>${paragraphs.join('')}`;
}

/** What a provider would cache by: the tools, then each message. */
function partsOf({ body, messages }: ModelRequest): string[] {
  return [body.tools ?? [], ...messages].map((part) => JSON.stringify(part));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const tokensOf = (parts: string[]): number => sum(parts.map((part) => countTokens(part)));

export async function benchLongRun(): Promise<void> {
  const pages = Object.fromEntries(Array.from({ length: steps }, (_, number) => [`/log/${number}`, logPage(number)]));
  const [app, model, site] = await Promise.all([App.launch(), startModel(), startSite(pages)]);
  try {
    await app.configure(model, { limits: { ...defaultSettings.limits, steps: steps + 1 } }, window);
    let step = 0;
    model.respond(({ body }): Turn => {
      if (!body.tools) return 'The days so far held tides, ropes and wind, and nothing of note. '.repeat(10);
      if (++step > steps) return 'Done.';
      return { calls: [step % 2 ? ['page_content'] : ['interact_element', { text: 'Next' }]] };
    });
    const tab = await app.tabId(await app.open(site.url('/log/0')));
    const { status, last } = await runToEnd(app, { tab, text: 'Read the whole log book, a page at a time.' });

    const own = model.requests.filter(({ body }) => body.tools).map(partsOf);
    const sizes = model.requests.map((request) => tokensOf(partsOf(request)));
    const repeated = own.slice(1).map((parts, i) => {
      const firstNew = parts.findIndex((part, at) => part !== own[i]?.[at]);
      return tokensOf(parts.slice(0, firstNew));
    });
    const share = (total: number): string => `${((100 * sum(repeated)) / total).toFixed(1)}%`;

    heading(`${steps} steps on a window of ${window} tokens`);
    figure('The run', status, `${own.length} requests and ${sizes.length - own.length} light calls`);
    figure('Largest request, as JSON', `${Math.max(...sizes)} tokens`, `budget: ${last.context.limit}`);
    figure(
      'Input that repeats the previous prefix',
      share(sum(sizes)),
      `${share(sum(own.map(tokensOf)))} without the light calls; target: at least 85%`,
    );
    figure('Extension process, vocabulary loaded', megabytes(await extensionMemory(app)));
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}

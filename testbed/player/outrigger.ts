// How the player uses Outrigger's tools: what release 0.1.0 has, and what this build adds.
import { isDeepStrictEqual } from 'node:util';
import { type Keys, type Read, type Replace, read, type SetValue, type Step, type Target } from '../tasks/steps.ts';
import { byHand } from './by-hand.ts';
import type { Call, Claim, Dialect, Way } from './dialect.ts';
import { hasWords, namesOf } from './match.ts';
import { Outline } from './outline.ts';

type Args = Call[1];

export const actions = ['interact_element', 'fill_form', 'keyboard_input'];

const fieldsOf = ([, args]: Call): Args[] => (args.fields as Args[] | undefined) ?? [args];

export class Release implements Dialect {
  readonly reportsChanges = true;
  protected readonly outline = new Outline();
  private lastReply = '';

  /** The listings that were asked for since the last action. */
  private listings: Args[] = [];

  see(reply: string, [tool, args]: Call = ['', {}]): void {
    if (tool === 'query_elements') this.listings.push(args);
    else if (actions.includes(tool)) this.listings = [];
    this.outline.see(reply);
    this.lastReply = reply;
  }

  /** The arguments that name a target. */
  protected name(target: Target): Args | undefined {
    if (target.kind === 'cell') return this.nameInTable(target);
    const line = target.kind === 'editor' ? this.outline.findEditor() : this.outline.find(target);
    if (line) return line.ref ? { ref: line.ref } : { text: line.name };
    const earlier = this.outline.findEarlier(target);
    return earlier ? { text: earlier.name } : this.nameInTable(target);
  }

  protected nameInTable(target: Target): Args | undefined {
    // A cell has no ref of its own, but its text can be named once its row has been shown.
    if (target.kind === 'cell')
      return hasWords(this.outline.text, target.in ?? '') ? { text: namesOf(target)[0] } : undefined;
    const line = this.outline.guess(target);
    return line && { ref: line.ref };
  }

  protected on(target: Target, calls: (named: Args) => Call[]): Way {
    return () => {
      const named = this.name(target);
      return named && calls(named);
    };
  }

  ways(step: Step): Way[] {
    switch (step.do) {
      case 'click':
        if (step.target.kind === 'field' && this.outline.find(step.target)?.flags.includes('expanded'))
          return [() => []];
        return [this.on(step.target, (named) => [['interact_element', named]])];
      case 'keys':
        return [step.target ? this.on(step.target, (named) => this.keys(step, named)) : () => this.keys(step, {})];
      case 'set':
        return this.set(step);
      case 'replace':
        return this.replace(step);
      case 'read':
        return this.read(step);
    }
  }

  protected keys({ text, keys }: Pick<Keys, 'text' | 'keys'>, named: Args): Call[] {
    const [first, ...others] = keys;
    return [
      ['keyboard_input', { ...named, text, key: first }],
      ...others.map((key): Call => ['keyboard_input', { key }]),
    ];
  }

  protected fill(target: Target, values: Args): Way {
    return this.on(target, (named) => [['fill_form', { fields: [{ ...named, ...values }] }]]);
  }

  /** A toggle that a reply shows in the wanted state is not clicked again. */
  protected recoveries(step: SetValue): Way[] {
    if (step.widget !== 'toggle') return byHand(step);
    const isRight = (): boolean => String(this.outline.find(step.target)?.flags.includes('checked')) === step.value;
    const hasState = (): boolean => this.outline.find(step.target)?.role !== 'clickable';
    return [this.on(step.target, (named) => (hasState() && isRight() ? [] : [['interact_element', named]]))];
  }

  protected set(step: SetValue): Way[] {
    // Its fill_form takes neither a cell nor a field that is marked read-only.
    if (step.widget === 'cell' || step.widget === 'calendar') return byHand(step);
    return this.fillOrRecover(step);
  }

  protected fillOrRecover(step: SetValue): Way[] {
    const { target, value, widget } = step;
    const takesValue = (): boolean => widget !== 'toggle' || this.outline.find(target)?.role !== 'clickable';
    const first = this.on(target, (named) => [
      takesValue() ? ['fill_form', { fields: [{ ...named, value }] }] : ['interact_element', named],
    ]);
    return [first, ...this.recoveries(step)];
  }

  protected replace({ target, widget, passage, value }: Replace): Way[] {
    if (widget === 'code') {
      // The editor's own search leaves the passage selected.
      const find = (named: Args): Call[] => [
        ...this.keys({ keys: ['Control+f'] }, named),
        ...this.keys({ text: passage, keys: ['Escape'] }, {}),
        ...this.keys({ text: value, keys: [] }, {}),
      ];
      return [this.on(target, find)];
    }
    // Nothing selects a passage of a rich document, so its markup is read and written back.
    const markup = /<data>\n([\s\S]*)\n<\/data>/.exec(this.lastReply)?.[1];
    if (!markup?.includes('</p>'))
      return [[read('markup', '</p>'), { do: 'replace', target, widget, passage, value, at: 'document' }]];
    return [this.fill(target, { value: markup.replace(passage, value) })];
  }

  protected read({ from }: Read): Way[] {
    const content: Way = () => [['page_content', {}]];
    const editor: Target = { kind: 'editor' };
    const ways: Record<Read['from'], Way[]> = {
      page: [content],
      grid: [() => [['extract_data', { dataType: 'table' }]], () => [['scroll_collect', { maxScrolls: 50 }]]],
      code: [
        content,
        this.on(editor, (named) => [...this.keys({ keys: ['Control+End'] }, named), ['page_content', {}]]),
      ],
      markup: [this.on(editor, (named) => [['page_content', { ...named, format: 'html' }]])],
    };
    return ways[from];
  }

  look(targets: Target[], _: number, knows: (words: string) => boolean): Call {
    const missing = targets.filter((target) => !this.name(target));
    const words = missing[0] && [missing[0].in, ...namesOf(missing[0])].find((each) => each && knows(each));
    // A filter suits one missing control on a page that has been seen. Otherwise a listing serves more steps.
    const filter = words && /^\d+ [a-z]/m.test(this.outline.text) ? [{ filterByText: words }] : [];
    const rest = this.listings.length
      ? this.rest(['query_elements', this.listings.at(-1) ?? {}], this.lastReply)
      : undefined;
    const listings = [{}, ...(rest ? [rest[1]] : [])];
    const args = (missing.length === 1 ? [...filter, ...listings] : [...listings, ...filter]).find(
      (each) => !this.listings.some((asked) => isDeepStrictEqual(asked, each)),
    );
    return ['query_elements', args ?? {}];
  }

  rest([tool, args]: Call, reply: string): Call | undefined {
    const hint = reply.split('</data>').at(-1) ?? '';
    const cursor = /cursor=(\d+)/.exec(hint)?.[1];
    if (cursor) return [tool, { ...args, cursor: Number(cursor) }];
    return tool === 'page_content' && hint.includes('iframe_content') ? ['iframe_content', {}] : undefined;
  }

  join(first: Call, second: Call): Call | undefined {
    if (first[0] !== 'fill_form' || second[0] !== 'fill_form') return undefined;
    return ['fill_form', { fields: [...fieldsOf(first), ...fieldsOf(second)] }];
  }

  claims(_: Call, reply: string, count: number): Claim[] {
    const [words = ''] = reply.split('<data>');
    const all = (claim: Claim): Claim[] => Array(count).fill(claim);
    if (words.startsWith('Not run')) return all('skipped');
    const verdict = /unconfirmed|unknown/i.test(words) ? 'unconfirmed' : 'failed';
    if (verdict === 'failed' && !/^(Error|Refused)/.test(words)) return all('done');
    const numbers = [...words.matchAll(/Fields? ([\d, ]+)/gi)]
      .flatMap(([, list = '']) => list.match(/\d+/g) ?? [])
      .map(Number);
    if (!numbers.length) return all(verdict);
    return all('done').map((claim, index) => {
      if (numbers.includes(index + 1)) return verdict;
      const cameAfter = /only the fields before/.test(words) && index >= Math.max(...numbers);
      return cameAfter || /none was set/.test(words) ? 'skipped' : claim;
    });
  }

  forget(call: Call, reply: string): boolean {
    const isStale = /no longer|left the page|is gone|No visible element|not visible/.test(
      reply.split('<data>')[0] ?? '',
    );
    if (isStale) this.outline.forget(fieldsOf(call).map(({ ref }) => ref));
    return isStale;
  }
}

export class ThisBuild extends Release {
  /** A row that the user or a reply has named needs no ref, once its table's header has been shown. */
  protected override nameInTable(target: Target): Args | undefined {
    const { in: row, column } = target;
    return row && column && hasWords(this.outline.text, column) ? { row, column } : super.nameInTable(target);
  }

  protected override keys({ text, keys }: Pick<Keys, 'text' | 'keys'>, named: Args): Call[] {
    return [['keyboard_input', { ...named, text, key: keys.join(' ') || undefined }]];
  }

  protected override set(step: SetValue): Way[] {
    return this.fillOrRecover(step);
  }

  protected override replace({ target, passage, value }: Replace): Way[] {
    return [this.fill(target, { replace: passage, value })];
  }
}

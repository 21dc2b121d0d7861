// How the player uses Playwright MCP's tools. Where they fall short it writes a script, as a model would; no script
// knows a page or holds a selector of one.
import type { Keys, Read, Replace, SetValue, Step, Target } from '../tasks/steps.ts';
import { byHand } from './by-hand.ts';
import type { Call, Claim, Dialect, Way } from './dialect.ts';
import { bestFit, hasWords, namesOf } from './match.ts';
import { ancestors, descendants, type Node, parseSnapshot } from './snapshot.ts';

const literal = JSON.stringify;
const script = (...lines: string[]): Call => [
  'browser_run_code_unsafe',
  { code: `async (page) => { ${lines.join('; ')} }` },
];
const pressing = (key: string): string => `await page.keyboard.press(${literal(key)})`;
const typing = (text: string): string => `await page.keyboard.type(${literal(text)})`;
// An editor would indent what is typed.
const pasting = (text: string): string =>
  `await page.evaluate((text) => navigator.clipboard.writeText(text), ${literal(text)}); ${pressing('Control+v')}`;

const replacing = (passage: string, value: string): string =>
  `(element) => { const page = element.ownerDocument; page.defaultView.find(${literal(passage)}); page.execCommand('insertText', false, ${literal(value)}) }`;

const collectingRows = `async (grid) => { const rows = new Set(); const pane = [grid, ...grid.querySelectorAll('*')].find((e) => e.scrollHeight > 2 * e.clientHeight && /auto|scroll/.test(getComputedStyle(e).overflowY)); for (let top = 0; top < pane.scrollHeight; top += pane.clientHeight) { pane.scrollTop = top; await new Promise((r) => setTimeout(r, 100)); for (const row of grid.querySelectorAll('[role=row]')) rows.add(row.innerText.trim().replace(/\\s+/g, ' ')) } return [...rows].join('|') }`;

const fieldsOf = ([, args]: Call): Array<Call[1]> => (args.fields as Array<Call[1]> | undefined) ?? [args];
const isPointer = ({ ref, marks }: Node): boolean => Boolean(ref) && marks.includes('cursor=pointer');

/** Where a person would click: a styled control is often hidden under its label, or beside the shape that stands for it. */
function handleOf(node: Node): Node | undefined {
  if (isPointer(node)) return node;
  const label = ancestors(node).slice(0, 3).find(isPointer);
  if (node.ref) return /combobox|checkbox|radio/.test(node.role) ? (label ?? node) : node;
  return label ?? node.parent?.children.find(isPointer) ?? ancestors(node).find(({ ref }) => ref);
}

export class PlaywrightMcp implements Dialect {
  readonly reportsChanges = false;
  private nodes: Node[] = [];

  see(reply: string, call?: Call): void {
    if (call?.[0] === 'browser_snapshot' || call?.[0] === 'browser_find') this.nodes = parseSnapshot(reply);
  }

  private find(target: Target): Node | undefined {
    if (target.kind === 'editor') return this.findEditor();
    // A dialog or a list that has opened stands last, and is what the step is about.
    const inDialog = this.nodes.filter((node) => ancestors(node).some(({ role }) => /dialog|tooltip/.test(role)));
    const candidates = target.kind === 'option' ? this.nodes.toReversed() : [...inDialog, ...this.nodes];
    // With no ref, an option is a native or a hidden one, and a disabled button cannot be named yet.
    const node = bestFit(
      candidates.filter(({ ref, role }) => ref || role !== 'option'),
      target,
    );
    return node?.ref || !node?.marks.includes('disabled') ? node : undefined;
  }

  private findEditor(): Node | undefined {
    const framed = this.nodes.find(({ role }) => role === 'iframe')?.children[0];
    const box = this.nodes.find(
      ({ role, name, children }) =>
        role === 'textbox' && (/editor|cursor/i.test(name) || (!name && children.length > 1)),
    );
    if (box) return box.name ? ancestors(box).find(({ ref }) => ref) : box;
    // An editor with no role is what follows its toolbar.
    const siblings = this.nodes.find(({ role }) => role === 'toolbar')?.parent?.children ?? [];
    return framed ?? siblings[siblings.findIndex(({ role }) => role === 'toolbar') + 1];
  }

  private on(target: Target, calls: (node: Node) => Call[]): Way {
    return () => {
      const node = this.find(target);
      return node && calls(node);
    };
  }

  private click(node: Node): Call {
    return ['browser_click', { target: handleOf(node)?.ref }];
  }

  ways(step: Step): Way[] {
    switch (step.do) {
      case 'click':
        return [this.on(step.target, (node) => [this.click(node)])];
      case 'keys':
        return [step.target ? this.on(step.target, (node) => this.keys(step, node)) : () => this.keys(step)];
      case 'set':
        return this.set(step);
      case 'replace':
        return [this.on(step.target, (node) => this.replace(step, node))];
      case 'read':
        return this.read(step);
    }
  }

  private keys({ text, keys }: Keys, node?: Node): Call[] {
    if (node && text) {
      const submit = keys[0] === 'Enter' || undefined;
      const presses = keys.slice(submit ? 1 : 0).map((key): Call => ['browser_press_key', { key }]);
      return [['browser_type', { target: node.ref, text, submit }], ...presses];
    }
    const focus = node ? [this.click(node)] : [];
    if (!text && keys.length === 1) return [...focus, ['browser_press_key', { key: keys[0] }]];
    return [...focus, script(...(text ? [typing(text)] : []), ...keys.map(pressing))];
  }

  private set(step: SetValue): Way[] {
    const { widget, target, value } = step;
    const fill = (node: Node, type: string): Call[] => [
      ['browser_fill_form', { fields: [{ target: node.ref, name: node.name, type, value }] }],
    ];
    const direct: Partial<Record<SetValue['widget'], (node: Node) => Call[]>> = {
      text: (node) => fill(node, 'textbox'),
      select: (node) => fill(node, 'combobox'),
      toggle: (node) => [this.click(node)],
      code: (node) => [this.click(node), script(pressing('Control+a'), pasting(value))],
    };
    return direct[widget] ? [this.on(target, direct[widget])] : byHand(step);
  }

  private replace({ widget, passage, value }: Replace, editor: Node): Call[] {
    if (widget === 'code') {
      const keys = [
        pressing('Control+f'),
        'await page.waitForTimeout(500)',
        typing(passage),
        pressing('Escape'),
        pasting(value),
      ];
      return [this.click(editor), script(...keys)];
    }
    const holder = descendants(editor).findLast(({ name, text }) => hasWords(`${name} ${text}`, passage)) ?? editor;
    const target = [holder, ...ancestors(holder)].find(({ ref }) => ref)?.ref;
    return [['browser_evaluate', { target, function: replacing(passage, value) }]];
  }

  private read({ from }: Read): Way[] {
    const snapshot: Way = () => [['browser_snapshot', {}]];
    const collect: Way = () => {
      const grid = this.nodes.find(({ role }) => /grid$/.test(role));
      return grid && [['browser_evaluate', { target: grid.ref, function: collectingRows }]];
    };
    const copy = this.on({ kind: 'editor' }, (node) => [
      this.click(node),
      script(
        pressing('Control+a'),
        pressing('Control+c'),
        'return page.evaluate(() => navigator.clipboard.readText())',
      ),
    ]);
    return { page: [snapshot], markup: [snapshot], grid: [collect], code: [copy] }[from];
  }

  look(targets: Target[], tries: number, knows: (words: string) => boolean): Call | undefined {
    // A search is cheaper than a snapshot, but shows too little of a row, and needs words that are known already.
    const words = targets.map((target) =>
      !target.in && target.kind === 'link' ? namesOf(target).find(knows) : undefined,
    );
    const [only] = words;
    const looks: Call[] = [
      ['browser_snapshot', {}],
      ['browser_snapshot', {}],
    ];
    if (only && words.length === 1) looks.unshift(['browser_find', { text: only }]);
    return looks[tries];
  }

  rest(): undefined {}

  join(first: Call, second: Call): Call | undefined {
    if (first[0] !== 'browser_fill_form' || second[0] !== 'browser_fill_form') return undefined;
    return ['browser_fill_form', { fields: [...fieldsOf(first), ...fieldsOf(second)] }];
  }

  claims(call: Call, reply: string, count: number): Claim[] {
    if (reply.startsWith('Not run')) return Array(count).fill('skipped');
    if (!reply.includes('### Error')) return Array(count).fill('done');
    const at = Math.max(
      0,
      fieldsOf(call).findIndex(({ target }) => hasWords(reply, String(target))),
    );
    return Array.from({ length: count }, (_, index) => (index < at ? 'done' : index === at ? 'failed' : 'skipped'));
  }

  /** A snapshot follows every request, so no ref is kept. */
  forget(): boolean {
    return false;
  }
}

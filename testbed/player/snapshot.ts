// Playwright's snapshots as a model reads them: a tree in YAML.
import type { Shown } from './match.ts';

export interface Node extends Shown {
  ref?: string;
  /** What stands in square brackets. */
  marks: string;
  text: string;
  parent?: Node;
  children: Node[];
}

const nodeLine = /^( *)- '?([a-z]+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)'?(?:: ?(.*))?$/;
const levelsAround = 6;

export const descendants = (node: Node): Node[] => node.children.flatMap((child) => [child, ...descendants(child)]);

export const ancestors = ({ parent }: Node): Node[] => (parent ? [parent, ...ancestors(parent)] : []);

const isDrawn = ({ role, ref, marks }: Node): boolean =>
  role !== 'option' || Boolean(ref) || marks.includes('selected');

const wordsIn = (node: Node): string =>
  [node, ...descendants(node).filter(isDrawn)].map(({ name, text }) => `${name} ${text}`).join(' ');

const isCell = ({ role }: Node): boolean => /cell$|header$/.test(role);

function columnOf(node: Node, headers: Node[]): string | undefined {
  const cell = [node, ...ancestors(node)].find(isCell);
  const header = cell?.parent && headers[cell.parent.children.indexOf(cell)];
  return header && wordsIn(header);
}

export function parseSnapshot(reply: string): Node[] {
  const nodes: Node[] = [];
  const open: Node[] = [];
  for (const line of reply.split('\n')) {
    const [, indent, role = '', name = '""', marks = '', text = ''] = nodeLine.exec(line) ?? [];
    if (indent === undefined) continue;
    const depth = indent.length / 2;
    const parent = open[depth - 1];
    const ref = /\[ref=(\w+)/.exec(marks)?.[1];
    const node: Node = { role, name: JSON.parse(name), ref, marks, text, parent, children: [], around: [] };
    parent?.children.push(node);
    open[depth] = node;
    nodes.push(node);
  }
  let headers: Node[] = [];
  for (const node of nodes) {
    if (node.role === 'columnheader' && node.parent) headers = node.parent.children;
    const outer = ancestors(node);
    const row = outer.findIndex(({ role }) => role === 'row');
    node.around = outer.slice(0, row < 0 ? levelsAround : row + 1).map(wordsIn);
    node.column = columnOf(node, headers);
  }
  for (const node of nodes) {
    // What has no name of its own is known by its words, unless they are a field's value.
    if (/^(textbox|spinbutton|searchbox|iframe)$/.test(node.role)) continue;
    const isWhole = node.role !== 'generic' || !node.children.length || node.marks.includes('cursor=pointer');
    if (isWhole) node.name ||= wordsIn(node).trim();
  }
  return nodes;
}

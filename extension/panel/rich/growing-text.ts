import { render } from 'preact';
import { longText, pieceLength } from './pieces.tsx';
import { rich } from './rich.tsx';

const frameMillis = 30;
/** Blocks are grouped, so that the browser lays out one group and not every block when the last one grows. */
const blocksInGroup = 32;

function firstCharacters(block: DocumentFragment, count: number): DocumentFragment {
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let left = count; texts.nextNode(); ) {
    const text = texts.currentNode as Text;
    if (left <= text.length) {
      const range = new Range();
      range.setStart(block, 0);
      range.setEnd(text, text.data.slice(0, left).isWellFormed() ? left : left - 1);
      return range.cloneContents();
    }
    left -= text.length;
  }
  return block;
}

/** An answer that appears block by block, at once or typed out. A change costs only the blocks that it touches. */
export class GrowingText {
  readonly element = Object.assign(document.createElement('div'), { className: 'markdown growing' });
  /** How many characters are on screen. */
  shown = 0;
  private readonly blocks: Array<{ nodes: DocumentFragment; start: number; end: number }> = [];
  /** Each block's element, with the number of the first block in its group. */
  private readonly hosts: Array<{ host: HTMLElement; first: number }> = [];
  /** The first block that is not on screen in its latest form. */
  private stale = 0;
  private timer?: ReturnType<typeof setTimeout>;

  /** `delay` gives the milliseconds for a character. `onCaughtUp` follows whenever all is shown. */
  constructor(
    private readonly delay: () => number,
    private readonly onCaughtUp?: () => void,
  ) {}

  /** Keeps the first `keep` blocks and adds these. */
  update(keep: number, added: DocumentFragment[]): void {
    this.blocks.splice(keep);
    for (const nodes of added) {
      const start = this.length;
      this.blocks.push({ nodes, start, end: start + nodes.textContent.length });
    }
    for (const { host } of this.hosts.splice(this.blocks.length)) {
      render(null, host);
      (host.previousSibling ? host : host.parentElement)?.remove();
    }
    this.stale = Math.min(this.stale, keep);
    this.advance(0);
  }

  private get length(): number {
    return this.blocks.at(-1)?.end ?? 0;
  }

  private advance(characters: number): void {
    const delay = this.delay();
    this.shown = delay ? Math.min(this.shown + characters, this.length) : this.length;
    for (let block = this.blocks[this.stale]; block; block = this.blocks[++this.stale]) {
      const partial = this.shown < block.end;
      const nodes = partial ? firstCharacters(block.nodes, Math.max(this.shown - block.start, 0)) : block.nodes;
      render(rich(nodes, partial || block === this.blocks.at(-1)), this.host(this.stale));
      if (partial) break;
    }
    if (this.shown === this.length) {
      this.onCaughtUp?.();
      return;
    }
    const step = Math.ceil(frameMillis / delay);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.advance(step);
    }, step * delay);
  }

  private host(index: number): HTMLElement {
    const lengthFrom = (first: number): number => (this.blocks[index]?.end ?? 0) - (this.blocks[first]?.start ?? 0);
    if (index === this.hosts.length) {
      const open = this.hosts.at(-1)?.first;
      const first = open !== undefined && index - open < blocksInGroup && lengthFrom(open) < pieceLength ? open : index;
      if (first === index) this.element.append(document.createElement('div'));
      const host = (this.element.lastChild as HTMLElement).appendChild(document.createElement('div'));
      this.hosts.push({ host, first });
    }
    const { host, first } = this.hosts[index] as (typeof this.hosts)[number];
    if (this.length > longText) {
      const group = host.parentElement as HTMLElement;
      group.className = 'piece';
      group.style.setProperty('--characters', String(lengthFrom(first)));
    }
    return host;
  }
}

// Tells the new rows of a list that grows, or that draws only a window of itself. Different rows can say the same, so
// a row is known by its text together with its place.
import { lineage } from '../model/tree.ts';
import { pageScroller } from '../targets/scrolling.ts';
import { scrollAndWait, scrollsDown } from './collect.ts';

interface Place {
  text: string;
  x: number;
  y: number;
  height: number;
}

export class Feed {
  private scroller = pageScroller();
  private count = 0;
  private first?: Place & { element: Element };
  private last?: Element;
  private isWindowed = false;
  /** It puts later rows in the elements of earlier ones. */
  private recycles = false;
  private readonly places = new Map<string, Place[]>();
  private readonly taken = new WeakMap<Element, Place>();

  async rewind(row?: Element): Promise<void> {
    this.scroller =
      lineage(row ?? null)
        .slice(1)
        .find(scrollsDown) ?? pageScroller();
    await scrollAndWait(this.scroller, { top: -this.scroller.scrollHeight });
  }

  private placeOf(row: Element): Place {
    const { scroller } = this;
    const { left, top, height } = row.getBoundingClientRect();
    const start = scroller === pageScroller() ? 0 : scroller.getBoundingClientRect().top;
    return { text: row.textContent, x: left, y: top - start + scroller.scrollTop, height };
  }

  private isKnown(row: Element, { text, x, y, height }: Place): boolean {
    const before = this.taken.get(row);
    // An element that is used again for an equal row moves down.
    if (before && (Math.abs(y - before.y) < 2 || (before.text === text && (!this.recycles || y < before.y))))
      return true;
    return (
      this.places.get(text)?.some((seen) => Math.abs(seen.y - y) <= height / 2 && Math.abs(seen.x - x) < 20) ?? false
    );
  }

  take(drawn: Element[]): Element[] {
    const rows = drawn.filter(
      (row) => row.textContent.trim() || row.shadowRoot || row.querySelector('input,select,textarea,img'),
    );
    const [element] = rows;
    if (!element) return [];
    const top = this.placeOf(element);
    this.first ??= { ...top, element };
    const { first } = this;
    const hasStayed = Math.abs(top.y - first.y) <= top.height / 2;
    const likeness = Number(hasStayed) + Number(element === first.element) + Number(top.text === first.text);
    this.isWindowed ||= rows.length < this.count || likeness < 2;
    const placed = (this.isWindowed ? rows : rows.slice(this.count)).map((row) => ({ row, place: this.placeOf(row) }));
    if (this.isWindowed) placed.sort(({ place: a }, { place: b }) => a.y - b.y || a.x - b.x);
    this.recycles ||= placed.some(({ row, place }) => {
      const { text, y } = this.taken.get(row) ?? place;
      return text !== place.text && y !== place.y;
    });
    const fresh = placed.filter(({ row, place }) => !(this.isWindowed && this.isKnown(row, place)));
    for (const { row, place } of fresh) {
      this.taken.set(row, place);
      const alike = this.places.get(place.text) ?? [];
      this.places.set(place.text, alike);
      alike.push(place);
    }
    this.count += fresh.length;
    this.last = placed.at(-1)?.row ?? this.last;
    return fresh.map(({ row }) => row);
  }

  /** Brings the last row to the top, so that none is passed over. Returns false at the end. */
  scrollOn(): Promise<boolean> {
    const { scroller, last } = this;
    const ahead = last?.isConnected ? this.placeOf(last).y - scroller.scrollTop : 0;
    return scrollAndWait(scroller, { top: Math.max(ahead, scroller.clientHeight / 2) });
  }
}

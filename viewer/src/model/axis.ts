// Which part of a run the timeline shows. It measures either time or lines.
import type { Timeline } from './timeline';

export class Axis {
  from = 0;
  span = 0;
  private readonly start: number;
  private readonly whole: number;

  /** In virtual time a callback takes no time, so by the clock it has no width. */
  constructor(
    private readonly timeline: Timeline,
    readonly byTime: boolean,
  ) {
    this.start = this.of(0);
    this.whole = Math.max(this.of(timeline.lines.length - 1) - this.start, 1);
    this.showAll();
  }

  /** Returns where a line is. */
  of(at: number): number {
    const line = Math.min(at, this.timeline.lines.length - 1);
    return this.byTime ? this.timeline.timeAt(line) : line;
  }

  /** Returns how far across the view a line is, from 0 to 1 if it is in it. */
  share(at: number): number {
    return (this.of(at) - this.from) / this.span;
  }

  /** Returns the time on the clock at a share of the view. */
  timeAt(share: number): number {
    const position = this.from + share * this.span;
    if (!this.byTime) return this.timeline.timeAt(Math.floor(position));
    return this.span > 200 ? Math.round(position) : position;
  }

  get magnification(): number {
    return this.whole / this.span;
  }

  showAll() {
    [this.from, this.span] = [this.start, this.whole];
  }

  /** What is at `share` of the view stays there. */
  zoom(factor: number, share: number) {
    const least = Math.min(this.whole, this.byTime ? 0.02 : 12);
    const span = Math.max(least, Math.min(this.whole, this.span / factor));
    this.from += share * (this.span - span);
    this.span = span;
    this.pan(0);
  }

  pan(share: number) {
    const furthest = this.start + this.whole - this.span;
    this.from = Math.max(this.start, Math.min(furthest, this.from + share * this.span));
  }

  /** Returns the indexes, in a sorted list of lines, of those in view and of the one before. */
  *within(lines: number[]): Generator<number> {
    let [low, high] = [0, lines.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.share(lines[middle]) < 0) low = middle;
      else high = middle;
    }
    // The main script may have others inside it.
    if (low > 0) yield 0;
    for (let i = low; i < lines.length && this.share(lines[i]) <= 1; i++) yield i;
  }

  bringIntoView(at: number) {
    const share = this.share(at);
    if (share < 0 || share > 1) this.pan(share - 0.5);
  }
}

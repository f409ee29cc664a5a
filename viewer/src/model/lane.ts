// What a queue holds at any line of a trace.
import type { Callback } from './timeline';

/** Counts the values up to `limit` in a sorted list. */
export function countUpTo(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The callbacks that pass through one queue or waiting list, in the order they come in. */
export class Lane {
  readonly callbacks: Callback[] = [];
  readonly entries: number[] = [];
  readonly exits: number[] = [];

  constructor(private readonly exitOf: (callback: Callback) => number) {}

  add(callback: Callback, at: number) {
    this.callbacks.push(callback);
    this.entries.push(at);
  }

  count(at: number): number {
    return countUpTo(this.entries, at) - countUpTo(this.exits, at);
  }

  /** Returns what it holds, oldest first. */
  held(at: number, most = Infinity, onlyOwn = false): Callback[] {
    const wanted = Math.min(most, this.count(at));
    const found: Callback[] = [];
    for (let i = 0; found.length < wanted && this.entries[i] <= at; i++) {
      const callback = this.callbacks[i];
      if (this.exitOf(callback) > at && (callback.isOwn || !onlyOwn)) found.push(callback);
    }
    return found;
  }
}

'use strict';
// Counts of positive numbers, each kept to a few significant bits, as in an HDR histogram.

/** @param {number} value a whole number */
const bitsOf = (value) =>
  value < 2 ** 32 ? 32 - Math.clz32(value) : 64 - Math.clz32(value / 2 ** 32);

class Buckets {
  /**
   * By the least value that a bucket holds.
   * @type {Map<number, number>}
   */
  counts = new Map();
  total = 0;
  /** How many values were too high to count. */
  exceeds = 0;

  /**
   * @param {number} lowest the least value to tell from 0
   * @param {number} highest
   * @param {number} figures how many decimal digits to keep
   */
  constructor(lowest, highest, figures) {
    this.finest = bitsOf(lowest) - 1;
    this.highest = highest;
    this.precision = bitsOf(2 * 10 ** figures - 1);
  }

  /** @param {number} value */
  #widthAt(value) {
    return 2 ** Math.max(this.finest, bitsOf(value) - this.precision);
  }

  /**
   * Returns false if the value is too high.
   * @param {number} value
   */
  add(value, times = 1) {
    if (value > this.highest) return false;
    const least = value - (value % this.#widthAt(value));
    this.counts.set(least, (this.counts.get(least) ?? 0) + times);
    this.total += times;
    return true;
  }

  clear() {
    this.counts.clear();
    this.total = this.exceeds = 0;
  }

  /** Returns the buckets in order, each with the count of the values in it and below it. */
  ranked() {
    let rank = 0;
    return [...this.counts]
      .sort(([a], [b]) => a - b)
      .map(([least, count]) => {
        const width = this.#widthAt(least);
        const middle = least + Math.floor(width / 2);
        return { least, middle, most: least + width - 1, count, rank: (rank += count) };
      });
  }

  /** @param {(value: number) => number} measure */
  meanOf(measure) {
    const sum = this.ranked().reduce((sum, { middle, count }) => sum + measure(middle) * count, 0);
    return sum / this.total;
  }

  /** @param {number} percent */
  at(percent) {
    const wanted = Math.round((percent / 100) * this.total);
    return this.ranked().find(({ rank }) => rank >= wanted)?.most ?? 0;
  }

  /**
   * Returns the values at 0%, 50%, 75% and so on, until the highest is reached, and at 100%.
   * @returns {[percent: number, value: number][]}
   */
  halvings() {
    const ranked = this.ranked();
    /** @type {[number, number][]} */
    const points = [];
    for (let percent = 0, index = 0; index < ranked.length; percent += (100 - percent) / 2) {
      while ((100 * ranked[index].rank) / this.total < percent) index++;
      points.push([percent, ranked[index].least]);
      if (index === ranked.length - 1) break;
    }
    return [...points, [100, ranked.at(-1)?.least ?? 0]];
  }
}

module.exports = { Buckets };

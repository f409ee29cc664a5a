'use strict';

const { clearInterval, setInterval } = require('../timers/timers');
const { coded, illegalConstructor, invalidArgType, outOfRange } = require('../errors/errors');
const { validateInteger, validateNumber, validateObject } = require('../errors/validate');
const { hiddenState } = require('../web/interface');
const { Buckets } = require('./buckets');

const { nanos } = binding('clock');

const INT64_MAX = 2n ** 63n - 1n;

/** @type {import('../web/interface').HiddenState<Buckets>} */
const histograms = hiddenState('Histogram');

class Histogram {
  /** @param {Buckets} buckets */
  constructor(buckets) {
    if (!(buckets instanceof Buckets)) throw illegalConstructor();
    histograms.attach(this, buckets);
  }

  get count() {
    return histograms.of(this).total;
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return BigInt(histograms.of(this).ranked()[0]?.least ?? INT64_MAX);
  }

  get max() {
    return histograms.of(this).at(100);
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get mean() {
    return histograms.of(this).meanOf((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(histograms.of(this).meanOf((value) => (value - mean) ** 2));
  }

  get exceeds() {
    return histograms.of(this).exceeds;
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  /** @param {number} percentile */
  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (percentile > 0 && percentile <= 100) return histograms.of(this).at(percentile);
    throw outOfRange('percentile', '> 0 && <= 100', percentile);
  }

  /** @param {number} percentile */
  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  get percentiles() {
    return new Map(histograms.of(this).halvings());
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  reset() {
    histograms.of(this).clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  /** @type {(depth: number, options: import('node:util').InspectOptions) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return `[${this.constructor.name}]`;
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    const fields = { min, max, mean, exceeds, stddev, count, percentiles };
    return `Histogram ${require('../inspect/inspect').inspect(fields, options)}`;
  }
}

/** @type {(histogram: Histogram, value: number, times?: number) => void} */
function count(histogram, value, times = 1) {
  const buckets = histograms.of(histogram);
  if (!buckets.add(value, times)) buckets.exceeds += times;
}

/** Returns a function that records the time since it was last called. */
function stopwatch(/** @type {Histogram} */ histogram) {
  /** @type {number | undefined} */
  let last;
  return () => {
    const now = nanos();
    if (last !== undefined) count(histogram, now - last);
    last = now;
  };
}

class RecordableHistogram extends Histogram {
  #lap = stopwatch(this);

  /** @param {number | bigint} val */
  record(val) {
    if (typeof val !== 'bigint') validateInteger(val, 'val', 1);
    else if (val < 1n || val > INT64_MAX) {
      throw coded(RangeError, 'ERR_OUT_OF_RANGE', 'value is out of range');
    }
    count(this, Number(val));
  }

  recordDelta() {
    this.#lap();
  }

  /** @param {unknown} other */
  add(other) {
    validateRecordable(other, 'other');
    const { counts, exceeds } = histograms.of(other);
    for (const [value, times] of [...counts]) count(this, value, times);
    histograms.of(this).exceeds += exceeds;
  }

  reset() {
    super.reset();
    this.#lap = stopwatch(this);
  }
}

/** Samples the time between the turns of a timer, which a busy loop makes late. */
class ELDHistogram extends Histogram {
  #resolution;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #lap = stopwatch(this);

  /**
   * @param {Buckets} buckets
   * @param {number} resolution
   */
  constructor(buckets, resolution) {
    super(buckets);
    this.#resolution = Math.min(resolution, 2 ** 31 - 1);
  }

  enable() {
    if (this.#timer) return false;
    this.#lap = stopwatch(this);
    this.#timer = setInterval(() => this.#lap(), this.#resolution).unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  reset() {
    super.reset();
    this.#lap = stopwatch(this);
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @type {(value: unknown, name: string) => void} */
function validateRecordable(value, name) {
  if (value instanceof RecordableHistogram) return;
  throw invalidArgType(name, 'RecordableHistogram', value);
}

/** @type {(value: number | bigint, name: string, min: number) => number} */
function boundOf(value, name, min) {
  if (typeof value !== 'bigint') validateInteger(value, name, min);
  else if (value < min) throw outOfRange(name, `>= ${min}`, value);
  return Number(value);
}

/** @param {{ lowest?: number | bigint, highest?: number | bigint, figures?: number }} [options] */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const least = boundOf(lowest, 'options.lowest', 1);
  const most = boundOf(highest, 'options.highest', 2 * least);
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(new Buckets(least, most, figures));
}

/** @param {{ resolution?: number }} [options] */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(new Buckets(1000, Number(INT64_MAX), 3), resolution);
}

/**
 * A clone shares its counts with the original. Returns undefined for what is no histogram.
 * @param {object} value
 */
function cloneHistogram(value) {
  if (!histograms.has(value)) return undefined;
  return new (value instanceof RecordableHistogram ? RecordableHistogram : Histogram)(
    histograms.of(value),
  );
}

module.exports = { cloneHistogram, createHistogram, monitorEventLoopDelay, validateRecordable };

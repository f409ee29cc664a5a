'use strict';
// What the timeline holds, and the lists in which programs get it.

const { coded, illegalConstructor } = require('../errors/errors');
const { validateNumber, validateObject } = require('../errors/validate');
const { requireArguments, showFields } = require('../web/interface');

const { nanos } = binding('clock');

const INTERNAL = Symbol('internal');

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number, detail?: unknown }} Facts */

const now = () => nanos() / 1e6;

/** @param {number} time */
function toTimestamp(time) {
  validateNumber(time, 'startTime');
  if (time >= 0) return time;
  throw coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
}

/** @param {unknown} detail */
const copyOf = (detail) => (detail === undefined ? null : structuredClone(detail));

class PerformanceEntry {
  #facts;

  /**
   * @param {symbol} key
   * @param {Facts} facts
   */
  constructor(key, facts) {
    if (key !== INTERNAL) throw illegalConstructor();
    this.#facts = facts;
  }

  get name() {
    return this.#facts.name;
  }

  get entryType() {
    return this.#facts.entryType;
  }

  get startTime() {
    return this.#facts.startTime;
  }

  get duration() {
    return this.#facts.duration;
  }

  get detail() {
    return this.#facts.detail;
  }

  toJSON() {
    return { ...this.#facts };
  }
}
showFields(PerformanceEntry, (entry) => entry.toJSON());

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{ startTime?: number, detail?: unknown } | null} [options]
   */
  constructor(name, options) {
    requireArguments(arguments.length, 'name');
    validateObject((options ??= {}), 'options');
    const startTime = toTimestamp(options.startTime ?? now());
    const detail = copyOf(options.detail);
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @param {Facts} facts */
const createEntry = (facts) =>
  new (facts.entryType === 'measure' ? PerformanceMeasure : PerformanceEntry)(INTERNAL, facts);

class PerformanceObserverEntryList {
  #entries;

  /** @param {PerformanceEntry[]} entries in any order */
  constructor(entries) {
    this.#entries = entries;
  }

  /** @param {(entry: PerformanceEntry) => boolean} isWanted */
  #select(isWanted) {
    return this.#entries.filter(isWanted).sort((a, b) => a.startTime - b.startTime);
  }

  getEntries() {
    return this.#select(() => true);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.#select((entry) => entry.entryType === type);
  }

  /**
   * @param {string} name
   * @param {string} [type]
   */
  getEntriesByName(name, type) {
    const wanted = `${name}`;
    return this.#select(
      (entry) => entry.name === wanted && (type === undefined || entry.entryType === `${type}`),
    );
  }
}

for (const { name, prototype } of [
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserverEntryList,
]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = {
  INTERNAL,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserverEntryList,
  copyOf,
  createEntry,
  now,
  toTimestamp,
};

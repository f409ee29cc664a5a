'use strict';
// Marks and measures, and the observers that hear of them.

const { coded, invalidArgValue, missingArgs, notBuilt } = require('../errors');
const { validateFunction, validateObject } = require('../validate');

const { nanos } = binding('process/clock');

const ENTRY_TYPES = ['mark', 'measure'];

/** @type {PerformanceEntry[]} */
let entries = [];
/** @type {Map<PerformanceObserver, (entry: PerformanceEntry) => void>} */
const observers = new Map();

class PerformanceEntry {
  /**
   * @param {string} name
   * @param {string} entryType
   * @param {number} startTime
   * @param {number} duration
   * @param {unknown} detail
   */
  constructor(name, entryType, startTime, duration, detail) {
    this.name = `${name}`;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail === undefined ? null : structuredClone(detail);
  }

  toJSON() {
    return { ...this };
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{ startTime?: number, detail?: unknown }} [options]
   */
  constructor(name, options) {
    if (name === undefined) throw missingArgs('name');
    super(name, 'mark', options?.startTime ?? nanos() / 1e6, 0, options?.detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  /** @param {PerformanceEntry[]} all */
  constructor(all) {
    this.#entries = all.toSorted((a, b) => a.startTime - b.startTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.#entries.filter((entry) => entry.entryType === type);
  }

  /**
   * @param {string} name
   * @param {string} [type]
   */
  getEntriesByName(name, type) {
    const candidates = type === undefined ? this.#entries : this.getEntriesByType(type);
    return candidates.filter((entry) => entry.name === name);
  }
}

class PerformanceObserver {
  static supportedEntryTypes = Object.freeze([...ENTRY_TYPES]);

  #callback;
  /** @type {string[]} */
  #types = [];
  /** @type {PerformanceEntry[]} */
  #heard = [];

  /** @param {(list: PerformanceObserverEntryList, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { type, entryTypes = type && [...this.#types, type], buffered } = options;
    if (!entryTypes) throw missingArgs('options.entryTypes', 'options.type');
    if (!entryTypes.some((each) => ENTRY_TYPES.includes(each))) {
      throw notBuilt(`Observing performance entries of type '${entryTypes}'`);
    }
    this.#types = entryTypes;
    observers.set(this, (entry) => this.#hear(entry));
    if (buffered) for (const entry of entries) if (entry.entryType === type) this.#hear(entry);
  }

  /** @param {PerformanceEntry} entry */
  #hear(entry) {
    if (!this.#types.includes(entry.entryType) || this.#heard.push(entry) > 1) return;
    require('../../timers').setImmediate(() => {
      const heard = this.takeRecords();
      if (heard.length > 0) this.#callback(new PerformanceObserverEntryList(heard), this);
    });
  }

  takeRecords() {
    return this.#heard.splice(0);
  }

  disconnect() {
    observers.delete(this);
    this.#types = [];
    this.#heard = [];
  }
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  entries.push(entry);
  for (const hear of observers.values()) hear(entry);
  return entry;
}

/** @param {string | number} mark */
function timeOf(mark) {
  if (typeof mark === 'number') {
    if (mark >= 0) return mark;
    throw coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${mark} is not a valid timestamp`);
  }
  const entry = entries.findLast(({ name, entryType }) => name === mark && entryType === 'mark');
  if (entry !== undefined) return entry.startTime;
  throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
}

/**
 * @param {string} name
 * @param {string | { start?: string | number, end?: string | number, duration?: number, detail?: unknown }} [from]
 * @param {string} [to]
 */
function measure(name, from, to) {
  const { start, end = to, duration, detail } = typeof from === 'object' ? from : { start: from };
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalidArgValue('options', from, 'must not have start, end and duration together');
  }
  let last = end === undefined ? nanos() / 1e6 : timeOf(end);
  let first = start === undefined ? 0 : timeOf(start);
  if (duration !== undefined && start === undefined) first = last - duration;
  else if (duration !== undefined) last = first + duration;
  return record(new PerformanceMeasure(name, 'measure', first, last - first, detail));
}

/**
 * @param {string} type
 * @param {string} [name]
 */
function clear(type, name) {
  entries = entries.filter((e) => e.entryType !== type || (name !== undefined && e.name !== name));
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  all: () => new PerformanceObserverEntryList(entries),
  clear,
  measure,
  record,
};

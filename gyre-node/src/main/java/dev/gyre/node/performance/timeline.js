'use strict';
// Marks, measures and timed functions, and the observers that hear of them.

const { coded, missingArgs } = require('../errors/errors');
const { validateFunction, validateObject, validateString } = require('../errors/validate');
const {
  PerformanceMark,
  PerformanceObserverEntryList,
  copyOf,
  createEntry,
  now,
  toTimestamp,
} = require('./entries');
const buffer = require('./resource-buffer');

/** @typedef {import('./entries').PerformanceEntry} PerformanceEntry */
/** @typedef {import('./entries').PerformanceObserverEntryList} EntryList */

const ENTRY_TYPES = ['function', 'http', 'mark', 'measure', 'net', 'resource'];
/** Metrics packages ask for these along with others, so asking is no error. */
const ONLY_IN_NODE = ['dns', 'gc', 'http2'];

/** @type {PerformanceEntry[]} */
let entries = [];
/** @type {Map<PerformanceObserver, (entry: PerformanceEntry) => void>} */
const observers = new Map();

/** @type {((types: string[]) => void) | undefined} */
let follow;

const all = () => new PerformanceObserverEntryList([...entries, ...buffer.entries]);

class PerformanceObserver {
  static supportedEntryTypes = Object.freeze([...ENTRY_TYPES]);

  #callback;
  /** @type {string[]} */
  #types = [];
  /** @type {PerformanceEntry[]} */
  #heard = [];

  /** @param {(list: EntryList, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { type, entryTypes = type && [...this.#types, type], buffered } = options;
    if (!entryTypes) throw missingArgs('options.entryTypes', 'options.type');
    for (const each of entryTypes.filter((each) => ONLY_IN_NODE.includes(each))) {
      const warning = `Gyre makes no performance entries of type '${each}'`;
      process.emitWarning(warning, { code: 'ERR_GYRE_UNSUPPORTED' });
    }
    this.#types = entryTypes;
    observers.set(this, (entry) => this.#hear(entry));
    PerformanceObserver.#followNetwork();
    if (buffered && type) for (const entry of all().getEntriesByType(type)) this.#hear(entry);
  }

  /** @param {PerformanceEntry} entry */
  #hear(entry) {
    if (!this.#types.includes(entry.entryType) || this.#heard.push(entry) > 1) return;
    require('../timers/timers').setImmediate(() => {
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
    PerformanceObserver.#followNetwork();
  }

  static #followNetwork() {
    const types = [...observers.keys()].flatMap((observer) => observer.#types);
    if (types.includes('http') || types.includes('net')) {
      follow ??= require('./network').watchNetwork(announce);
    }
    follow?.(types);
  }
}

/** @param {PerformanceEntry} entry */
function announce(entry) {
  for (const hear of observers.values()) hear(entry);
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  entries.push(entry);
  announce(entry);
  return entry;
}

/** @param {ConstructorParameters<typeof PerformanceMark>} args */
const mark = (...args) => record(new PerformanceMark(...args));

/** @param {string | number} point a mark's name, or a time */
function timeOf(point) {
  if (typeof point === 'number') return toTimestamp(point);
  const entry = entries.findLast(({ name, entryType }) => name === point && entryType === 'mark');
  if (entry !== undefined) return entry.startTime;
  const milestone = require('./node-timing').timeOfMilestone(point);
  if (milestone !== undefined) return milestone;
  throw new DOMException(`The "${point}" performance mark has not been set`, 'SyntaxError');
}

/**
 * @param {string} name
 * @param {string | { start?: string | number, end?: string | number, duration?: number, detail?: unknown } | null} [from]
 * @param {string} [to]
 */
function measure(name, from, to) {
  validateString(name, 'name');
  const {
    start,
    end = to,
    duration,
    detail,
  } = typeof from === 'object' ? (from ?? {}) : { start: from };
  if (start !== undefined && end !== undefined && duration !== undefined) {
    const message = 'Must not have options.start, options.end, and options.duration specified';
    throw coded(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  }
  let last = end === undefined ? now() : timeOf(end);
  let first = start === undefined ? 0 : timeOf(start);
  if (duration !== undefined && start === undefined) first = last - duration;
  else if (duration !== undefined) last = first + duration;
  const span = { startTime: first, duration: last - first };
  return record(createEntry({ name, entryType: 'measure', ...span, detail: copyOf(detail) }));
}

/**
 * Wraps a function so that observers hear how long each call took, or its promise took to settle.
 * @param {AnyFunction} timed
 * @param {{ histogram?: import('node:perf_hooks').RecordableHistogram }} [options]
 */
function timerify(timed, options = {}) {
  validateFunction(timed, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined) {
    require('./histogram').validateRecordable(histogram, 'options.histogram');
  }
  const { name, length } = timed;

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function timerified(...args) {
    const startTime = now();
    const result = new.target ? Reflect.construct(timed, args) : Reflect.apply(timed, this, args);
    const report = () => {
      const facts = { name, entryType: 'function', startTime, duration: now() - startTime };
      histogram?.record(Math.max(1, Math.ceil(facts.duration * 1e6)));
      announce(Object.assign(createEntry({ ...facts, detail: args }), args));
    };
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: length },
    name: { value: `timerified ${name}` },
  });
}

/**
 * @param {string} type
 * @param {string} [name]
 */
function clear(type, name) {
  const only = name === undefined ? undefined : `${name}`;
  entries = entries.filter((e) => e.entryType !== type || (only !== undefined && e.name !== only));
}

module.exports = {
  PerformanceObserver,
  all,
  announce,
  clear,
  mark,
  measure,
  timerify,
};

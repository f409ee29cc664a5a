'use strict';
// map(), reduce() and their like. Those that give a stream return an async iterable for it here.

const { coded, outOfRange } = require('../errors/errors');
const validate = require('../errors/validate');
const { aborted } = require('./errors');

/**
 * @typedef {AsyncIterable<any> & AnyStream} Source
 * @typedef {(source: Source, fn: AnyFunction, options?: StreamOptions) => any} Operator
 * @typedef {(...args: Parameters<Operator>) => Promise<any>} Reduction
 */

/** What a mapping gives to leave an item out. */
const SKIP = Symbol('skip');
const END = Symbol('end');

/** @param {StreamOptions | undefined | null} options */
function signalOf(options) {
  if (options !== undefined && options !== null) validate.validateObject(options, 'options');
  const signal = options?.signal ?? undefined;
  validate.validateAbortSignal(signal, 'options.signal');
  return /** @type {AbortSignal | undefined} */ (signal);
}

/** @param {AbortSignal | undefined} signal */
function stopIfAborted(signal) {
  if (signal?.aborted) throw aborted(signal);
}

/** Where one of two coroutines waits for the other. */
class Gate {
  /** @type {((value?: unknown) => void) | undefined} */
  open;

  wait() {
    return new Promise((resolve) => (this.open = resolve));
  }
}

/**
 * Yields results in the order of their items, while calls for later items are under way.
 * @param {Source} source
 * @param {AnyFunction} fn
 * @param {{ signal?: AbortSignal, concurrency: number, capacity: number }} limits
 */
async function* mapAhead(source, fn, { concurrency, capacity, ...limits }) {
  const signal = AbortSignal.any(limits.signal ? [limits.signal] : []);
  /** @type {unknown[]} */
  const results = [];
  const [room, news] = [new Gate(), new Gate()];
  let running = 0;
  let isStopped = false;
  const isFull = () => results.length >= capacity || running >= concurrency;
  const admit = () => void (isStopped || isFull() || room.open?.());
  const returned = () => (running--, admit());
  const threw = () => void (isStopped = true);

  async function launch() {
    try {
      for await (const item of source) {
        if (isStopped) return;
        stopIfAborted(signal);
        let result;
        try {
          result = fn(item, { signal });
          if (result === SKIP) continue;
        } catch (error) {
          result = Promise.reject(error);
        }
        running++;
        results.push((result = Promise.resolve(result)));
        result.then(returned, threw);
        news.open?.();
        if (!isStopped && isFull()) await room.wait();
      }
      results.push(END);
    } catch (error) {
      const failure = Promise.reject(error);
      failure.catch(threw);
      results.push(failure);
    } finally {
      isStopped = true;
      news.open?.();
    }
  }

  launch();
  try {
    for (;;) {
      if (results.length === 0) await news.wait();
      const result = await results[0];
      if (result === END) return;
      stopIfAborted(signal);
      if (result !== SKIP) yield result;
      results.shift();
      admit();
    }
  } finally {
    isStopped = true;
    room.open?.();
  }
}

/** @type {Operator} */
function map(source, fn, options) {
  validate.validateFunction(fn, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  validate.validateInteger(concurrency, 'options.concurrency', 1);
  const spare = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validate.validateInteger(spare, 'options.highWaterMark', 0);
  return mapAhead(source, fn, { signal, concurrency, capacity: concurrency + spare });
}

/** @type {Operator} */
function filter(source, fn, options) {
  validate.validateFunction(fn, 'fn');
  return map(source, async (item, context) => ((await fn(item, context)) ? item : SKIP), options);
}

/** @type {Operator} */
function flatMap(source, fn, options) {
  const results = map(source, fn, options);
  return (async function* () {
    for await (const result of results) yield* result;
  })();
}

/**
 * Makes an operator that takes a number of items.
 * @param {(source: Source, count: number, signal?: AbortSignal) => AsyncGenerator} generate
 * @returns {(source: Source, count: unknown, options?: StreamOptions) => AsyncGenerator}
 */
const counting = (generate) => (source, given, options) => {
  const signal = signalOf(options);
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return generate(source, count, signal);
};

const drop = counting(async function* (source, count, signal) {
  stopIfAborted(signal);
  for await (const item of source) {
    stopIfAborted(signal);
    if (count-- <= 0) yield item;
  }
});

const take = counting(async function* (source, count, signal) {
  stopIfAborted(signal);
  for await (const item of source) {
    stopIfAborted(signal);
    if (count-- > 0) yield item;
    if (count <= 0) return;
  }
});

/** @type {Reduction} */
async function find(source, fn, options) {
  for await (const item of filter(source, fn, options)) return item;
}

/** @type {Reduction} */
async function some(source, fn, options) {
  for await (const item of filter(source, fn, options)) return (void item, true);
  return false;
}

/** @type {Reduction} */
async function every(source, fn, options) {
  validate.validateFunction(fn, 'fn');
  return !(await some(source, async (...args) => !(await fn(...args)), options));
}

/** @type {Reduction} */
async function forEach(source, fn, options) {
  validate.validateFunction(fn, 'fn');
  for await (const none of map(source, async (...args) => (await fn(...args), SKIP), options))
    void none;
}

/** @type {(source: Source, options?: StreamOptions) => Promise<unknown[]>} */
async function toArray(source, options) {
  const signal = signalOf(options);
  const items = [];
  for await (const item of source) {
    stopIfAborted(signal);
    items.push(item);
  }
  return items;
}

/** @type {(source: Source, reducer: AnyFunction, ...rest: any[]) => Promise<unknown>} */
async function reduce(source, reducer, ...rest) {
  validate.validateFunction(reducer, 'reducer');
  const outer = signalOf(rest[1]);
  if (outer?.aborted) {
    await require('./finished').whenFinished(
      source.once('error', () => {}).destroy(aborted(outer)),
    );
    stopIfAborted(outer);
  }
  const controller = new AbortController();
  const signal = outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
  let [total] = rest;
  let hasTotal = rest.length > 0;
  try {
    for await (const item of source) {
      stopIfAborted(outer);
      total = hasTotal ? await reducer(total, item, { signal }) : item;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (hasTotal) return total;
  throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
}

/** @type {(source: Source, next: unknown, options?: StreamOptions) => AnyStream} */
function compose(source, next, options) {
  const signal = signalOf(options);
  const composed = require('./compose').compose(source, next);
  return signal ? require('./abort').addAbortSignal(signal, composed) : composed;
}

/** @type {Record<string, AnyFunction>} */
module.exports = {
  compose,
  drop,
  every,
  filter,
  find,
  flatMap,
  forEach,
  map,
  reduce,
  some,
  take,
  toArray,
};

'use strict';
// Timers and a Date that move only when a test says so.

const timers = require('node:timers');
const promises = require('node:timers/promises');
const { AbortError, invalidArgValue } = require('../errors/errors');
const { validateAbortSignal, validateArray, validateNumber } = require('../errors/validate');
const { invalidState } = require('./failures');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];
const LONGEST_DELAY = 2 ** 31 - 1;
/** An immediate comes before every timer that is due. */
const AT_ONCE = -1;

let lastId = 0;

class Timeout {
  id = ++lastId;
  due = 0;
  #isReferenced = true;
  #clock;

  /**
   * @param {{ now: number, pending: Set<Timeout> }} clock
   * @param {() => void} fire
   * @param {number} delay
   * @param {boolean} repeats
   */
  constructor(clock, fire, delay, repeats) {
    this.#clock = clock;
    this.fire = fire;
    this.delay = delay;
    this.repeats = repeats;
    this.refresh();
  }

  refresh() {
    this.due = this.#clock.now + this.delay;
    this.#clock.pending.add(this);
    return this;
  }

  close() {
    this.#clock.pending.delete(this);
    return this;
  }

  hasRef() {
    return this.#isReferenced;
  }

  ref() {
    this.#isReferenced = true;
    return this;
  }

  unref() {
    this.#isReferenced = false;
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

/** @type {(Real: DateConstructor, now: () => number) => Function} */
function mockDate(Real, now) {
  const added = { now, isMock: true, toString: () => 'function Date() { [native code] }' };
  return new Proxy(Real, {
    apply: () => new Real(now()).toString(),
    construct: (_, args, Class) => Reflect.construct(Real, args.length > 0 ? args : [now()], Class),
    get: (_, key) => Reflect.get(Object.hasOwn(added, key) ? added : Real, key),
  });
}

/** @type {(time: unknown, name: string) => void} */
function validateTime(time, name) {
  validateNumber(time, name);
  if (!(Number(time) >= 0)) throw invalidArgValue(name, time, 'must be a positive integer');
}

class MockTimers {
  #clock = { now: 0, pending: /** @type {Set<Timeout>} */ (new Set()) };
  /** @type {(() => void)[] | undefined} Present while the mocks are in place. */
  #undos;

  /** @type {(callback: AnyFunction, delay: any, args: unknown[], repeats?: boolean) => Timeout} */
  #add(callback, delay, args, repeats = false) {
    const millis = delay > LONGEST_DELAY ? 1 : Math.max(Number(delay) || 0, repeats ? 1 : 0);
    return new Timeout(this.#clock, () => callback(...args), millis, repeats);
  }

  /** @param {unknown} timer or its id */
  #clear = (timer) => {
    if (timer instanceof Timeout) timer.close();
    else for (const each of this.#clock.pending) if (each.id === timer) each.close();
  };

  /** @type {(start: (resolve: () => void) => Timeout, value: unknown, options?: TestOptions) => Promise<unknown>} */
  #promise(start, value, options) {
    return new Promise((resolve, reject) => {
      const signal = options?.signal;
      validateAbortSignal(signal, 'options.signal');
      const abort = () => reject(new AbortError(undefined, { cause: signal.reason }));
      if (signal?.aborted) return abort();
      const listening =
        signal && require('node:events').addAbortListener(signal, () => (timer.close(), abort()));
      const timer = start(() => (listening?.[Symbol.dispose](), resolve(value)));
    });
  }

  /** @type {(delay: number, value: unknown, options?: TestOptions) => AsyncGenerator} */
  async *#beats(delay, value, options) {
    let owed = 0;
    let wake = () => {};
    const timer = this.#add(() => (owed++, wake()), delay, [], true);
    try {
      for (; ; owed--) {
        if (owed === 0 || options?.signal?.aborted)
          await this.#promise((done) => ((wake = done), timer), value, options);
        yield value;
      }
    } finally {
      timer.close();
    }
  }

  /** @type {(object: object, key: string, value: unknown) => void} */
  #replace(object, key, value) {
    // A global may be an accessor until it is first read.
    void Reflect.get(object, key);
    const property = Object.getOwnPropertyDescriptor(object, key);
    this.#undos?.push(() =>
      property ? Object.defineProperty(object, key, property) : Reflect.deleteProperty(object, key),
    );
    Object.defineProperty(object, key, { value, writable: true, configurable: true });
  }

  /** @param {string} api */
  #install(api) {
    /** @type {(delay: number, value?: unknown, options?: TestOptions) => Promise<unknown>} */
    const sleep = (delay, value, options) =>
      this.#promise((done) => this.#add(done, delay, []), value, options);
    if (api === 'Date')
      return this.#replace(
        globalThis,
        'Date',
        mockDate(Date, () => this.#clock.now),
      );
    if (api === 'scheduler.wait') {
      /** @type {AnyFunction} */
      const wait = (delay, options) => sleep(delay, undefined, options);
      return this.#replace(promises.scheduler, 'wait', wait);
    }
    /** @type {AnyFunction} */
    const soon = (callback, ...args) =>
      new Timeout(this.#clock, () => callback(...args), AT_ONCE, false);
    /** @type {Record<string, [plain: AnyFunction, promised: AnyFunction]>} */
    const forms = {
      setTimeout: [(callback, delay, ...args) => this.#add(callback, delay, args), sleep],
      setInterval: [
        (callback, delay, ...args) => this.#add(callback, delay, args, true),
        this.#beats.bind(this),
      ],
      setImmediate: [soon, (value, options) => this.#promise(soon, value, options)],
    };
    const [plain, promised] = forms[api];
    if (api !== 'setInterval')
      Object.assign(plain, { [Symbol.for('nodejs.util.promisify.custom')]: promised });
    for (const holder of [globalThis, timers]) {
      this.#replace(holder, api, plain);
      this.#replace(holder, api.replace('set', 'clear'), this.#clear);
    }
    this.#replace(promises, api, promised);
  }

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable(options = {}) {
    if (this.#undos) throw invalidState('MockTimers is already enabled!');
    const { apis = APIS, now = 0 } = options;
    const time = now instanceof Date ? now.getTime() : now;
    validateTime(time, 'now');
    validateArray(apis, 'options.apis');
    for (const [at, api] of apis.entries()) {
      require('../errors/validate').validateString(api, `options.apis[${at}]`);
      if (!APIS.includes(api))
        throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    if (apis.includes('Date') && Reflect.get(Date, 'isMock'))
      throw invalidState('Date is already being mocked!');
    this.#clock.now = time;
    this.#undos = [];
    for (const api of apis) this.#install(api);
  }

  #checkEnabled() {
    if (!this.#undos)
      throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  tick(time = 1) {
    this.#checkEnabled();
    validateTime(time, 'time');
    const clock = this.#clock;
    clock.now += time;
    for (;;) {
      /** @type {Timeout | undefined} */
      let next;
      for (const each of clock.pending) {
        if (each.due <= clock.now && (!next || (each.due - next.due || each.id - next.id) < 0))
          next = each;
      }
      if (next === undefined) return;
      if (next.repeats) next.due += next.delay;
      else next.close();
      next.fire();
    }
  }

  runAll() {
    this.#checkEnabled();
    const { now, pending } = this.#clock;
    this.tick([...pending].reduce((longest, { due }) => Math.max(longest, due - now), 0));
  }

  setTime(time = 0) {
    validateTime(time, 'time');
    this.#checkEnabled();
    this.#clock.now = time;
  }

  reset() {
    for (const undo of this.#undos?.reverse() ?? []) undo();
    this.#undos = undefined;
    this.#clock.pending.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };

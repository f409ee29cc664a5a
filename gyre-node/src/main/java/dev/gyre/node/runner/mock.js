'use strict';
// Mocks of functions, methods and properties.

const { invalidArgType, invalidArgValue } = require('../errors/errors');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('../errors/validate');

/** @type {(object: object | null, key: PropertyKey) => PropertyDescriptor | undefined} */
const findProperty = (object, key) =>
  object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, key) ??
      findProperty(Object.getPrototypeOf(object), key));

/** @type {(key: unknown, name: string) => void} */
function validateKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol')
    throw invalidArgType(name, ['string', 'symbol'], key);
}

/** @param {TestOptions} options */
function timesOf(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

/** @type {(context: MockFunctionContext, original: AnyFunction) => AnyFunction} */
let spyOn;

class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, AnyFunction>} */
  #once = new Map();
  #implementation;
  #times;
  #undo;

  /**
   * @param {AnyFunction} implementation
   * @param {number} times
   * @param {(context: MockFunctionContext) => void} undo
   */
  constructor(implementation, times, undo) {
    this.#implementation = implementation;
    this.#times = times;
    this.#undo = undo;
  }

  static {
    spyOn = (context, original) =>
      new Proxy(original, {
        apply: (_, self, args) =>
          context.#record(args, undefined, self, (fn) => Reflect.apply(fn, self, args)),
        construct: (target, args, Class) =>
          context.#record(args, target, undefined, (fn) => Reflect.construct(fn, args, Class)),
        get: (target, key, receiver) =>
          key === 'mock' ? context : Reflect.get(target, key, receiver),
      });
  }

  /** @type {(args: unknown[], target: unknown, self: unknown, call: (fn: AnyFunction) => any) => any} */
  #record(args, target, self, call) {
    const at = this.#calls.length;
    const fn = this.#once.get(at) ?? this.#implementation;
    this.#once.delete(at);
    if (at + 1 === this.#times) this.restore();
    let result;
    let error;
    try {
      return (result = call(fn));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      const stack = new Error();
      this.#calls.push({
        __proto__: null,
        arguments: args,
        error,
        result,
        stack,
        target,
        this: target ? result : self,
      });
    }
  }

  get calls() {
    return this.#calls.slice();
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {AnyFunction} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @type {(implementation: AnyFunction, onCall?: number) => void} */
  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    validateInteger((onCall ??= this.#calls.length), 'onCall', this.#calls.length);
    this.#once.set(onCall, implementation);
  }

  restore() {
    this.#undo(this);
  }

  resetCalls() {
    this.#calls = [];
  }
}

class MockPropertyContext {
  /** @type {object[]} */
  #accesses = [];
  /** @type {Map<number, unknown>} */
  #once = new Map();
  #value;
  #isWritable;
  #undo;

  /**
   * @param {any} object
   * @param {PropertyKey} key
   * @param {unknown[]} given the value, if one is given
   */
  constructor(object, key, given) {
    const property = Object.getOwnPropertyDescriptor(object, key);
    if (!property) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    this.#value = given.length > 0 ? given[0] : object[key];
    this.#isWritable = () => {
      if (property.writable === false) throw invalidArgValue('propertyName', key, 'cannot be set');
    };
    this.#undo = () => Object.defineProperty(object, key, property);
    Object.defineProperty(object, key, {
      get: () => this.#access('get', this.#value),
      set: (value) => {
        this.mockImplementation(value);
      },
    });
  }

  /** @type {(type: string, usual: unknown) => unknown} */
  #access(type, usual) {
    const at = this.#accesses.length;
    const value = this.#once.has(at) ? this.#once.get(at) : usual;
    this.#once.delete(at);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return this.#accesses.slice();
  }

  accessCount() {
    return this.#accesses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    this.#isWritable();
    this.#value = this.#access('set', value);
  }

  /** @type {(value: unknown, onAccess?: number) => void} */
  mockImplementationOnce(value, onAccess) {
    validateInteger((onAccess ??= this.#accesses.length), 'onAccess', this.#accesses.length);
    this.#once.set(onAccess, value);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    this.#undo();
  }
}

/** @type {(implementation: any, options: any) => [AnyFunction | undefined, TestOptions]} */
const withOptionsLast = (implementation, options = {}) =>
  implementation !== null && typeof implementation === 'object'
    ? [undefined, implementation]
    : [implementation, options];

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {InstanceType<typeof import('./mock-timers').MockTimers> | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('./mock-timers').MockTimers)());
  }

  /** @type {(original?: any, implementation?: any, options?: TestOptions) => AnyFunction} */
  fn(original, implementation, options) {
    if (original !== null && typeof original === 'object')
      [original, implementation] = [undefined, original];
    if (original === undefined) original = function () {};
    [implementation = original, options] = withOptionsLast(implementation, options);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    const context = new MockFunctionContext(implementation, timesOf(options), (it) =>
      it.mockImplementation(original),
    );
    this.#mocks.push(context);
    return spyOn(context, original);
  }

  /** @type {(object: any, name: PropertyKey, implementation?: any, options?: TestOptions) => AnyFunction} */
  method(object, name, implementation, options) {
    validateKey(name, 'methodName');
    if (typeof object !== 'function') validateObject(object, 'object');
    [implementation, options] = withOptionsLast(implementation, options);
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter)
      throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    const slot = getter ? 'get' : setter ? 'set' : 'value';
    // A built-in module's member may be an accessor until it is first read.
    if (slot === 'value' && findProperty(object, name)?.get) void object[name];
    const property = findProperty(object, name);
    const original = property?.[slot];
    if (!property || typeof original !== 'function')
      throw invalidArgValue('methodName', original, 'must be a method');
    const context = new MockFunctionContext(implementation ?? original, times, () =>
      Object.defineProperty(object, name, property),
    );
    const spy = spyOn(context, original);
    Object.defineProperty(object, name, { ...property, [slot]: spy });
    this.#mocks.push(context);
    return spy;
  }

  /** @type {(kind: 'getter' | 'setter', object: object, name: PropertyKey, ...rest: any[]) => AnyFunction} */
  #accessor(kind, object, name, ...rest) {
    const [implementation, options] = withOptionsLast(rest[0], rest[1]);
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, implementation, { ...options, [kind]: options[kind] ?? true });
  }

  /** @type {(object: object, name: PropertyKey, ...rest: unknown[]) => AnyFunction} */
  getter(object, name, ...rest) {
    return this.#accessor('getter', object, name, ...rest);
  }

  /** @type {(object: object, name: PropertyKey, ...rest: unknown[]) => AnyFunction} */
  setter(object, name, ...rest) {
    return this.#accessor('setter', object, name, ...rest);
  }

  /** @type {(object: object, name: PropertyKey, ...value: unknown[]) => object} */
  property(object, name, ...value) {
    validateObject(object, 'object');
    validateKey(name, 'propertyName');
    const context = new MockPropertyContext(object, name, value);
    this.#mocks.push(context);
    return new Proxy(object, {
      get: (target, key, receiver) =>
        key === 'mock' ? context : Reflect.get(target, key, receiver),
    });
  }

  /** @type {(specifier: string | URL, options?: object) => object} */
  module(specifier, options) {
    const caller = require('./tree').callerPlace()?.file ?? binding('loader').absolute('_');
    const context = require('./mock-module').MockModuleContext.start(specifier, options, caller);
    this.#mocks.push(context);
    return context;
  }

  /** The latest goes first, so that two mocks of one method leave the original. */
  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker };

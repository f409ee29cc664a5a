'use strict';
// The conversions between Java and JavaScript that are easier in JavaScript.

/**
 * The Instants that are finer than the Dates made of them, so that one comes back as it went.
 * @type {WeakMap<Date, { millis: number, instant: Token<'Instant'> }>}
 */
const instants = new WeakMap();
/** @type {WeakMap<object, Token<'Throwable'>>} */
const javaExceptions = new WeakMap();

const BOXES = new Map([Number, String, Boolean, BigInt, Symbol].map((box) => [box.name, box]));
const ORDINARY = ['Object', 'Proxy', 'Module'];
const ERROR_BASICS = ['name', 'message', 'stack'];

/** @param {unknown} value */
function show(value) {
  try {
    return require('../inspect/inspect').inspect(value, { depth: 0 });
  } catch {
    return 'a value that cannot be shown';
  }
}

/** @param {any} value */
const nameOf = (value) => value.constructor?.name || value[Symbol.toStringTag] || 'Object';

/**
 * @param {any} value
 * @param {string} reason
 */
const refusal = (value, reason) => `This ${nameOf(value)} cannot be given to Java: ${reason}.`;

/**
 * Lists the names under which an object has data: its enumerable properties and its getters, and
 * those that it inherits, but not its methods.
 * @param {object} object
 * @param {boolean} [withDefaults] whether inherited values count, beside inherited getters
 */
function dataKeys(object, withDefaults = true) {
  /** @type {(string | symbol)[]} */
  const keys = [];
  const seen = new Set();
  let owner = object;
  for (; owner !== null && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const key of Reflect.ownKeys(owner)) {
      const { enumerable, get, value } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
      const isData =
        typeof key === 'symbol'
          ? enumerable && owner === object
          : get ||
            (enumerable && (owner === object || (withDefaults && typeof value !== 'function')));
      if (isData && !seen.has(key)) keys.push(key);
      seen.add(key);
    }
  }
  return keys;
}

/**
 * Gives the fields of an instance, and a refusal if they are not the whole of it.
 * @param {any} object
 * @param {string[]} privateFields
 * @returns {[keys: (string | symbol)[], refusal?: string]}
 */
function fieldsOf(object, privateFields) {
  const keys = dataKeys(object);
  const lost =
    privateFields.find((field) => !keys.includes(field.slice(1))) ??
    keys.find((key) => typeof key === 'symbol');
  if (lost !== undefined) {
    return [keys, refusal(object, `${String(lost)} would be lost. Give plain data, or add toJSON`)];
  }
  const methods = Object.getPrototypeOf(object);
  const isInstance = methods !== null && methods !== Object.prototype;
  if (keys.length === 0 && isInstance && Reflect.ownKeys(methods).length > 1) {
    return [keys, refusal(object, 'it has only methods. Give plain data, or add toJSON')];
  }
  if (Symbol.iterator in object && Object.keys(object).length === 0) {
    return [keys, refusal(object, 'its items would be lost. Give an array of them')];
  }
  return [keys];
}

/** @param {any} error anything that can be thrown */
function describeError(error) {
  try {
    if (Object(error) !== error) {
      return ['Error', String(error), undefined, undefined, [['value', error]]];
    }
    const {
      name = 'Error',
      message = require('../inspect/inspect').inspect(error),
      code,
      stack,
    } = error;
    const texts = [name, message, code, stack].map((part) =>
      part === undefined ? part : String(part),
    );
    return [...texts, propertiesOf(error), javaExceptions.get(error)];
  } catch {
    return ['Error', 'An error was thrown that cannot be described.', undefined, undefined, []];
  }
}

/** @param {any} error */
function propertiesOf(error) {
  if (!require('../reflect/kind').isError(error))
    return [['value', Array.isArray(error) ? [...error] : { ...error }]];
  // These are not enumerable where the language's own constructors set them.
  const hidden = ['cause', 'errors', 'error', 'suppressed'].filter((key) =>
    Object.hasOwn(error, key),
  );
  return [...new Set([...dataKeys(error, false), ...hidden])]
    .filter((key) => typeof key === 'string' && !ERROR_BASICS.includes(key))
    .map((key) => {
      try {
        return [key, Reflect.get(error, key)];
      } catch (thrown) {
        return [key, `a getter that throws ${show(thrown)}`];
      }
    });
}

/**
 * How an object goes to Java. With `container`, it must have no properties beside its contents.
 * @typedef {[form: string, content?: unknown, container?: string]} Verdict
 */

/**
 * @param {Date} date
 * @returns {Verdict}
 */
function classifyDate(date) {
  const millis = date.getTime();
  if (Number.isNaN(millis)) return ['refused', refusal(date, 'it is invalid')];
  const known = instants.get(date);
  return known?.millis === millis
    ? ['instant', known.instant, 'A Date']
    : ['date', millis, 'A Date'];
}

/** @param {AnyFunction} method of any realm */
const isBuiltIn = (method) => `${method}` === `${Date.prototype.toJSON}`;

/**
 * Sorts an object that is not plain data.
 * @param {any} value
 * @param {string} kind what the engine knows it to be
 * @returns {Verdict}
 */
function classify(value, kind) {
  if (typeof value === 'function') return ['function'];
  if (kind === 'Error' || value instanceof Error) return ['error'];
  if (typeof value.then === 'function') return ['promise'];
  if (Symbol.asyncIterator in value) return ['stream'];
  if (typeof value.toJSON === 'function' && !(kind === 'Date' && isBuiltIn(value.toJSON))) {
    const json = value.toJSON('');
    if (json !== value) return ['other', json];
  }
  if (kind === 'Date' || value instanceof Date) return classifyDate(value);
  if (kind === 'Map' || value instanceof Map) return ['map', [...value], 'A Map'];
  if (kind === 'Set' || value instanceof Set) return ['list', [...value], 'A Set'];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return ['list', value, 'An array'];
  if (kind === 'Arguments') return ['list', value];
  if (typeof value.next === 'function' && Symbol.iterator in value) return ['stream'];
  const box = BOXES.get(kind);
  if (box) return ['other', Reflect.apply(box.prototype.valueOf, value, []), `A ${kind}`];
  if (kind === 'RegExp') return ['refused', refusal(value, 'give its source and flags')];
  if (value[Symbol.toStringTag] === 'Blob' || value[Symbol.toStringTag] === 'File') {
    return ['refused', refusal(value, 'give its bytes() or its stream()')];
  }
  return ORDINARY.includes(kind) ? ['object'] : ['refused', refusal(value, 'its state is hidden')];
}

/**
 * @param {string} name
 * @param {string} message
 * @param {object} properties
 * @param {Token<'Throwable'>} [origin] to be the cause, should the error go back to Java
 */
function toError(name, message, properties, origin) {
  const error = Object.assign(new Error(message), { name });
  if (origin) javaExceptions.set(error, origin);
  for (const [key, value] of Object.entries(properties)) {
    const enumerable = key !== 'stack' && key !== 'cause';
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

/**
 * @param {number} millis
 * @param {Token<'Instant'>} [instant]
 */
function toDate(millis, instant) {
  const date = new Date(millis);
  if (instant) instants.set(date, { millis, instant });
  return date;
}

/**
 * @param {() => Promise<unknown[]>} next gives a list of one item, or an empty one at the end
 * @param {() => unknown} close
 * @param {boolean} isBytes
 */
function toReadable(next, close, isBytes) {
  const { Readable } = /** @type {typeof import('node:stream')} */ (
    require('../process/process').getBuiltinModule('stream')
  );
  return new Readable({
    objectMode: !isBytes,
    highWaterMark: isBytes ? undefined : 1,
    read() {
      next().then(
        ([item = null]) => this.push(item),
        (error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      Promise.resolve(close()).then(
        () => done(error),
        (failure) => done(error ?? failure),
      );
    },
  });
}

module.exports = {
  classify,
  describeError,
  fieldsOf,
  raise(/** @type {unknown} */ error) {
    throw error;
  },
  show,
  toBuffer: (/** @type {ArrayBuffer} */ bytes) => require('../buffer/buffer').Buffer.from(bytes),
  toDate,
  toError,
  toMap: (/** @type {[unknown, unknown][]} */ entries) => new Map(entries),
  toPromise: () => Promise.withResolvers(),
  toReadable,
};

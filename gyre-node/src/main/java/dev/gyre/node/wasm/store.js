'use strict';
// This realm's errors, and what ties its objects to their Java halves.

const native = binding('wasm');

/** @param {string} name @returns {ErrorConstructor} */
function errorType(name) {
  /** @param {unknown[]} args */
  function Type(...args) {
    const error = Reflect.construct(Error, args, new.target ?? Type);
    Error.captureStackTrace(error, new.target ?? Type);
    return error;
  }
  const hidden = { writable: true, configurable: true };
  Type.prototype = Object.create(Error.prototype, {
    constructor: { value: Type, ...hidden },
    name: { value: name, ...hidden },
    message: { value: '', ...hidden },
  });
  return Object.setPrototypeOf(Object.defineProperty(Type, 'name', { value: name }), Error);
}

const errors = {
  CompileError: errorType('CompileError'),
  LinkError: errorType('LinkError'),
  RuntimeError: errorType('RuntimeError'),
};

/** The Java half of each object and exported function, and its kind. @type {WeakMap<object, [string, any]>} */
const halves = new WeakMap();

/** @param {string} kind @param {any} object */
function halfIfAny(kind, object) {
  const [its, half] = halves.get(object) ?? [];
  return its === kind ? half : undefined;
}

/** @param {string} kind @param {unknown} object */
function halfOf(kind, object) {
  const half = halfIfAny(kind, object);
  if (half === undefined) throw new TypeError(`The value is not a WebAssembly ${kind}`);
  return half;
}

/** Each kind's class, once it is defined. @type {Record<string, any>} */
const classes = {};

/**
 * Gives a class the look of one of the platform's.
 * @param {Function} Class
 */
function publish(Class) {
  const { name, prototype } = Class;
  for (const owner of [Class, prototype]) {
    for (const key of Object.getOwnPropertyNames(owner)) {
      if (/^(constructor|length|name|prototype)$/.test(key) && owner === Class) continue;
      if (key !== 'constructor') Object.defineProperty(owner, key, { enumerable: true });
    }
  }
  const tag = { value: `WebAssembly.${name}`, configurable: true };
  Object.defineProperty(prototype, Symbol.toStringTag, tag);
  classes[name.toLowerCase()] = Class;
}

/** @param {string} kind @param {unknown} half */
function adopt(kind, half) {
  const object = Object.create(classes[kind].prototype);
  halves.set(object, [kind, half]);
  return object;
}

/** What Crossing.java calls. */
const crossing = native.open({
  none: null,
  adopt,

  /** @param {keyof errors} type @param {string} message */
  raise(type, message) {
    throw new errors[type](message);
  },

  /** @param {unknown} tag @param {unknown[]} payload */
  raiseException(tag, payload) {
    throw new classes.exception(tag, payload);
  },

  /** @param {unknown} error @param {unknown} tag */
  payloadOf(error, tag) {
    const half = halfIfAny('exception', error);
    return half?.tag === tag ? half.payload : undefined;
  },

  /** @param {Function} body @param {unknown} func @param {number} index @param {number} length */
  wrap(body, func, index, length) {
    halves.set(body, ['function', func]);
    return Object.defineProperties(body, {
      name: { value: `${index}` },
      length: { value: length },
    });
  },

  /** @param {unknown} value */
  funcOf: (value) => halfIfAny('function', value),

  /** @param {Iterable<unknown>} results @param {number} count */
  spread(results, count) {
    const all = [...results];
    if (all.length !== count) throw new TypeError('multi-return length mismatch');
    return all;
  },
});

const settings = { mayCompile: true };

module.exports = { adopt, crossing, errors, halfIfAny, halfOf, halves, publish, settings };

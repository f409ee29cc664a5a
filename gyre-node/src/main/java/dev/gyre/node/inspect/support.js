'use strict';
// What the inspect library needs from the runtime. scripts/libraries/inspect.mjs links the two.

const types = require('../util/types');
const { links } = require('../lazy/lazy');
const { isError, kindOf, typedArrayName } = require('../reflect/kind');

const { iteratorItems, namedKeys, promiseState, proxyParts, widthOf } = binding('reflect');

const ALL_PROPERTIES = 0;

/** The classes of the language itself, whose prototypes are never worth showing. */
const languageClasses = new Set(
  (
    'Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError ' +
    'EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer Uint8Array ' +
    'Int8Array Uint16Array Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array ' +
    'Uint8ClampedArray Float32Array Float64Array DataView Map BigInt Set Iterator WeakMap WeakSet ' +
    'FinalizationRegistry WeakRef'
  ).split(' '),
);

/** Kinds that are plain objects as far as names go. */
const NAMELESS = ['opaque', 'Proxy', 'Arguments'];

const engine = {
  constants: { ALL_PROPERTIES, ONLY_ENUMERABLE: 2, kPending: 0, kRejected: 2 },
  getPromiseDetails: promiseState,
  previewEntries: iteratorItems,

  /** @type {(object: object, filter: number) => PropertyKey[]} */
  getOwnNonIndexProperties: (object, filter) => namedKeys(object, filter === ALL_PROPERTIES),

  /** @type {(value: object, withHandler: boolean) => unknown} */
  getProxyDetails(value, withHandler) {
    if (kindOf(value) !== 'Proxy') return undefined;
    return withHandler ? proxyParts(value) : proxyParts(value)[0];
  },

  /** @param {object} value one whose prototypes name no constructor */
  getConstructorName(value) {
    const kind = typedArrayName(value) ?? kindOf(value);
    return NAMELESS.includes(kind) ? 'Object' : kind;
  },
};

/** @param {string} text */
function removeColors(text) {
  const [first, ...rest] = text.split('\x1b[');
  return first + rest.map((part) => part.slice(part.indexOf('m') + 1)).join('');
}

/**
 * The library's other modules, by their numbers in its bundle.
 * @type {Record<number, unknown>}
 */
const modules = {
  22: {
    customInspectSymbol: Symbol.for('nodejs.util.inspect.custom'),
    isError,
    /** @type {(list: string[], separator: string) => string} */
    join: (list, separator) => list.join(separator),
    removeColors,
  },
  38: engine,
  124: types,
  // An error's message is made with the library, so the checks that throw one come from above.
  293: {
    /** @type {AnyFunction} */
    validateObject: (value, name) => links.inspectChecks?.validateObject(value, name),
    /** @type {AnyFunction} */
    validateString: (value, name) => links.inspectChecks?.validateString(value, name),
  },
  317: {
    /** @param {unknown} error */
    isStackOverflowError: (error) =>
      error instanceof RangeError && error.message === 'Maximum call stack size exceeded',
  },
  /** @param {unknown} holds */
  788: (holds) => {
    if (!holds) throw new Error('Cannot inspect this value');
  },
  // Any frame from a file named node:something is one of Gyre's own.
  986: { BuiltinModule: { exists: () => true } },
};

/**
 * A tag is left out if it is a word in the constructor's name.
 * @param {string} name
 * @param {string} tag
 */
function showsTag(name, tag) {
  if (tag === '') return false;
  const after = name[name.indexOf(tag) + tag.length];
  return !name.includes(tag) || (after !== undefined && after === after.toLowerCase());
}

const { bind, call } = Function.prototype;

module.exports = {
  ...require('./patterns'),
  /** @type {(list: unknown[], more: unknown[]) => void} */
  ArrayPrototypePushApply: (list, more) => more.forEach((item) => list.push(item)),
  SafeMap: Map,
  SafeSet: Set,
  /** @type {(this: Uint8Array, start: number, end: number) => string} */
  hexSlice(start, end) {
    return Array.from(this.subarray(start, end), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    );
  },
  /** @param {object} value */
  isURLInstance: (value) => links.isURL?.(value) === true,
  languageClasses,
  /** @param {number} id */
  module: (id) => modules[id],
  showsTag,
  uncurryThis: bind.bind(call),
  widthOf,
};

'use strict';
// Deep equality by Node's rules. Two objects are equal when they are of one type, hold the same
// things, and have the same enumerable properties. In a partial comparison, the first may have more.

const { Ancestors, guardingCycles, isWatching } = require('./ancestors');
const { isURL } = require('../url/file');
const { BOXES, isError, isObject, kindOf, typedArrayName } = require('../reflect/kind');
const { hiddenStateOf, hidesUnderscored } = require('./platform');

const { areSurelyAlike, namedKeys, sameBytes } = binding('reflect');
const { hasOwn, is, keys: stringKeys, getOwnPropertySymbols, getPrototypeOf } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;
const { getTime } = Date.prototype;

/** @typedef {Record<PropertyKey, unknown>} Bag */

/** The kinds whose contents cannot be read, and which so equal only themselves. */
const UNREADABLE = ['WeakMap', 'WeakSet', 'Promise'];
/** The kinds that are compared by their properties alone. */
const PLAIN = ['Object', 'Proxy', 'Module', 'Arguments', 'opaque'];

/** @param {object} object */
function typeOf(object) {
  if (Array.isArray(object)) return 'Array';
  const kind = kindOf(object);
  if (!PLAIN.includes(kind)) return kind;
  return isError(object) ? 'Error' : 'Object';
}

/** @param {ArrayBufferView | ArrayBufferLike} data */
const bytesOf = (data) =>
  ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);

/**
 * Returns the elements that an array really has, in time that does not depend on its holes.
 * @param {unknown[]} array
 */
function indicesOf(array) {
  const keys = stringKeys(array);
  const named = namedKeys(array, false).filter((key) => typeof key === 'string');
  return keys.slice(0, keys.length - named.length).map(Number);
}

class Comparison {
  #ancestors = new Ancestors();

  /** @param {{ loose?: boolean, partial?: boolean, prototypes?: boolean }} rules */
  constructor({ loose = false, partial = false, prototypes = false }) {
    this.loose = loose;
    this.partial = partial;
    this.prototypes = prototypes;
  }

  /**
   * @param {unknown} a
   * @param {unknown} b
   * @returns {boolean}
   */
  equal(a, b) {
    if (is(a, b)) return true;
    if (isObject(a) && isObject(b))
      return this.#objects(/** @type {Bag} */ (a), /** @type {Bag} */ (b));
    // eslint-disable-next-line eqeqeq -- This is what loose means.
    return this.loose && !isObject(a) && !isObject(b) && a == b;
  }

  /**
   * @param {Bag} a
   * @param {Bag} b
   */
  #objects(a, b) {
    if (!isWatching() && areSurelyAlike(a, b)) return true;
    const type = typeOf(a);
    if (type !== typeOf(b) || !this.#sameClass(a, b, type)) return false;
    const known = this.#ancestors.enter(a, b);
    if (known !== undefined) return known;
    const equal = this.#properties(a, b, type) && this.#contents(a, b, type);
    this.#ancestors.leave(a, b);
    return equal;
  }

  /**
   * @param {Bag} a
   * @param {Bag} b
   * @param {string} type
   */
  #sameClass(a, b, type) {
    if (this.prototypes && getPrototypeOf(a) !== getPrototypeOf(b)) {
      const made = a.constructor;
      if (made === undefined || made !== b.constructor || hasOwn(a, 'constructor')) return false;
    }
    if (type === 'TypedArray') return typedArrayName(a) === typedArrayName(b);
    if (type === 'Object' || type === 'Error') return toString.call(a) === toString.call(b);
    return a[Symbol.toStringTag] === b[Symbol.toStringTag];
  }

  /**
   * @param {Bag} object
   * @param {string} type
   */
  #keysOf(object, type) {
    if (type === 'Array' || type === 'TypedArray') {
      return namedKeys(object, false).filter((key) => !this.loose || typeof key === 'string');
    }
    let names = stringKeys(object);
    if (hidesUnderscored(object)) names = names.filter((name) => name[0] !== '_');
    if (this.loose) return names;
    return [...names, ...getOwnPropertySymbols(object).filter(propertyIsEnumerable, object)];
  }

  /**
   * @param {Bag} a
   * @param {Bag} b
   * @param {string} type
   */
  #properties(a, b, type) {
    const keys = this.#keysOf(b, type);
    if (!this.partial && keys.length !== this.#keysOf(a, type).length) return false;
    for (const key of keys) {
      if (!propertyIsEnumerable.call(a, key) || !this.equal(a[key], b[key])) return false;
    }
    return true;
  }

  /**
   * @param {any} a
   * @param {any} b
   * @param {string} type what both are, which the type checker cannot follow
   * @returns {boolean}
   */
  #contents(a, b, type) {
    switch (type) {
      case 'Object':
        return isURL(a) ? a.href === b.href : this.#hiddenStates(a, b);
      case 'Array':
        return this.#arrays(a, b);
      case 'Set':
      case 'Map':
        return this.#collections(a, b, type === 'Map');
      case 'Date':
        return is(getTime.call(a), getTime.call(b));
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return this.#errors(a, b);
      case 'TypedArray':
        if (!this.loose || !typedArrayName(a)?.startsWith('Float')) return this.#bytes(a, b);
        return a.length === b.length && Array.from(a).every((number, i) => number === b[i]);
      case 'DataView':
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
        return this.#bytes(a, b);
      default: {
        const unbox = BOXES.get(type)?.prototype.valueOf;
        return unbox ? is(unbox.call(a), unbox.call(b)) : !UNREADABLE.includes(type);
      }
    }
  }

  /**
   * @param {Bag} a
   * @param {Bag} b
   */
  #hiddenStates(a, b) {
    const wanted = hiddenStateOf(b, this.loose);
    if (wanted === undefined && this.partial) return true;
    return this.equal(hiddenStateOf(a, this.loose), wanted);
  }

  /**
   * @param {ArrayBufferView | ArrayBufferLike} a
   * @param {ArrayBufferView | ArrayBufferLike} b
   */
  #bytes(a, b) {
    return sameBytes(a, b) || (this.partial && this.#containsInOrder(bytesOf(a), bytesOf(b)));
  }

  /**
   * @param {ArrayLike<unknown>} all
   * @param {ArrayLike<unknown>} some
   */
  #containsInOrder(all, some) {
    let found = 0;
    for (let i = 0; i < all.length && found < some.length; i++) {
      if (this.equal(all[i], some[found])) found++;
    }
    return found === some.length;
  }

  /**
   * @param {unknown[]} a
   * @param {unknown[]} b
   */
  #arrays(a, b) {
    if (this.partial) {
      const [all, some] = [a, b].map((array) => indicesOf(array).map((i) => array[i]));
      return a.length >= b.length && this.#containsInOrder(all, some);
    }
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      if (!hasOwn(a, i) || !hasOwn(b, i)) return this.#sparseArrays(a, b);
      if (!this.equal(a[i], b[i])) return false;
    }
    return true;
  }

  /**
   * @param {unknown[]} a
   * @param {unknown[]} b
   */
  #sparseArrays(a, b) {
    const indices = indicesOf(a);
    if (indices.length !== indicesOf(b).length) return false;
    return indices.every((i) => hasOwn(b, i) && this.equal(a[i], b[i]));
  }

  /**
   * Pairs off the entries that both have under one key, then searches among the rest.
   * @param {Map<unknown, unknown>} a or a Set
   * @param {Map<unknown, unknown>} b
   * @param {boolean} keyed
   */
  #collections(a, b, keyed) {
    if (this.partial ? a.size < b.size : a.size !== b.size) return false;
    const paired = new Set();
    const wanted = [];
    for (const [key, value] of b.entries()) {
      if (a.has(key) && (!keyed || this.equal(a.get(key), value))) paired.add(key);
      else if (this.loose || isObject(key)) wanted.push([key, value]);
      else return false;
    }
    if (wanted.length === 0) return true;
    const spare = [...a.entries()].filter(([key]) => !paired.has(key));
    return wanted.every(([key, value]) => {
      const at = spare.findIndex(
        (entry) => this.equal(entry[0], key) && (!keyed || this.equal(entry[1], value)),
      );
      return at >= 0 && spare.splice(at, 1).length === 1;
    });
  }

  /**
   * @param {Bag} a
   * @param {Bag} b
   */
  #errors(a, b) {
    if (hasOwn(b, 'cause') ? !hasOwn(a, 'cause') : hasOwn(a, 'cause') && !this.partial)
      return false;
    return ['message', 'name', 'cause', 'errors'].every((key) => {
      const unstated = b[key] === undefined || (key === 'message' && b[key] === '');
      if (propertyIsEnumerable.call(b, key) || (this.partial && unstated)) return true;
      return this.equal(a[key], b[key]);
    });
  }
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {ConstructorParameters<typeof Comparison>[0]} rules
 */
const compare = (a, b, rules) => guardingCycles(() => new Comparison(rules).equal(a, b));

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const isDeepEqual = (a, b) => compare(a, b, { loose: true });

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {boolean} [skipPrototype]
 */
const isDeepStrictEqual = (a, b, skipPrototype) =>
  is(a, b) || compare(a, b, { prototypes: !skipPrototype });

/**
 * @param {unknown} whole
 * @param {unknown} part
 */
const isPartiallyEqual = (whole, part) => compare(whole, part, { partial: true });

module.exports = { isDeepEqual, isDeepStrictEqual, isPartiallyEqual };

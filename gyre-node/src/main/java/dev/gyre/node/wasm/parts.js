'use strict';
// What an instance can import and export besides functions.

const { crossing, halfOf, halves, publish } = require('./store');

const native = binding('wasm');

const MOST_PAGES = 65_536;
const MOST_ELEMENTS = 10_000_000;

/** @param {unknown} value @param {string} what */
function toIndex(value, what) {
  const index = Math.trunc(+(/** @type {number} */ (value)));
  if (index >= 0 && index < 2 ** 32) return index;
  throw new TypeError(`${what} must be convertible to a valid unsigned 32-bit number`);
}

/** @param {any} descriptor @param {number} most @param {string} caller */
function limitsOf(descriptor, most, caller) {
  const initial = toIndex(descriptor?.initial, `${caller}: Property 'initial'`);
  const { maximum: given = most } = descriptor;
  const maximum = toIndex(given, `${caller}: Property 'maximum'`);
  if (initial > Math.min(maximum, most)) {
    throw new RangeError(`${caller}: Property 'initial': value ${initial} is above the maximum`);
  }
  return { initial, maximum };
}

/** What a value is when none is given. @param {string} type @param {unknown[]} given */
const orDefault = (type, given) => (given.length === 0 && type === 'anyfunc' ? null : given[0]);

class Memory {
  /** @param {any} descriptor */
  constructor(descriptor) {
    const { initial, maximum } = limitsOf(descriptor, MOST_PAGES, 'WebAssembly.Memory()');
    if (maximum > MOST_PAGES) {
      throw new RangeError(`WebAssembly.Memory(): Property 'maximum' is above ${MOST_PAGES}`);
    }
    if (descriptor.shared) {
      const error = new Error('A shared WebAssembly.Memory is not supported by Gyre');
      throw Object.assign(error, { code: 'ERR_GYRE_UNSUPPORTED' });
    }
    halves.set(this, ['memory', native.newMemory(crossing, this, initial, maximum)]);
  }

  /** @param {unknown} pages */
  grow(pages) {
    const more = toIndex(pages, 'WebAssembly.Memory.grow(): Argument 0');
    const before = native.growMemory(halfOf('memory', this), more);
    if (before < 0) throw new RangeError('WebAssembly.Memory.grow(): Maximum memory size exceeded');
    return before;
  }

  get buffer() {
    return native.bufferOf(halfOf('memory', this));
  }
}

/** @param {Token<'TableInstance'>} table @param {unknown} value @param {string} method */
function placeIn(table, value, method) {
  const index = toIndex(value, `WebAssembly.Table.${method}(): Argument 0`);
  if (index < native.lengthOf(table)) return index;
  throw new RangeError(`WebAssembly.Table.${method}(): invalid index ${index} into the table`);
}

/** @param {Token<'TableInstance'>} table @param {number} more @param {unknown[]} value */
function growTable(table, more, value) {
  const fill = orDefault(native.elementType(table), value);
  const before = native.growTable(crossing, table, more, fill);
  if (before < 0) throw new RangeError(`WebAssembly.Table.grow(): failed to grow table by ${more}`);
  return before;
}

class Table {
  /** @param {any} descriptor @param {unknown} [value] */
  constructor(descriptor, value = undefined) {
    const type = `${descriptor?.element}`;
    if (type !== 'anyfunc' && type !== 'externref') {
      throw new TypeError(
        "WebAssembly.Table(): Descriptor property 'element' must be a reference type",
      );
    }
    const { initial, maximum } = limitsOf(descriptor, MOST_ELEMENTS, 'WebAssembly.Table()');
    const table = native.newTable(crossing, this, type, maximum);
    growTable(table, initial, value === undefined ? [] : [value]);
    halves.set(this, ['table', table]);
  }

  get length() {
    return native.lengthOf(halfOf('table', this));
  }

  /** @param {unknown} count @param {unknown[]} value */
  grow(count, ...value) {
    const more = toIndex(count, 'WebAssembly.Table.grow(): Argument 0');
    return growTable(halfOf('table', this), more, value);
  }

  /** @param {unknown} index @param {unknown[]} value */
  set(index, ...value) {
    const table = halfOf('table', this);
    const element = orDefault(native.elementType(table), value);
    native.setElement(crossing, table, placeIn(table, index, 'set'), element);
  }

  /** @param {unknown} index */
  get(index) {
    const table = halfOf('table', this);
    return native.getElement(crossing, table, placeIn(table, index, 'get'));
  }
}

class Global {
  /** @param {any} descriptor @param {unknown} [value] */
  constructor(descriptor, value = undefined) {
    const type = `${descriptor?.value}`;
    const global = native.newGlobal(crossing, this, type, Boolean(descriptor.mutable));
    if (value !== undefined || type === 'externref') native.setGlobal(crossing, global, value);
    else if (type === 'anyfunc') native.setGlobal(crossing, global, null);
    halves.set(this, ['global', global]);
  }

  valueOf() {
    return native.getGlobal(crossing, halfOf('global', this));
  }

  get value() {
    return native.getGlobal(crossing, halfOf('global', this));
  }

  set value(value) {
    const global = halfOf('global', this);
    if (!native.isMutable(global)) {
      throw new TypeError(
        "set WebAssembly.Global.value: Can't set the value of an immutable global.",
      );
    }
    native.setGlobal(crossing, global, value);
  }
}

class Tag {
  /** @param {{ parameters: Iterable<string> }} type */
  constructor({ parameters }) {
    halves.set(this, ['tag', native.newTag(crossing, this, [...parameters])]);
  }
}

class Exception {
  /** @param {unknown} tag @param {Iterable<unknown>} values */
  constructor(tag, values) {
    const payload = [...values];
    if (payload.length !== native.arityOf(halfOf('tag', tag))) {
      throw new TypeError("WebAssembly.Exception(): the number of values is not the tag's");
    }
    halves.set(this, ['exception', { tag, payload }]);
  }

  /** @param {unknown} tag @param {unknown} index */
  getArg(tag, index) {
    if (!this.is(tag))
      throw new TypeError('WebAssembly.Exception.getArg(): the tag does not match');
    const { payload } = halfOf('exception', this);
    const at = toIndex(index, 'WebAssembly.Exception.getArg(): Index');
    if (at >= payload.length) throw new RangeError('WebAssembly.Exception.getArg(): invalid index');
    return payload[at];
  }

  /** @param {unknown} tag */
  is(tag) {
    return halfOf('exception', this).tag === tag;
  }
}

module.exports = { Table, Memory, Global, Tag, Exception };
Object.values(module.exports).forEach(publish);

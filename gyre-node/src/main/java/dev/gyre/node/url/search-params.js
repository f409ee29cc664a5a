'use strict';

const { validateFunction } = require('../errors/validate');
const { defineInterface, hiddenState, requireArguments } = require('../web/interface');

const native = binding('url/form');
const errors = () => require('../errors/errors');

/** @typedef {[name: string, value: string]} Pair */
/** @typedef {Token<'Form'>} Form */
/** @typedef {import('node:util').InspectOptions} InspectOptions */

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** @type {import('../web/interface').HiddenState<Form>} */
const forms = hiddenState('URLSearchParams');

/** @param {unknown} value */
const toText = (value) => `${value}`;

/** @param {unknown} value */
const toTextIfAny = (value) => (value === undefined ? value : `${value}`);

/**
 * @param {unknown} item
 * @returns {Pair}
 */
function toPair(item) {
  const isIterable = Object(item) === item && typeof Object(item)[Symbol.iterator] === 'function';
  const [name, value, ...rest] = isIterable ? Array.from(Object(item), toText) : [];
  if (value !== undefined && rest.length === 0) return [name, value];
  throw errors().coded(
    TypeError,
    'ERR_INVALID_TUPLE',
    'Each query pair must be an iterable [name, value] tuple',
  );
}

/** @param {unknown} init a query, some pairs, or an object */
function toForm(init) {
  const object = Object(init);
  if (object !== init) return native.parse(`${init ?? ''}`);
  const form = native.parse('');
  const iterate = object[Symbol.iterator];
  if (typeof iterate === 'function') {
    for (const item of object) native.append(form, ...toPair(item));
  } else if (iterate !== undefined && iterate !== null) {
    throw errors().coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  } else {
    for (const key of Reflect.ownKeys(object)) {
      if (!Object.prototype.propertyIsEnumerable.call(object, key)) continue;
      const name = toText(key);
      // Two keys are the same name only if they differ in their lone surrogates.
      const put = name.isWellFormed() && !name.includes('\ufffd') ? native.append : native.set;
      put(form, name, `${object[key]}`);
    }
  }
  return form;
}

/** @param {Form} form */
const pairsOf = (form) =>
  /** @type {Pair[]} */ (
    Array.from({ length: native.size(form) }, (_, i) => native.pairAt(form, i))
  );

/** @typedef {{ form: Form, index: number, pick: (pair: Pair) => string | Pair }} Cursor */

/** @type {import('../web/interface').HiddenState<Cursor>} */
const cursors = hiddenState('URLSearchParamsIterator');

const iteratorPrototype = Object.create(Iterator.prototype, {
  [Symbol.toStringTag]: { value: 'URLSearchParams Iterator', configurable: true },
});
Object.assign(iteratorPrototype, {
  next() {
    const cursor = cursors.of(this);
    const pair = native.pairAt(cursor.form, cursor.index);
    if (pair === undefined) return { value: undefined, done: true };
    cursor.index++;
    return { value: cursor.pick(pair), done: false };
  },

  /** @type {(depth: number, options: InspectOptions) => string} */
  [INSPECT](depth, options) {
    const { form, index, pick } = cursors.of(this);
    if (depth < 0) return '[Object]';
    const { inspect } = require('../inspect/inspect');
    const items = pairsOf(form).slice(index).map(pick);
    const wraps = inspect(items, options).includes('\n');
    const shown = items.map((item) => inspect(item, options));
    return `URLSearchParams Iterator {${wraps ? `\n  ${shown.join(',\n  ')}` : ` ${shown.join(', ')}`} }`;
  },
});

/**
 * @param {Form} form
 * @param {Cursor['pick']} pick
 */
function iterate(form, pick) {
  const iterator = Object.create(iteratorPrototype);
  cursors.attach(iterator, { form, index: 0, pick });
  return iterator;
}

class URLSearchParams {
  /** @param {unknown} [init] */
  constructor(init = undefined) {
    forms.attach(this, toForm(init));
  }

  get size() {
    return native.size(forms.of(this));
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name', 'value');
    native.append(form, `${name}`, `${value}`);
  }

  /** @type {(name: string, value?: string) => void} */
  delete(name, value = undefined) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name');
    native.remove(form, `${name}`, toTextIfAny(value));
  }

  /** @param {string} name */
  get(name) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name');
    return native.get(form, `${name}`) ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name');
    return native.getAll(form, `${name}`);
  }

  /** @type {(name: string, value?: string) => boolean} */
  has(name, value = undefined) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name');
    return native.has(form, `${name}`, toTextIfAny(value));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name', 'value');
    native.set(form, `${name}`, `${value}`);
  }

  sort() {
    native.sort(forms.of(this));
  }

  entries() {
    return iterate(forms.of(this), (pair) => pair);
  }

  /** @type {(callback: AnyFunction, receiver?: unknown) => void} */
  forEach(callback, receiver = undefined) {
    const form = forms.of(this);
    validateFunction(callback, 'callback');
    for (let i = 0, pair; (pair = native.pairAt(form, i)); i++) {
      callback.call(receiver, pair[1], pair[0], this);
    }
  }

  keys() {
    return iterate(forms.of(this), (pair) => pair[0]);
  }

  values() {
    return iterate(forms.of(this), (pair) => pair[1]);
  }

  toString() {
    return native.write(forms.of(this));
  }

  /** @type {(depth?: number, options?: InspectOptions) => string} */
  [INSPECT](depth = 0, options = {}) {
    const pairs = pairsOf(forms.of(this));
    if (depth < 0) return '[Object]';
    const { inspect, widthOf } = require('../inspect/inspect');
    const shown = pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    const line = shown.join(', ');
    const body =
      widthOf(line) > (options.breakLength ?? Infinity)
        ? `\n  ${shown.join(',\n  ')} `
        : line && ` ${line} `;
    return `${this.constructor.name} {${body}}`;
  }
}
defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

/**
 * Makes a URL's searchParams.
 * @param {Token<'Url'>} record
 */
function paramsOf(record) {
  const params = Object.create(URLSearchParams.prototype);
  forms.attach(params, native.of(record));
  return params;
}

module.exports = { URLSearchParams, paramsOf };

'use strict';

const { validateFunction } = require('../errors/validate');
const { defineInterface, hiddenState, requireArguments } = require('../web/interface');

const { parseQuery, writeQuery } = binding('url');
const errors = () => require('../errors/errors');

/** @typedef {[name: string, value: string]} Pair */
/** @typedef {{ pairs: Pair[], changed: boolean }} Form */
/** @typedef {import('node:util').InspectOptions} InspectOptions */

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** @type {import('../web/interface').HiddenState<Form>} */
const forms = hiddenState('URLSearchParams');

/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();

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

/**
 * @param {unknown} init a query, some pairs, or an object
 * @returns {Pair[]}
 */
function toPairs(init) {
  if (init === undefined || init === null) return [];
  const object = Object(init);
  if (object !== init) return parseQuery(toText(init));
  const iterate = object[Symbol.iterator];
  if (typeof iterate === 'function') return Array.from(object, toPair);
  if (iterate !== undefined && iterate !== null) {
    throw errors().coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  const keys = Reflect.ownKeys(object).filter(Object.prototype.propertyIsEnumerable, object);
  return [...new Map(keys.map((key) => [toText(key), toText(object[key])]))];
}

/**
 * @param {unknown} name
 * @param {unknown} [value]
 * @returns {(pair: Pair) => boolean}
 */
function matching(name, value) {
  const [wantedName, wantedValue] = [toText(name), value === undefined ? value : toText(value)];
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

/** @typedef {{ form: Form, index: number, pick: (pair: Pair) => string | Pair }} Cursor */

/** @type {import('../web/interface').HiddenState<Cursor>} */
const cursors = hiddenState('URLSearchParamsIterator');

const iteratorPrototype = Object.create(Iterator.prototype, {
  [Symbol.toStringTag]: { value: 'URLSearchParams Iterator', configurable: true },
});
Object.assign(iteratorPrototype, {
  next() {
    const cursor = cursors.of(this);
    const pair = cursor.form.pairs[cursor.index];
    if (pair === undefined) return { value: undefined, done: true };
    cursor.index++;
    return { value: cursor.pick(pair), done: false };
  },

  /** @type {(depth: number, options: InspectOptions) => string} */
  [INSPECT](depth, options) {
    const { form, index, pick } = cursors.of(this);
    if (depth < 0) return '[Object]';
    const { inspect } = require('../inspect/inspect');
    const items = form.pairs.slice(index).map(pick);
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
    forms.attach(this, { pairs: toPairs(init), changed: false });
  }

  get size() {
    return forms.of(this).pairs.length;
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name', 'value');
    form.pairs.push([toText(name), toText(value)]);
    form.changed = true;
  }

  /** @type {(name: string, value?: string) => void} */
  delete(name, value = undefined) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name');
    const matches = matching(name, value);
    form.pairs = form.pairs.filter((pair) => !matches(pair));
    form.changed = true;
  }

  /** @param {string} name */
  get(name) {
    const { pairs } = forms.of(this);
    requireArguments(arguments.length, 'name');
    const wanted = toText(name);
    for (let i = 0; i < pairs.length; i++) if (pairs[i][0] === wanted) return pairs[i][1];
    return null;
  }

  /** @param {string} name */
  getAll(name) {
    const { pairs } = forms.of(this);
    requireArguments(arguments.length, 'name');
    return pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  /** @type {(name: string, value?: string) => boolean} */
  has(name, value = undefined) {
    const { pairs } = forms.of(this);
    requireArguments(arguments.length, 'name');
    return pairs.some(matching(name, value));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const form = forms.of(this);
    requireArguments(arguments.length, 'name', 'value');
    const pair = toPair([name, value]);
    const first = form.pairs.findIndex(matching(pair[0]));
    form.pairs = form.pairs.filter((each) => each[0] !== pair[0]);
    form.pairs.splice(first < 0 ? form.pairs.length : first, 0, pair);
    form.changed = true;
  }

  sort() {
    const form = forms.of(this);
    form.pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    form.changed = true;
  }

  entries() {
    return iterate(forms.of(this), (pair) => [...pair]);
  }

  /** @type {(callback: AnyFunction, receiver?: unknown) => void} */
  forEach(callback, receiver = undefined) {
    const form = forms.of(this);
    validateFunction(callback, 'callback');
    for (let i = 0; i < form.pairs.length; i++) {
      callback.call(receiver, form.pairs[i][1], form.pairs[i][0], this);
    }
  }

  keys() {
    return iterate(forms.of(this), (pair) => pair[0]);
  }

  values() {
    return iterate(forms.of(this), (pair) => pair[1]);
  }

  toString() {
    return writeQuery(forms.of(this).pairs);
  }

  /** @type {(depth?: number, options?: InspectOptions) => string} */
  [INSPECT](depth = 0, options = {}) {
    const { pairs } = forms.of(this);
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

/** Ties a URL to its searchParams. The URL asks for changes, so that many appends cost little. */
class Link {
  params = new URLSearchParams();
  #form = forms.of(this.params);

  /** @param {string} query */
  constructor(query) {
    this.setQuery(query);
  }

  get changed() {
    return this.#form.changed;
  }

  /** @param {string} query */
  setQuery(query) {
    this.#form.pairs = parseQuery(query);
    this.#form.changed = false;
  }

  takeQuery() {
    this.#form.changed = false;
    return writeQuery(this.#form.pairs);
  }
}

module.exports = { Link, URLSearchParams };

'use strict';

const { links } = require('../lazy/lazy');
const { defineInterface, hiddenState, requireArguments, showFields } = require('../web/interface');

const records = binding('url');

/** @typedef {{ record: Token<'Url'>, params?: object }} UrlState */

/** @type {import('../web/interface').HiddenState<UrlState>} */
const urls = hiddenState('URL');
links.isURL = urls.has;

// Node's URL has private members, so a wrong receiver gets one of the language's own errors.
const NO_FIELD =
  'Cannot read private member #context from an object whose class did not declare it';
const NO_METHOD = 'Receiver must be an instance of class URL';

/** @param {unknown} url */
function stateOf(url, complaint = NO_FIELD) {
  if (!urls.has(url)) throw new TypeError(complaint);
  return urls.of(url);
}

/** @type {(url: unknown, complaint?: string) => Token<'Url'>} */
const recordOf = (url, complaint) => stateOf(url, complaint).record;

/**
 * @param {unknown} input
 * @param {unknown} base
 */
const tryParse = (input, base) => records.parse(`${input}`, base === undefined ? base : `${base}`);

/**
 * @param {string} input
 * @param {string} [base]
 */
function mustParse(input, base) {
  const record = tryParse(input, base);
  if (record) return record;
  const error = require('../errors/bare').bareError(TypeError, 'Invalid URL');
  Error.captureStackTrace(error, mustParse);
  throw Object.assign(error, { code: 'ERR_INVALID_URL', input }, base !== undefined && { base });
}

/**
 * @param {unknown} url
 * @param {string} part
 * @param {unknown} value
 */
function set(url, part, value) {
  stateOf(url);
  const text = `${value}`;
  records.set(recordOf(url), part, text);
}

class URL {
  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    urls.attach(this, { record: mustParse(`${input}`, base === undefined ? base : `${base}`) });
  }

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  static parse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    const record = tryParse(input, base);
    if (record === undefined) return null;
    const url = Object.create(URL.prototype);
    urls.attach(url, { record });
    return /** @type {URL} */ (url);
  }

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  static canParse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    return tryParse(input, base) !== undefined;
  }

  /**
   * @param {unknown} blob
   * @returns {string}
   */
  static createObjectURL(blob) {
    return require('./object-urls').createObjectURL(blob, require('../crypto/random').randomUUID());
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    requireArguments(arguments.length, 'url');
    require('./object-urls').revokeObjectURL(url);
  }

  toString() {
    return records.href(recordOf(this, NO_METHOD));
  }

  get href() {
    return records.href(recordOf(this, NO_METHOD));
  }

  set href(value) {
    const state = stateOf(this);
    const fresh = mustParse(`${value}`);
    state.record = records.replace(state.record, fresh);
  }

  get origin() {
    return records.origin(recordOf(this));
  }

  get protocol() {
    return records.protocol(recordOf(this));
  }

  set protocol(value) {
    set(this, 'protocol', value);
  }

  get username() {
    return records.username(recordOf(this));
  }

  set username(value) {
    set(this, 'username', value);
  }

  get password() {
    return records.password(recordOf(this));
  }

  set password(value) {
    set(this, 'password', value);
  }

  get host() {
    return records.host(recordOf(this));
  }

  set host(value) {
    set(this, 'host', value);
  }

  get hostname() {
    return records.hostname(recordOf(this));
  }

  set hostname(value) {
    set(this, 'hostname', value);
  }

  get port() {
    return records.port(recordOf(this));
  }

  set port(value) {
    set(this, 'port', value);
  }

  get pathname() {
    return records.pathname(recordOf(this));
  }

  set pathname(value) {
    set(this, 'pathname', value);
  }

  get search() {
    return records.search(recordOf(this, NO_METHOD));
  }

  set search(value) {
    set(this, 'search', value);
  }

  get searchParams() {
    const state = stateOf(this);
    return (state.params ??= require('./search-params').paramsOf(state.record));
  }

  get hash() {
    return records.hash(recordOf(this));
  }

  set hash(value) {
    set(this, 'hash', value);
  }

  toJSON() {
    return records.href(recordOf(this, NO_METHOD));
  }
}
defineInterface(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}
showFields(URL, (url) => {
  const names = Object.keys(URL.prototype).filter((name) => !name.startsWith('to'));
  return Object.fromEntries(names.map((name) => [name, Reflect.get(url, name)]));
});

module.exports = { URL, recordOf, urls };

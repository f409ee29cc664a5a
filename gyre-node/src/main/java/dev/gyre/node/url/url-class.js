'use strict';

const { links } = require('../lazy/lazy');
const { defineInterface, hiddenState, requireArguments, showFields } = require('../web/interface');
const { hostOf, hrefOf, originOf, parseRecord, pathOf, reparse } = require('./record');

const parser = () => require('whatwg-url');

/** @typedef {import('./record').UrlRecord} UrlRecord */
/** @typedef {{ record: UrlRecord, link?: import('./search-params').Link }} UrlState */

/** @type {import('../web/interface').HiddenState<UrlState>} */
const urls = hiddenState('URL');
links.isURL = urls.has;

/**
 * Returns a URL's parts, with the changes made through its searchParams.
 * @param {unknown} url
 */
function recordOf(url) {
  const { record, link } = urls.of(url);
  if (link?.changed) record.query = link.takeQuery() || null;
  return record;
}

/**
 * @param {unknown} input
 * @param {unknown} base
 */
function tryParse(input, base) {
  const text = `${input}`;
  if (base === undefined) return parseRecord(text);
  const baseRecord = parseRecord(`${base}`);
  return baseRecord && parseRecord(text, baseRecord);
}

/**
 * @param {string} input
 * @param {string} [base]
 */
function mustParse(input, base) {
  const record = tryParse(input, base);
  if (record) return record;
  const error = new TypeError('Invalid URL');
  Error.captureStackTrace(error, mustParse);
  throw Object.assign(error, { code: 'ERR_INVALID_URL', input }, base !== undefined && { base });
}

/**
 * @param {string} mark
 * @param {string} text
 */
const unmarked = (mark, text) => (text.startsWith(mark) ? text.slice(1) : text);

/** @param {UrlRecord} record */
const isOpaque = (record) => typeof record.path === 'string';

/** @param {UrlRecord} record */
const takesCredentials = (record) => Boolean(record.host) && record.scheme !== 'file';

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
    return hrefOf(recordOf(this));
  }

  get href() {
    return hrefOf(recordOf(this));
  }

  set href(value) {
    const state = urls.of(this);
    state.record = mustParse(`${value}`);
    state.link?.setQuery(state.record.query);
  }

  get origin() {
    return originOf(recordOf(this));
  }

  get protocol() {
    return `${recordOf(this).scheme}:`;
  }

  set protocol(value) {
    reparse(recordOf(this), `${value}:`, 'scheme start');
  }

  get username() {
    return recordOf(this).username;
  }

  set username(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (takesCredentials(record)) parser().setTheUsername(record, text);
  }

  get password() {
    return recordOf(this).password;
  }

  set password(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (takesCredentials(record)) parser().setThePassword(record, text);
  }

  get host() {
    return hostOf(recordOf(this));
  }

  set host(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (!isOpaque(record)) reparse(record, text, 'host');
  }

  get hostname() {
    return recordOf(this).host ?? '';
  }

  set hostname(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (!isOpaque(record)) reparse(record, text, 'hostname');
  }

  get port() {
    return String(recordOf(this).port ?? '');
  }

  set port(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (text === '') record.port = null;
    else if (takesCredentials(record)) reparse(record, text, 'port');
  }

  get pathname() {
    return pathOf(recordOf(this));
  }

  set pathname(value) {
    const [record, text] = [recordOf(this), `${value}`];
    if (!isOpaque(record)) reparse(Object.assign(record, { path: [] }), text, 'path start');
  }

  get search() {
    const { query } = recordOf(this);
    return query ? `?${query}` : '';
  }

  set search(value) {
    const [record, text] = [recordOf(this), `${value}`];
    record.query = text === '' ? null : '';
    if (text !== '') reparse(record, unmarked('?', text), 'query');
    urls.of(this).link?.setQuery(record.query);
  }

  get searchParams() {
    const state = urls.of(this);
    return (state.link ??= new (require('./search-params').Link)(state.record.query)).params;
  }

  get hash() {
    const { fragment } = recordOf(this);
    return fragment ? `#${fragment}` : '';
  }

  set hash(value) {
    const [record, text] = [recordOf(this), `${value}`];
    record.fragment = text === '' ? null : '';
    if (text !== '') reparse(record, unmarked('#', text), 'fragment');
  }

  toJSON() {
    return hrefOf(recordOf(this));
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

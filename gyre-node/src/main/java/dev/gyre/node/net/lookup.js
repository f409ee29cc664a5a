'use strict';
// Finds the addresses of a host, as dns.lookup does in both its forms.

const validate = require('../errors/validate');
const { links } = require('../lazy/lazy');
const { isIP, shorten } = require('./ip');

const errors = () => require('../errors/errors');

/** @typedef {{ address: string, family: number }} Found */

const V4MAPPED = 8;
const ALL = 16;
const ADDRCONFIG = 32;
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

let defaultOrder = 'verbatim';

/** @param {string} order */
function setDefaultResultOrder(order) {
  validate.validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

const getDefaultResultOrder = () => defaultOrder;

/**
 * @param {unknown} hostname
 * @param {any} given a family, or an object of options
 */
function readQuery(hostname, given) {
  if (hostname) validate.validateString(hostname, 'hostname');
  if (given !== undefined && typeof given !== 'number' && typeof given !== 'object') {
    throw errors().invalidArgType('options', ['integer', 'object'], given);
  }
  const options = typeof given === 'number' ? { family: given } : (given ?? {});
  /** @type {number} */
  const family = { IPv4: 4, IPv6: 6 }[String(options.family)] ?? options.family ?? 0;
  validate.validateOneOf(
    family,
    typeof given === 'number' ? 'family' : 'options.family',
    [0, 4, 6],
  );
  const [hints, all, verbatim] = [options.hints ?? 0, options.all ?? false, options.verbatim];
  validate.validateNumber(hints, 'options.hints');
  if (hints & ~(V4MAPPED | ALL | ADDRCONFIG)) throw errors().invalidArgValue('hints', hints);
  validate.validateBoolean(all, 'options.all');
  validate.validateBoolean(verbatim ?? true, 'options.verbatim');
  const implied = { true: 'verbatim', false: 'ipv4first' }[String(verbatim)];
  const order = options.order ?? implied ?? defaultOrder;
  validate.validateOneOf(order, 'options.order', ORDERS);
  const name = hostname ? String(hostname) : '';
  if (name.includes('\0')) {
    throw errors().invalidArgValue('hostname', name, 'must be a string without null bytes');
  }
  return { hostname: name, family, hints: Number(hints), all: Boolean(all), order: String(order) };
}

/**
 * @param {string[]} addresses
 * @param {ReturnType<typeof readQuery>} query
 * @returns {Found[]}
 */
function select(addresses, { family, hints, order }) {
  const found = addresses.map((each) => ({ address: shorten(each), family: isIP(each) }));
  const [v4, v6] = [4, 6].map((wanted) => found.filter((each) => each.family === wanted));
  if (family === 4) return v4;
  if (family === 6) {
    const maps = hints & V4MAPPED && (hints & ALL || v6.length === 0);
    return maps
      ? [...v6, ...v4.map(({ address }) => ({ address: `::ffff:${address}`, family }))]
      : v6;
  }
  return { ipv4first: [...v4, ...v6], ipv6first: [...v6, ...v4] }[order] ?? found;
}

/**
 * @param {ReturnType<typeof readQuery>} query
 * @param {(error: Error | null, found: Found[]) => void} done
 */
function resolve(query, done) {
  const { hostname } = query;
  const family = isIP(hostname);
  if (family) return process.nextTick(done, null, [{ address: hostname, family }]);
  /** @type {(failure: NetFailure | undefined, addresses: string[]) => void} */
  const answer = (failure, addresses) => {
    const found = failure ? [] : select(addresses, query);
    if (found.length > 0) return done(null, found);
    const cause = failure ?? { code: 'ENOTFOUND', syscall: 'getaddrinfo' };
    done(require('./failures').lookupError(cause, hostname), found);
  };
  binding('net').lookup(hostname, links.hooks?.once('GETADDRINFOREQWRAP', answer) ?? answer);
}

/** What both forms of the module export as it is. */
const settings = { ADDRCONFIG, ALL, V4MAPPED, getDefaultResultOrder, setDefaultResultOrder };

module.exports = { readQuery, resolve, settings };

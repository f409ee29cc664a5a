'use strict';
// What undici takes from Node's modules. It asks for all of them as it loads, though most requests
// need few, so each member here loads its module when it is called.

const { STATUS_CODES } = require('../http/status');
const { defineLazy } = require('../lazy/lazy');
const { markAsUncloneable } = require('../messaging/clone-marks');

const { elapsed } = binding('http');

/**
 * @param {() => object} load
 * @param {string} names
 * @returns {Record<string, AnyFunction>}
 */
const forward = (load, names) =>
  Object.fromEntries(
    names.split(' ').map((name) => [name, (...args) => Reflect.get(load(), name)(...args)]),
  );

const util = forward(() => require('../inspect/inspect'), 'inspect formatWithOptions');
Object.assign(util.inspect, { custom: Symbol.for('nodejs.util.inspect.custom') });

const support = {
  ...util,
  ...forward(() => require('node:crypto'), 'hash randomBytes randomFillSync randomInt'),
  ...forward(() => require('node:net'), 'connect isIP isIPv6'),
  ...forward(() => require('node:querystring'), 'stringify'),
  ...forward(
    () => require('node:zlib'),
    'createBrotliDecompress createGunzip createInflate createInflateRaw createZstdDecompress',
  ),
  STATUS_CODES,
  Z_DEFAULT_WINDOWBITS: 15,
  markAsUncloneable,
  types: require('../util/types'),
  /** It asks only for those of subresource integrity. */
  getHashes: () => ['sha256', 'sha384', 'sha512'],
  runtimeFeatures: { has: () => true },
  performance: {
    // The program's own readings of the clock are steps of a search. These are not.
    now: elapsed,
    ...forward(() => require('../performance/resources'), 'markResourceTiming'),
  },
};

defineLazy(support, {
  constants: () => require('../zlib/constants').constants,
  debuglog: () => require('../util/debuglog').debuglog,
  IncomingMessage: () => require('../http/incoming').IncomingMessage,
  maxHeaderSize: () => require('../http/reader').MAX_HEADER_SIZE,
});

module.exports = support;

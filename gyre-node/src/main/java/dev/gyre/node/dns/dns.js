'use strict';

const { defineLazy } = require('../lazy/lazy');
const { codes } = require('./codes');
const { readQuery, resolve, settings } = require('../net/lookup');
const { validateFunction } = require('../errors/validate');

/**
 * @param {unknown} hostname
 * @param {unknown} options
 * @param {AnyFunction} [callback]
 */
function lookup(hostname, options, callback) {
  const done = /** @type {AnyFunction} */ (typeof options === 'function' ? options : callback);
  const query = readQuery(hostname, done === options ? undefined : options);
  validateFunction(done, 'callback');
  if (!hostname) {
    process.nextTick(done, null, ...(query.all ? [[]] : [null, query.family || 4]));
    return;
  }
  resolve(query, (error, found) => {
    if (error) done(error);
    else if (query.all) done(null, found);
    else done(null, found[0].address, found[0].family);
  });
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), {
  get: () => require('./promises').lookup,
});

const dns = { lookup, ...settings, ...codes };
defineLazy(dns, { promises: () => require('./promises') });

module.exports = dns;

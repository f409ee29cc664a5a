'use strict';

const { invalidArgType, missingArgs } = require('../errors/errors');

const engine = binding('loader/modules');

/** @param {unknown} location a path or a URL */
const toUrl = (location) =>
  `${location}`[0] === '/' ? engine.toUrl(`${location}`) : `${location}`;

/**
 * Returns the package.json of the package that is named, or the one nearest to a file.
 * @param {[specifier?: string | URL, base?: string | URL]} args
 */
function findPackageJSON(...args) {
  const [specifier, base = 'data:'] = args;
  if (args.length === 0) throw missingArgs('specifier');
  if (typeof specifier === 'symbol') throw invalidArgType('specifier', 'string', specifier);
  if (typeof base !== 'string' && !(base instanceof URL)) {
    throw invalidArgType('base', ['string', 'URL'], base);
  }
  return engine.manifestFor(toUrl(specifier), toUrl(base));
}

module.exports = { findPackageJSON };

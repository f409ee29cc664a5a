'use strict';
// International domain names.

/**
 * Returns an empty string for a domain that is not valid.
 * @param {string} domain
 */
function domainToASCII(domain) {
  if (arguments.length === 0) throw require('../errors/errors').missingArgs('domain');
  return binding('url').domainToAscii(`${domain}`);
}

/** @param {string} domain */
function domainToUnicode(domain) {
  if (arguments.length === 0) throw require('../errors/errors').missingArgs('domain');
  return require('punycode').toUnicode(domainToASCII(domain));
}

module.exports = { domainToASCII, domainToUnicode };

'use strict';
// International domain names.

const { toASCII } = require('./support');

/**
 * Returns an empty string for a domain that is not valid.
 * @param {string} domain
 */
function domainToASCII(domain) {
  if (arguments.length === 0) throw require('../errors/errors').missingArgs('domain');
  const { parseRecord, reparse } = require('./record');
  const record = /** @type {import('./record').UrlRecord} */ (parseRecord('ws://x/'));
  record.host = '';
  reparse(record, `${domain}`, 'hostname');
  return record.host;
}

/** @param {string} domain */
function domainToUnicode(domain) {
  if (arguments.length === 0) throw require('../errors/errors').missingArgs('domain');
  return require('punycode').toUnicode(domainToASCII(domain));
}

module.exports = { domainToASCII, domainToUnicode, toASCII };

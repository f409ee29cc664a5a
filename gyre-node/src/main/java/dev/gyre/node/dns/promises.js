'use strict';

const { codes } = require('./codes');
const { readQuery, resolve, settings } = require('../net/lookup');

/**
 * @param {unknown} hostname
 * @param {unknown} [options]
 */
function lookup(hostname, options) {
  const query = readQuery(hostname, options);
  return new Promise((fulfil, reject) => {
    if (!hostname) return fulfil(query.all ? [] : { address: null, family: query.family || 4 });
    resolve(query, (error, found) =>
      error ? reject(error) : fulfil(query.all ? found : found[0]),
    );
  });
}

module.exports = { lookup, ...settings, ...codes };

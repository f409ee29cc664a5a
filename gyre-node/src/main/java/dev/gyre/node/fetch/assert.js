'use strict';

/**
 * undici's `assert`, which loads the real one only to fail.
 * @param {unknown} value
 * @param {string} [message]
 */
module.exports = (value, message) => {
  if (!value) require('node:assert').fail(message);
};

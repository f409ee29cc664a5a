'use strict';

/**
 * @param {string} text
 * @param {string} name for the error, if the text is malformed
 * @returns {unknown}
 */
function parseJson(text, name) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof SyntaxError ? new SyntaxError(`${name}: ${error.message}`) : error;
  }
}

module.exports = { parseJson };

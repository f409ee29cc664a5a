'use strict';

/** @param {string} character one below U+0080 */
const escapeAscii = (character) =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

module.exports = { escapeAscii };

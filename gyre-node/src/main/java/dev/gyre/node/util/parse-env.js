'use strict';

const { validateString } = require('../errors/validate');

/** A name, then a value in one of three kinds of quotes, which may span lines, or a bare one. */
const ENTRY = /^[ \t]*([^#=\s][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(["'`].*|[^#\n]*))/gm;

/**
 * Parses the text of a .env file.
 * @param {string} content
 */
function parseEnv(content) {
  validateString(content, 'content');
  const entries = Array.from(content.replaceAll('\r', '').matchAll(ENTRY), (match) => {
    const [, name, double, single, backtick, bare] = match;
    const value = double?.replaceAll('\\n', '\n') ?? single ?? backtick ?? bare.trim();
    return [name.replace(/^export /, '').trim(), value];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}

module.exports = { parseEnv };

'use strict';
// The source maps of the modules that were loaded while support for them was on.

const { SourceMap } = require('./source-map');

const engine = binding('loader/modules');

/** By a module's URL. A map is read when it is first wanted. @type {Map<string, () => SourceMap | undefined>} */
const maps = new Map();

/** @param {string} name a path or a URL */
const urlOf = (name) => (/^\w+:/.test(name) ? name : engine.toUrl(name));

/**
 * @param {string} reference
 * @param {string} url of the module
 * @param {string} code
 */
function read(reference, url, code) {
  try {
    const at = new URL(reference, url).href;
    const base = at.startsWith('data:') ? url : at;
    const text = `${require('../loader/sources').sourceAt(at)}`;
    const payload = JSON.parse(text);
    payload.sources &&= payload.sources.map((/** @type {string} */ source) => {
      const name = `${payload.sourceRoot ?? ''}${source}`;
      return name[0] === '/' ? urlOf(name) : (URL.parse(name, base)?.href ?? name);
    });
    payload.sourceRoot &&= '';
    const lineLengths = code.split(/[\n\u2028\u2029]/).map((line) => line.length);
    return new SourceMap(payload, { lineLengths });
  } catch {
    // A missing or broken map leaves its module as it is.
    return undefined;
  }
}

/**
 * Only code after the line can close a string that the line is in.
 * @type {(code: string, at: number) => boolean}
 */
function isInComment(code, at) {
  if (!/\n[^]*`/.test(code.slice(at))) return true;
  try {
    const { all } = new (require('../typescript/tokens').Tokens)(code);
    return !all.some(({ start, end }) => start <= at && at < end);
  } catch {
    return true;
  }
}

/**
 * @param {string} name
 * @param {string} code
 */
function note(name, code) {
  const start = code.lastIndexOf('sourceMappingURL=');
  const comment = start < 0 ? '' : code.slice(code.lastIndexOf('/', start));
  const reference = /^\/[#*]#?\s+sourceMappingURL=(\S+)/.exec(comment)?.[1];
  const url = urlOf(name);
  if (reference === undefined) return void maps.delete(url);
  maps.set(url, () => {
    const map = isInComment(code, start) ? read(reference, url, code) : undefined;
    maps.set(url, () => map);
    return map;
  });
}

/** @param {unknown} name a path or a URL */
const findSourceMap = (name) =>
  typeof name === 'string' && maps.size > 0 ? maps.get(urlOf(name))?.() : undefined;

module.exports = { findSourceMap, note };

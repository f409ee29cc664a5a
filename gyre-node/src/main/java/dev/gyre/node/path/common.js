'use strict';
// The parts of `path` that are the same on POSIX and Windows, once separators and roots are known.

const { validateObject, validateString } = require('../errors/validate');

/**
 * @typedef {object} Flavour
 * @property {string} sep
 * @property {(character: string) => boolean} isSeparator
 * @property {(path: string) => number} rootLength
 */

/** @param {string} base */
function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

/** @param {Flavour} flavour */
function commonFunctions({ sep, isSeparator, rootLength }) {
  /**
   * Returns where the last segment starts and ends, looking no further back than `floor`.
   * @param {string} path
   * @param {number} floor
   */
  function lastSegment(path, floor) {
    let end = path.length;
    while (end > floor && isSeparator(path[end - 1])) end--;
    let start = end;
    while (start > floor && !isSeparator(path[start - 1])) start--;
    return { start, end };
  }

  /** @param {string} path */
  function baseOf(path) {
    validateString(path, 'path');
    const hasDrive = path[1] === ':' && rootLength(path.slice(0, 2)) === 2;
    const { start, end } = lastSegment(path, hasDrive ? 2 : 0);
    return path.slice(start, end);
  }

  return {
    /** @param {string} path */
    dirname(path) {
      validateString(path, 'path');
      const root = rootLength(path);
      const { start } = lastSegment(path, root);
      if (start === root) return path.slice(0, root) || '.';
      return sep === '/' && root === 1 && start === 2 ? '//' : path.slice(0, start - 1);
    },

    /**
     * @param {string} path
     * @param {string} [suffix]
     */
    basename(path, suffix) {
      if (suffix !== undefined) validateString(suffix, 'suffix');
      const base = baseOf(path);
      if (suffix === path) return '';
      return suffix && base !== suffix && base.endsWith(suffix)
        ? base.slice(0, -suffix.length)
        : base;
    },

    /** @param {string} path */
    extname(path) {
      return extensionOf(baseOf(path));
    },

    /** @param {import('node:path').FormatInputPathObject} parts */
    format(parts) {
      validateObject(parts, 'pathObject');
      const { root, name, ext } = parts;
      const dir = parts.dir || root;
      const base = parts.base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
      if (!dir) return base;
      return dir === root ? `${dir}${base}` : `${dir}${sep}${base}`;
    },

    /** @param {string} path */
    parse(path) {
      validateString(path, 'path');
      const root = path.slice(0, rootLength(path));
      const { start, end } = lastSegment(path, root.length);
      const base = path.slice(start, end);
      const ext = extensionOf(base);
      const dir = start > root.length ? path.slice(0, start - 1) : root;
      return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
    },

    /**
     * @param {string} path
     * @param {string} pattern
     */
    matchesGlob(path, pattern) {
      validateString(path, 'path');
      validateString(pattern, 'pattern');
      return require('../fs/glob-pattern').matches(path, pattern, sep !== '/');
    },
  };
}

module.exports = { commonFunctions };

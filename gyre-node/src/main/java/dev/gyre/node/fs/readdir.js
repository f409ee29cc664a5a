'use strict';

const { validateBoolean } = require('../errors/validate');
const { checkPath, encodeName, toOptions, toPath } = require('./arguments');
const { S_IFDIR, S_IFLNK, S_IFMT } = require('./constants');
const { bothForms, converting } = require('./forms');

const system = binding('fs/paths');

/** @typedef {string | Buffer | import('./dirent').Dirent} Found */

/** @param {string} path */
function linksToDirectory(path) {
  try {
    return (Number(system.stat(undefined, path, false, true)?.[1]) & S_IFMT) === S_IFDIR;
  } catch {
    // A loop of links, say, which is listed and not entered.
    return false;
  }
}

/**
 * Lists a tree. Each form goes in Node's order for it: that of promises enters each directory as
 * soon as it is seen, and lists the last one seen first.
 * @param {string} root
 * @param {FsOptions} options
 * @param {boolean} forPromise
 * @returns {import('./plans').Plan<Found[]>}
 */
function* listTree(root, { encoding, withFileTypes }, forPromise) {
  const { join } = require('../path/path');
  const { step } = require('./plans');
  /** @param {string} path */
  const scan = (path) => step(system.scandir, path, true);
  const followsLinks = !(forPromise && withFileTypes);
  const found = [];
  /** @type {[path: string, relative: string, entries?: unknown[]][]} */
  const waiting = [[root, '']];
  for (let next; (next = forPromise ? waiting.pop() : waiting.shift());) {
    const [parent, above, scanned] = next;
    for (const entry of /** @type {FsEntry[]} */ (scanned ?? (yield* scan(parent)))) {
      const [name, type] = entry;
      const relative = above + name;
      found.push(
        withFileTypes
          ? require('./dirent').toDirent(entry, parent, encoding)
          : encodeName(relative, encoding),
      );
      if (
        type === S_IFDIR ||
        (type === S_IFLNK && followsLinks && linksToDirectory(join(parent, name)))
      ) {
        const path = join(parent, name);
        waiting.push([path, `${relative}/`, forPromise ? yield* scan(path) : undefined]);
      }
    }
  }
  return found;
}

/** @type {FsCall<[path: FsPath, options?: FsGivenOptions, forPromise?: boolean], Found[]>} */
function list(done, given, givenOptions, forPromise = false) {
  const options = toOptions(givenOptions);
  const { encoding, recursive, withFileTypes } = options;
  const parent = checkPath(given);
  const path = toPath(parent);
  if (!forPromise) validateBoolean(recursive ?? false, 'options.recursive');
  if (recursive) return require('./plans').run(done, listTree(path, options, forPromise));
  /** @param {string | FsEntry} entry */
  const present = (entry) =>
    typeof entry === 'string'
      ? encodeName(entry, encoding)
      : require('./dirent').toDirent(entry, parent, encoding);
  return converting(done, (entries) => entries.map(present), system.scandir, path, !!withFileTypes);
}

module.exports = {
  ...bothForms({ readdir: [(done, path, options) => list(done, path, options), 1] }),
  list,
};

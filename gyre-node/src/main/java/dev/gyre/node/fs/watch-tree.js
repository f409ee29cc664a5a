'use strict';

const { join } = require('../path/path');
const { S_IFDIR, S_IFMT } = require('./constants');

const paths = binding('fs/paths');
const system = binding('fs/watch');

/** @typedef {(renamed: boolean, name: string) => void} Listener */

/** @param {unknown} error */
const isGone = (error) =>
  ['ENOENT', 'ENOTDIR'].includes(String(/** @type {NodeJS.ErrnoException} */ (error).code));

/**
 * @param {string} path
 * @param {typeof paths.stat} stat
 */
const isDirectory = (path, stat) =>
  (Number(stat(undefined, path, false, true)?.[1]) & S_IFMT) === S_IFDIR;

/** The watches of one path: that of the path itself, and if recursive one for each directory below. */
class WatchTree {
  /** @type {Map<string, Token<'Watch'>>} By path from the root, whose own is "". */
  #watches = new Map();
  #hasRef = true;
  #root;
  #hooks;

  /**
   * @param {string} root
   * @param {{ ignores: (name: string) => boolean, changed: Listener, failed: (error: unknown) => void }} hooks
   * @param {boolean} recursive
   */
  constructor(root, hooks, recursive) {
    this.#root = root;
    this.#hooks = hooks;
    if (!recursive || !isDirectory(root, paths.stat)) {
      /** @type {Listener} */
      const onChange = (renamed, name) =>
        void (hooks.ignores(name) || hooks.changed(renamed, name));
      this.#watches.set('', system.start(root, onChange));
      return;
    }
    this.#root = paths.realpath(undefined, root);
    try {
      this.#enter('', []);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /**
   * Watches a directory and those below it.
   * @param {string} directory
   * @param {string[]} found gets the entries that are there already
   */
  #enter(directory, found) {
    const path = join(this.#root, directory);
    try {
      const watch = system.start(path, (renamed, name) => this.#onChange(directory, renamed, name));
      system.setRef(watch, this.#hasRef);
      this.#watches.set(directory, watch);
      for (const [name, type] of /** @type {FsEntry[]} */ (paths.scandir(undefined, path, true))) {
        const entry = join(directory, name);
        if (this.#hooks.ignores(entry)) continue;
        found.push(entry);
        if (type === S_IFDIR) this.#enter(entry, found);
      }
    } catch (error) {
      if (!isGone(error)) throw error;
    }
  }

  /** @param {string} directory */
  #leave(directory) {
    for (const [path, watch] of this.#watches) {
      if (directory === '' || path === directory || path.startsWith(`${directory}/`)) {
        system.stop(watch);
        this.#watches.delete(path);
      }
    }
  }

  /**
   * @param {string} directory
   * @param {boolean} renamed
   * @param {string} name
   */
  #onChange(directory, renamed, name) {
    const entry = join(directory, name);
    if (this.#hooks.ignores(entry) || (!renamed && this.#watches.has(entry))) return;
    const found = [entry];
    try {
      // A directory that is gone reports its own name. Its parent's watch tells of that.
      const isOwnEnd =
        directory !== '' &&
        `/${directory}`.endsWith(`/${name}`) &&
        !isDirectory(join(this.#root, directory), paths.lstat);
      if (isOwnEnd) return;
      if (renamed && this.#watches.has(entry)) this.#leave(entry);
      if (renamed && isDirectory(join(this.#root, entry), paths.lstat)) this.#enter(entry, found);
    } catch (error) {
      return this.#hooks.failed(error);
    }
    for (const each of found) {
      if (this.#watches.size > 0) this.#hooks.changed(renamed, each);
    }
  }

  /** @param {boolean} hasRef */
  setRef(hasRef) {
    this.#hasRef = hasRef;
    for (const watch of this.#watches.values()) system.setRef(watch, hasRef);
  }

  close() {
    this.#leave('');
  }
}

module.exports = { WatchTree };

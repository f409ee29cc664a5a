'use strict';

const { isRegExp } = require('../reflect/kind');
const { invalidArgType, invalidArgValue } = require('../errors/errors');
const { EventEmitter } = require('../events/emitter');
const { validateBoolean } = require('../errors/validate');
const { encodeName, toOptions, toPath } = require('./arguments');
const { OwnedHandle, closed, opened } = require('../hooks/handles');
const { WatchTree } = require('./watch-tree');

/**
 * @typedef {string | RegExp | ((name: string) => boolean)} Ignore
 * @typedef {FsOptions & { persistent?: boolean, ignore?: Ignore | Ignore[] | null }} Options
 */

/**
 * @param {Ignore} rule
 * @param {string} name
 * @returns {(entry: string) => boolean}
 */
function toTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (isRegExp(rule)) return (entry) => entry.search(rule) >= 0;
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const pattern = require('./glob-pattern').compile(rule, { matchBase: true });
  return (entry) => pattern.match(entry);
}

/** @param {Options['ignore']} ignore */
function toIgnoreTest(ignore) {
  const name = 'options.ignore';
  const rules = ignore ?? [];
  const tests = Array.isArray(rules)
    ? rules.map((rule, i) => toTest(rule, `${name}[${i}]`))
    : [toTest(rules, name)];
  return (/** @type {string} */ entry) => tests.some((test) => test(entry));
}

class FSWatcher extends EventEmitter {
  /** @type {WatchTree | undefined} */
  #tree;
  #handle = new OwnedHandle(this);

  /**
   * @param {string} path
   * @param {Options} options
   */
  constructor(path, { encoding, ignore, persistent, recursive, throwIfNoEntry }) {
    super();
    validateBoolean(recursive ?? false, 'options.recursive');
    if (recursive) validateBoolean(persistent ?? true, 'options.persistent');
    const hooks = {
      ignores: toIgnoreTest(ignore),
      /** @type {import('./watch-tree').Listener} */
      changed: opened('FSEVENTWRAP', this.#handle, (renamed, name) => {
        this.emit('change', renamed ? 'rename' : 'change', encodeName(name, encoding));
      }),
      failed: (/** @type {unknown} */ error) => void this.emit('error', error),
    };
    try {
      this.#tree = new WatchTree(path, hooks, recursive === true);
    } catch (failure) {
      closed(this.#handle);
      const error = /** @type {NodeJS.ErrnoException} */ (failure);
      if (throwIfNoEntry !== false || error.code !== 'ENOENT')
        throw Object.assign(error, { filename: path });
    }
    if (!(persistent ?? true)) this.unref();
  }

  close() {
    if (this.#tree === undefined) return;
    this.#tree.close();
    closed(this.#handle);
    this.#tree = undefined;
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    this.#handle.isRefed = true;
    this.#tree?.setRef(true);
    return this;
  }

  unref() {
    this.#handle.isRefed = false;
    this.#tree?.setRef(false);
    return this;
  }
}

/**
 * @param {FsPath} path
 * @param {any} [given] options, or the listener
 * @param {(event: string, name: string | Buffer) => void} [listener]
 */
function watch(path, given, listener) {
  if (typeof given === 'function') listener = given;
  const options = toOptions(given);
  const watcher = new FSWatcher(toPath(path), options);
  if (listener) watcher.on('change', listener);
  const { signal } = options;
  const close = () => watcher.close();
  if (signal?.aborted) {
    process.nextTick(close);
  } else if (signal) {
    const subscription = require('../events/events').addAbortListener(signal, close);
    watcher.once('close', () => subscription[Symbol.dispose]());
  }
  return watcher;
}

module.exports = { watch };

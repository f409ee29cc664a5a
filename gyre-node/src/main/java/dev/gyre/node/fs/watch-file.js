'use strict';
// fs.watchFile, which compares a stat of the file with the one before, at an interval.

const { resolve } = require('../path/path');
const { clearTimeout, setTimeout } = require('../timers/timers');
const { EventEmitter } = require('../events/emitter');
const { validateFunction, validateInteger } = require('../errors/validate');
const { MAX_INT32, MAX_UINT32, toPath } = require('./arguments');
const { toStats } = require('./stats');

const system = binding('fs/paths');

/** Where the fields that make a change are: all but nlink, rdev, blksize, blocks and atime. */
const COMPARED = [0, 1, 3, 4, 7, 8, 11, 12, 13];
const FIELD_COUNT = 14;

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #path;
  #interval;
  #bigint;
  #hasRef;
  #stopped = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {FsFields | undefined} The last stat that succeeded. */
  #last;
  /** @type {boolean | undefined} Undefined before the first stat. */
  #isMissing;

  /**
   * @param {string} path
   * @param {{ interval: number, persistent: boolean, bigint?: boolean }} options
   */
  constructor(path, { interval, persistent, bigint }) {
    super();
    validateInteger(interval, 'interval', 0, MAX_UINT32);
    this.#path = path;
    this.#interval = Math.min(interval, MAX_INT32);
    this.#bigint = bigint === true;
    this.#hasRef = persistent;
    this.#poll();
  }

  #poll() {
    system.stat((error, fields) => this.#compare(fields), this.#path, this.#bigint, true);
  }

  /** @param {FsFields | undefined} now */
  #compare(now) {
    if (this.#stopped) return;
    this.#timer = setTimeout(() => this.#poll(), this.#interval);
    if (!this.#hasRef) this.#timer.unref();
    const [before, wasMissing] = [this.#last, this.#isMissing];
    this.#last = now ?? before;
    this.#isMissing = now === undefined;
    const hasChanged = now
      ? wasMissing || (before !== undefined && COMPARED.some((i) => now[i] !== before[i]))
      : !wasMissing;
    if (!hasChanged) return;
    const zeros = new Array(FIELD_COUNT).fill(this.#bigint ? 0n : 0);
    this.emit('change', toStats(now ?? zeros), toStats(before ?? zeros));
  }

  stop() {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#timer);
    watchers.delete(this.#path);
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#hasRef = true;
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#hasRef = false;
    this.#timer?.unref();
    return this;
  }
}

/**
 * @param {FsPath} given
 * @param {any} options or the listener
 * @param {AnyFunction} listener
 */
function watchFile(given, options, listener) {
  const path = resolve(toPath(given));
  if (typeof options !== 'object' || options === null) [options, listener] = [{}, options];
  validateFunction(listener, 'listener');
  const watcher =
    watchers.get(path) ?? new StatWatcher(path, { interval: 5007, persistent: true, ...options });
  watchers.set(path, watcher);
  return watcher.on('change', listener);
}

/**
 * @param {FsPath} path
 * @param {AnyFunction} [listener]
 */
function unwatchFile(path, listener) {
  const watcher = watchers.get(resolve(toPath(path)));
  if (watcher === undefined) return;
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  if (watcher.listenerCount('change') === 0) watcher.stop();
}

module.exports = { unwatchFile, watchFile };

'use strict';

const { coded, invalidThis, missingArgs } = require('../errors/errors');
const { validateFunction, validateInteger } = require('../errors/validate');
const { MAX_UINT32, checkPath, toOptions, toPath } = require('./arguments');
const { S_IFDIR } = require('./constants');
const { toDirent } = require('./dirent');
const { converting, fail, withCallback } = require('./forms');

const system = binding('fs/paths');

/** @typedef {import('./dirent').Dirent | null} Next */

const closedError = () => coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

/**
 * @template T
 * @param {(callback: FsCallback<T>) => void} start
 * @returns {Promise<T>}
 */
const promiseOf = (start) =>
  new Promise((resolve, reject) =>
    start((error, value) => (error ? reject(error) : resolve(value))),
  );

class Dir {
  #listing;
  #path;
  #options;
  #closed = false;
  /** @type {[parent: string | Buffer, entry: FsEntry][]} Those read and not yet given, last first. */
  #ready = [];
  /** @type {string[]} Directories to read before more of this one, if recursive. */
  #below = [];
  /** @type {(() => void)[] | undefined} While a read is in the pool, what was asked for since. */
  #waiting;

  /**
   * @param {Token<'Listing'>} listing
   * @param {string | Buffer} path
   * @param {FsOptions & { bufferSize: number }} options
   */
  constructor(listing, path, options) {
    if (listing === undefined || listing === null) throw missingArgs('handle');
    this.#listing = listing;
    this.#path = path;
    this.#options = options;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  /**
   * @param {string | Buffer} parent
   * @param {FsEntry[]} entries
   */
  #store(parent, entries) {
    this.#ready = entries.reverse().map((entry) => [parent, entry]);
  }

  #hasReady() {
    for (let path; this.#ready.length === 0 && (path = this.#below.shift());) {
      this.#store(path, /** @type {FsEntry[]} */ (system.scandir(undefined, path, true)));
    }
    return this.#ready.length > 0;
  }

  /** @returns {Next} */
  #take() {
    const next = this.#ready.pop();
    if (next === undefined) return null;
    const [parent, entry] = next;
    if (this.#options.recursive && entry[1] === S_IFDIR) {
      this.#below.push(require('../path/path').join(parent.toString(), entry[0]));
    }
    return toDirent(entry, parent, this.#options.encoding);
  }

  /**
   * @param {FsCallback<Next>} callback
   * @param {boolean} defer whether an entry at hand waits for a tick
   */
  #read(callback, defer) {
    if (this.#closed) throw closedError();
    if (this.#waiting) return void this.#waiting.push(() => this.#read(callback, defer));
    if (this.#hasReady()) {
      return defer ? process.nextTick(callback, null, this.#take()) : callback(null, this.#take());
    }
    const waiting = (this.#waiting = /** @type {(() => void)[]} */ ([]));
    /** @type {FsCallback<FsEntry[]>} */
    const afterRead = (error, entries) => {
      process.nextTick(() => {
        this.#waiting = undefined;
        for (const resume of waiting) resume();
      });
      if (error) return fail(callback, error);
      this.#store(this.#path, entries);
      callback(null, this.#take());
    };
    system.readdir(afterRead, this.#listing, this.#options.bufferSize);
  }

  /** @param {FsCallback<Next>} [callback] */
  read(callback) {
    if (callback === undefined)
      return promiseOf((/** @type {FsCallback<Next>} */ done) => this.#read(done, false));
    if (!this.#closed) validateFunction(callback, 'callback');
    return this.#read(callback, true);
  }

  #checkIdle() {
    if (this.#closed) throw closedError();
    if (this.#waiting) {
      const message =
        'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
      throw coded(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
    }
  }

  readSync() {
    this.#checkIdle();
    if (!this.#hasReady()) {
      this.#store(this.#path, system.readdir(undefined, this.#listing, this.#options.bufferSize));
    }
    return this.#take();
  }

  /**
   * @param {FsCallback<void>} [callback]
   * @returns {Promise<void> | void}
   */
  close(callback) {
    if (callback === undefined) {
      return this.#closed ? Promise.reject(closedError()) : promiseOf((done) => this.close(done));
    }
    validateFunction(callback, 'callback');
    if (this.#closed) return process.nextTick(callback, closedError());
    if (this.#waiting) return void this.#waiting.push(() => this.close(callback));
    this.#closed = true;
    system.closedir(callback, this.#listing);
  }

  closeSync() {
    this.#checkIdle();
    this.#closed = true;
    system.closedir(undefined, this.#listing);
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

/** @type {FsCall<[path: FsPath, options?: FsGivenOptions], Dir>} */
function open(done, given, givenOptions) {
  const path = checkPath(given);
  const options = { bufferSize: 32, ...toOptions(givenOptions) };
  validateInteger(options.bufferSize, 'options.bufferSize', 1, MAX_UINT32);
  return converting(
    done,
    (listing) => new Dir(listing, path, options),
    system.opendir,
    toPath(path),
  );
}

module.exports = {
  Dir,
  opendir: withCallback(open, 1, 'callback'),
  /** @type {(path: FsPath, options?: FsGivenOptions) => Dir} */
  opendirSync: (path, options) => open(undefined, path, options),
  /** @type {(path: FsPath, options?: FsGivenOptions) => Promise<Dir>} */
  opendirPromise: (path, options) => promiseOf((done) => open(done, path, options)),
};

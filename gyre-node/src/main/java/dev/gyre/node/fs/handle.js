'use strict';

const { EventEmitter } = require('../events/emitter');
const { cloneable } = require('../messaging/cloneable');
const { toOptions } = require('./arguments');
const { calls } = require('./descriptors');
const { promised, request } = require('./forms');
const io = require('./handle-io');
const { kShare } = require('./handle-io');

const system = binding('fs');

/** A descriptor that is closed when its handle has been, and the last call on it has ended. */
class Share {
  #users = 1;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #deferred;
  /** @type {Promise<void> | undefined} */
  closing;
  #whyGone = 'file closed';

  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }

  retain() {
    this.#users++;
  }

  release() {
    if (--this.#users === 0) this.#close().then(this.#deferred?.resolve, this.#deferred?.reject);
  }

  /** Gives up the handle's own part. */
  relinquish() {
    const closed =
      --this.#users === 0 ? this.#close() : (this.#deferred = Promise.withResolvers()).promise;
    // The two plain steps make this settle as many jobs later as Node's does.
    this.closing = closed
      .then()
      .finally(() => (this.closing = undefined))
      .then();
  }

  /** Returns how to give the descriptor to another handle. */
  move() {
    const { fd } = this;
    if (this.#users !== 1 || this.closing !== undefined || fd === -1) {
      throw require('../messaging/refusals').cloneError('Cannot transfer FileHandle while in use');
    }
    const commit = () => {
      binding('messaging/clone').handOver(fd);
      this.fd = -1;
      this.#whyGone = 'The FileHandle has been transferred';
    };
    return { data: fd, commit };
  }

  #close() {
    const { fd } = this;
    this.fd = -1;
    return promised(system.close, fd);
  }

  /**
   * @template T
   * @param {string} syscall
   * @param {(fd: number) => Promise<T>} work
   */
  async use(syscall, work) {
    if (this.fd === -1) throw Object.assign(new Error(this.#whyGone), { code: 'EBADF', syscall });
    this.retain();
    try {
      return await work(this.fd);
    } finally {
      this.release();
    }
  }

  /**
   * @template T
   * @template {unknown[]} Args
   * @param {string} syscall
   * @param {FsCall<[number, ...Args], T>} call
   * @param {Args} args
   */
  call(syscall, call, ...args) {
    return this.use(syscall, async (fd) => await request(call, fd, ...args));
  }
}

class FileHandle extends EventEmitter {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this[kShare] = new Share(fd);
  }

  get fd() {
    return this[kShare].fd;
  }

  /** Bound to its handle, as in Node, so that it can be passed on alone. */
  close = () => {
    const share = this[kShare];
    if (share.fd === -1) return Promise.resolve();
    if (share.closing === undefined) {
      share.relinquish();
      this.emit('close');
    }
    return /** @type {Promise<void>} */ (share.closing);
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {FsMode} mode */
  chmod(mode) {
    return this[kShare].call('fchmod', calls.fchmod, mode);
  }

  /**
   * @param {number} uid
   * @param {number} gid
   */
  chown(uid, gid) {
    return this[kShare].call('fchown', calls.fchown, uid, gid);
  }

  datasync() {
    return this[kShare].call('fdatasync', calls.fdatasync);
  }

  sync() {
    return this[kShare].call('fsync', calls.fsync);
  }

  /** @param {FsOptions} [options] */
  stat(options) {
    return this[kShare].call('fstat', require('./status').calls.fstat, options);
  }

  truncate(length = 0) {
    return this[kShare].call('ftruncate', calls.ftruncate, length);
  }

  /**
   * @param {FsTime} atime
   * @param {FsTime} mtime
   */
  utimes(atime, mtime) {
    return this[kShare].call('futimes', calls.futimes, atime, mtime);
  }

  /**
   * @param {unknown} [buffer]
   * @param {unknown} [offset]
   * @param {number | null} [length]
   * @param {import('./ranges').Position} [position]
   */
  read(buffer, offset, length, position) {
    return this[kShare].use('read', (fd) => io.read(fd, buffer, offset, length, position));
  }

  /**
   * @param {import('./handle-io').Chunk} data
   * @param {unknown[]} rest
   */
  write(data, ...rest) {
    return this[kShare].use('write', (fd) => io.write(fd, data, ...rest));
  }

  /**
   * @param {ArrayBufferView[]} buffers
   * @param {number} [position]
   */
  readv(buffers, position) {
    return this[kShare].use('readv', (fd) => io.readv(fd, buffers, position));
  }

  /**
   * @param {ArrayBufferView[]} buffers
   * @param {number} [position]
   */
  writev(buffers, position) {
    return this[kShare].use('writev', (fd) => io.writev(fd, buffers, position));
  }

  /** @param {FsGivenOptions} [options] */
  readFile(options) {
    return this[kShare].use('readFile', async (fd) => io.readContents(fd, toOptions(options)));
  }

  /**
   * @param {import('./handle-io').Contents} data
   * @param {FsGivenOptions} [options]
   */
  writeFile(data, options) {
    const { toWriteOptions } = require('./write-file');
    return this[kShare].use('writeFile', async (fd) =>
      io.contentsWriter(data, toWriteOptions(options, 'w'))(fd),
    );
  }

  /**
   * Whether it appends depends on how the file was opened.
   * @param {import('./handle-io').Contents} data
   * @param {FsGivenOptions} [options]
   */
  appendFile(data, options) {
    return FileHandle.prototype.writeFile.call(this, data, options);
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return require('./read-stream').createReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return require('./write-stream').createWriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    const input = this.createReadStream(options);
    return require('../readline/readline').createInterface({ input, crlfDelay: Infinity });
  }

  /** @param {{ autoClose?: boolean }} [options] */
  readableWebStream(options = {}) {
    return require('./handle-streams').toWebStream(this, options);
  }
}

cloneable('fs/handle', {
  isMovable: (object) => object instanceof FileHandle,
  move: (object) => (object instanceof FileHandle ? object[kShare].move() : undefined),
  unpack: (fd) => new FileHandle(binding('messaging/clone').takeOver(fd)),
});

module.exports = { FileHandle };

'use strict';

const { Buffer } = require('../buffer/buffer');
const { MAX_INT32 } = require('./arguments');

const system = binding('fs');

// Each read is a turn of the loop, so these sizes are part of Node's order.
const READ_OF_SIZED = 512 * 1024;
const READ_OF_UNSIZED = 64 * 1024;

/** Gathers a whole file, one read at a time. */
class Collector {
  /** @param {number} size 0 if unknown, as for a pipe */
  constructor(size) {
    if (size > MAX_INT32) throw require('./failures').tooLarge(size);
    this.size = size;
    this.filled = 0;
    this.buffer = Buffer.allocUnsafeSlow(size || READ_OF_UNSIZED);
    /** @type {Buffer[]} */
    this.parts = [];
  }

  /**
   * Asks for the next bytes. Their count goes to {@link add}.
   * @param {FsDone<number>} done
   * @param {number} fd
   */
  read(done, fd) {
    const { buffer, filled, size } = this;
    return size === 0
      ? system.read(done, fd, buffer, 0, READ_OF_UNSIZED, -1)
      : system.read(done, fd, buffer, filled, Math.min(READ_OF_SIZED, size - filled), -1);
  }

  /**
   * Returns whether there is more to read.
   * @param {number} count
   */
  add(count) {
    this.filled += count;
    if (this.size === 0) this.parts.push(Buffer.copyBytesFrom(this.buffer, 0, count));
    return count > 0 && this.filled !== this.size;
  }

  /** @param {FsEncoding} encoding */
  contents(encoding) {
    const { buffer, filled, size } = this;
    let bytes = buffer;
    if (size === 0) bytes = Buffer.concat(this.parts, filled);
    else if (filled < size) bytes = buffer.subarray(0, filled);
    return encoding ? bytes.toString(/** @type {BufferEncoding} */ (encoding)) : bytes;
  }
}

module.exports = { Collector };

'use strict';
// The reading side of a stream: a queue that the source fills by push(), and the program empties.
// Its fields have Node's names where packages read them.

const { Buffer } = require('../buffer/buffer');
const process = require('../process/process');
const { fail } = require('./life');
const { Side, asBuffer, wrongChunk } = require('./side');

const errors = () => require('./errors');

const HIGHEST_MARK = 2 ** 30;

// The steps that take a tick of their own.
const notify = (/** @type {AnyStream} */ stream) => stream._readableState.notify(stream);
const topUp = (/** @type {AnyStream} */ stream) => stream._readableState.topUp(stream);
const end = (/** @type {AnyStream} */ stream) => stream._readableState.end(stream);

/** @param {AnyStream} stream */
function endOtherSide(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

class Outlet extends Side {
  /** @type {any[]} */
  buffer = [];
  /** @type {AnyStream[]} */
  pipes = [];
  /** @type {AnyStream | Set<AnyStream> | null} The full targets: a set once there were several. */
  awaitDrainWriters = null;
  /** @type {boolean | null} Null until the program has chosen how to read. */
  flowing = null;
  /** @type {boolean | undefined} Whether pause() or resume() had the last word, if either did. */
  paused = undefined;
  /** @type {boolean | undefined} False if the side is switched off. */
  readable = undefined;
  /** Whether a _read() has had no push() in answer yet. */
  reading = false;
  /** Whether a reader came away empty-handed, and so is owed a 'readable'. */
  needReadable = false;
  emittedReadable = false;
  readingMore = false;
  resumeScheduled = false;
  endScheduled = false;
  readableListening = false;
  dataListening = false;
  dataEmitted = false;
  endEmitted = false;
  /** @type {any} */
  decoder = null;
  /** @type {BufferEncoding | null} */
  encoding = null;

  get pipesCount() {
    return this.pipes.length;
  }

  /** @param {AnyStream} stream */
  begin(stream) {
    if (this.needReadable) this.planTopUp(stream);
  }

  rewind() {
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** Returns whether a chunk that came now would go straight to the listeners. */
  handsOver() {
    return this.flowing && this.dataListening && !this.sync && this.length === 0;
  }

  /** @param {BufferEncoding} encoding */
  decodeAs(encoding) {
    this.decoder = new (require('../text/string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.map((chunk) => this.decoder.write(chunk)).join('');
    this.buffer = text === '' ? [] : [text];
    this.length = text.length;
  }

  /**
   * Takes what the source pushes, or what the program puts back at the front.
   * @type {(stream: AnyStream, chunk: any, encoding: any, atFront: boolean) => boolean}
   */
  accept(stream, chunk, encoding, atFront) {
    if (chunk === null) return this.seal(stream);
    let isDecoded = Boolean(encoding);
    if (!this.objectMode) {
      isDecoded = false;
      if (typeof chunk === 'string') {
        isDecoded = (encoding ||= this.defaultEncoding) === this.encoding;
        if (!isDecoded) chunk = Buffer.from(chunk, encoding);
        if (!isDecoded && atFront && this.encoding) chunk = chunk.toString(this.encoding);
      } else if (!(chunk instanceof Buffer) && chunk !== undefined) {
        const bytes = asBuffer(chunk);
        if (bytes === undefined) return (fail(stream, wrongChunk(chunk)), false);
        chunk = bytes;
      }
      if (!chunk?.length) return atFront ? this.hasRoom() : this.acceptNothing(stream);
    }
    if (atFront ? this.endEmitted : this.ended) {
      fail(stream, atFront ? errors().unshiftAfterEnd() : errors().pushAfterEnd());
      return false;
    }
    if (this.life.destroyed || this.life.errored) return false;
    if (!atFront) {
      this.reading = false;
      if (this.decoder !== null && !isDecoded) {
        chunk = this.decoder.write(chunk);
        if (chunk === '' && !this.objectMode) return this.acceptNothing(stream);
      }
    }
    if (this.handsOver()) {
      if (this.awaitDrainWriters !== null) this.forgetFullTargets();
      this.dataEmitted = true;
      stream.emit('data', chunk);
    } else {
      this.store(chunk, atFront);
      if (this.needReadable) this.planNotice(stream);
    }
    if (!this.readingMore) this.planTopUp(stream);
    return this.hasRoom();
  }

  /** @param {AnyStream} stream */
  acceptNothing(stream) {
    this.reading = false;
    this.planTopUp(stream);
    return this.hasRoom();
  }

  /** @type {(chunk: any, atFront: boolean) => void} */
  store(chunk, atFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    this.endScheduled = false;
    if (atFront) this.buffer.unshift(chunk);
    else this.buffer.push(chunk);
  }

  /**
   * The source has no more.
   * @param {AnyStream} stream
   */
  seal(stream) {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) this.store(rest, false);
    this.ended = true;
    if (this.sync) this.planNotice(stream);
    else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.notify(stream);
    }
    return false;
  }

  forgetFullTargets() {
    const full = this.awaitDrainWriters;
    if (full instanceof Set) full.clear();
    else this.awaitDrainWriters = null;
  }

  /**
   * Returns how much a read of this size gets now. NaN asks for no size in particular.
   * @param {number} size
   */
  portion(size) {
    const { length } = this;
    if (size <= 0 || (length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing && length > 0 ? this.buffer[0].length : length;
    return size <= length ? size : this.ended ? length : 0;
  }

  /**
   * Removes so much from the queue, and returns it as one chunk.
   * @param {number} size
   */
  remove(size) {
    const { buffer } = this;
    if (this.length === 0) return null;
    this.length -= size;
    if (this.objectMode || buffer[0].length === size) return buffer.shift();
    const parts = [];
    let left = size;
    while (left > 0 && buffer[0].length <= left) {
      left -= buffer[0].length;
      parts.push(buffer.shift());
    }
    if (left > 0) {
      parts.push(buffer[0].slice(0, left));
      buffer[0] = buffer[0].slice(left);
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts, size);
  }

  /** @param {AnyStream} stream */
  askSource(stream) {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      stream._read(this.highWaterMark);
    } catch (error) {
      fail(stream, error);
    }
    this.sync = false;
  }

  /** @type {(stream: AnyStream, size: number) => any} */
  read(stream, size) {
    const { life } = this;
    if (size > this.highWaterMark) {
      if (size > HIGHEST_MARK)
        throw require('../errors/errors').outOfRange('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    if (size !== 0) this.emittedReadable = false;
    else if (this.needReadable && !this.hasRoom()) {
      if (this.ended && this.length === 0) this.planEnd(stream);
      else this.planNotice(stream);
      return null;
    }

    let amount = this.portion(size);
    if (this.ended) {
      if (amount === 0) return (this.length === 0 && this.planEnd(stream), null);
    } else if (!this.reading && life.constructed && !life.destroyed && !life.errored) {
      if (this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark) {
        this.askSource(stream);
        if (!this.reading) amount = this.portion(size);
      }
    }

    const chunk = amount > 0 ? this.remove(amount) : null;
    if (chunk === null) this.needReadable ||= this.length <= this.highWaterMark;
    else if (this.awaitDrainWriters !== null) this.forgetFullTargets();
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== (chunk === null ? 0 : amount)) this.planEnd(stream);
    }
    if (chunk !== null && !life.errorEmitted && !life.closeEmitted) {
      this.dataEmitted = true;
      stream.emit('data', chunk);
    }
    return chunk;
  }

  /** @param {AnyStream} stream */
  pour(stream) {
    while (this.flowing && stream.read() !== null);
  }

  /** @param {AnyStream} stream */
  planNotice(stream) {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    process.nextTick(notify, stream);
  }

  /** @param {AnyStream} stream */
  notify(stream) {
    if (!this.life.destroyed && !this.life.errored && (this.length > 0 || this.ended)) {
      stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.pour(stream);
  }

  /** @param {AnyStream} stream */
  planTopUp(stream) {
    if (this.readingMore || this.reading || !this.life.constructed) return;
    this.readingMore = true;
    process.nextTick(topUp, stream);
  }

  /**
   * Reads ahead, for as long as the source answers at once.
   * @param {AnyStream} stream
   */
  topUp(stream) {
    for (let before = -1; this.length !== before && !this.ended && !this.reading;) {
      before = this.length;
      if (before < this.highWaterMark || (this.flowing && before === 0)) stream.read(0);
    }
    this.readingMore = false;
  }

  /** @param {AnyStream} stream */
  planEnd(stream) {
    // A request that nobody reads would ask four times, and only the first can come to anything.
    if (this.endEmitted || (this.endScheduled && this.flowing && !this.dataListening)) return;
    this.endScheduled = true;
    process.nextTick(end, stream);
  }

  /** @param {AnyStream} stream */
  end(stream) {
    this.endScheduled = false;
    // Something may have been put back since.
    if (this.endEmitted || this.length > 0 || this.life.errored || this.life.closeEmitted) return;
    this.endEmitted = true;
    stream.emit('end');
    const inlet = stream._writableState;
    if (stream.writable && stream.allowHalfOpen === false) process.nextTick(endOtherSide, stream);
    else if (!this.autoDestroy) return;
    else if (!inlet || (inlet.autoDestroy && (inlet.finished || inlet.writable === false))) {
      stream.destroy();
    }
  }
}

module.exports = { Outlet };

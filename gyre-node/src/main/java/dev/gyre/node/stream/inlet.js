'use strict';
// The writing side of a stream: it hands the sink one write at a time, and queues the others. Its
// fields have Node's names where packages read them.

const process = require('../process/process');
const { fail, note } = require('./life');
const { Side } = require('./side');

const errors = () => require('./errors');

/**
 * @typedef {{ chunk: any, encoding: string, callback: StreamDone }} Write
 * @typedef {{ callback: StreamDone, count: number }} Receipt for writes that share a callback
 */

/** The callback of a write that was given none. */
const unheard = () => {};

/** @type {(inlet: Inlet, step: AnyFunction, stream: AnyStream, a: unknown, b: unknown) => void} */
const runStep = (inlet, step, stream, a, b) => step.call(inlet, stream, a, b);

class Inlet extends Side {
  /** @type {Write[]} */
  buffered = [];
  /** @type {StreamDone[]} Those given to end(). */
  endCallbacks = [];
  /** @type {boolean | undefined} False if the side is switched off. */
  writable = undefined;
  decodeStrings = true;
  corked = 0;
  needDrain = false;
  /** How many callbacks must still run before 'finish'. */
  pendingcb = 0;
  /** Whether the sink has a write. */
  writing = false;
  sizeInSink = 0;
  /** @type {StreamDone} */
  callbackInSink = unheard;
  /** @type {StreamDone} What the sink calls. It is made on the first write. */
  answer = unheard;
  /** @type {Receipt | null} The last that was queued, for writes that the sink took at once. */
  receipt = null;
  isFeeding = false;
  ending = false;
  finalCalled = false;
  prefinished = false;
  finished = false;

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  getBuffer() {
    return this.buffered.slice();
  }

  /** @type {(step: AnyFunction, stream: AnyStream, a?: unknown, b?: unknown) => void} */
  later(step, stream, a, b) {
    process.nextTick(runStep, this, step, stream, a, b);
  }

  /** @param {AnyStream} stream */
  begin(stream) {
    this.feed(stream);
    this.tryToFinish(stream, false);
  }

  rewind() {
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  /**
   * Returns whether there is room for more, or the error if the write comes too late.
   * @type {(stream: AnyStream, chunk: any, encoding: string, callback: StreamDone) => boolean | Error}
   */
  accept(stream, chunk, encoding, callback) {
    const { life } = this;
    if (this.ending || life.destroyed) {
      const error = this.ending ? errors().writeAfterEnd() : errors().afterDestroy('write');
      process.nextTick(callback, error);
      fail(stream, error, true);
      return error;
    }
    const size = this.objectMode ? 1 : chunk.length;
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || life.errored || !life.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else this.send(stream, size, callback, chunk, encoding, false);
    if (this.length < this.highWaterMark || this.length === 0) {
      return !life.destroyed && !life.errored;
    }
    this.needDrain = true;
    return false;
  }

  /** @type {(stream: AnyStream, size: number, callback: StreamDone, data: any, encoding: string, isBatch: boolean) => void} */
  send(stream, size, callback, data, encoding, isBatch) {
    if (this.answer === unheard) this.answer = (error) => this.answered(stream, error);
    this.sizeInSink = size;
    this.callbackInSink = callback;
    this.writing = this.sync = true;
    if (this.life.destroyed) this.answer(errors().afterDestroy('write'));
    else if (isBatch) stream._writev(data, this.answer);
    else stream._write(data, encoding, this.answer);
    this.sync = false;
  }

  /**
   * Passes queued writes on, unless something holds them back.
   * @param {AnyStream} stream
   */
  feed(stream) {
    const { buffered, life } = this;
    if (buffered.length === 0 || this.writing || this.corked > 0 || this.isFeeding) return;
    if (life.destroyed || !life.constructed) return;
    this.isFeeding = true;
    if (buffered.length > 1 && stream._writev) {
      const callbacks = buffered.map((write) => write.callback).filter((each) => each !== unheard);
      /** @type {StreamDone} */
      const tellAll = (error) => callbacks.forEach((callback) => callback(error));
      const allBuffers = buffered.every((write) => write.encoding === 'buffer');
      this.buffered = [];
      this.pendingcb -= buffered.length - 1;
      const batch = Object.assign(buffered, { allBuffers });
      this.send(stream, this.length, callbacks.length > 0 ? tellAll : unheard, batch, '', true);
    } else {
      while (buffered.length > 0 && !this.writing) {
        const { chunk, encoding, callback } = /** @type {Write} */ (buffered.shift());
        this.send(stream, this.objectMode ? 1 : chunk.length, callback, chunk, encoding, false);
      }
    }
    this.isFeeding = false;
  }

  /** @type {(stream: AnyStream, error: unknown) => void} */
  answered(stream, error) {
    if (!this.writing) return fail(stream, errors().calledTwice());
    const { callbackInSink: callback, sync } = this;
    this.writing = false;
    this.callbackInSink = unheard;
    this.length -= this.sizeInSink;
    if (error) {
      note(this.life, error);
      if (sync) this.later(this.refuse, stream, callback, error);
      else this.refuse(stream, callback, error);
      return;
    }
    if (this.buffered.length > 0) this.feed(stream);
    if (!sync) return this.acknowledge(stream, callback, 1);

    // The program is still inside write(), so whatever it is to hear must wait for a tick.
    const { receipt } = this;
    if (callback === unheard) {
      // Node takes the tick for every object, though it has nothing to tell.
      const hasNews = this.objectMode || (this.needDrain && this.length === 0);
      if (receipt !== null || !hasNews) {
        this.pendingcb--;
        if (this.ending) this.tryToFinish(stream, true);
        return;
      }
    } else if (receipt?.callback === callback) return void receipt.count++;
    this.later(this.redeem, stream, (this.receipt = { callback, count: 1 }));
  }

  /** @type {(stream: AnyStream, receipt: Receipt) => void} */
  redeem(stream, { callback, count }) {
    this.receipt = null;
    this.acknowledge(stream, callback, count);
  }

  /** @type {(stream: AnyStream, callback: StreamDone, count: number) => void} */
  acknowledge(stream, callback, count) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.life.destroyed) this.abandon();
    if (this.ending) this.tryToFinish(stream, true);
  }

  /** @type {(stream: AnyStream, callback: StreamDone, error: unknown) => void} */
  refuse(stream, callback, error) {
    this.pendingcb--;
    callback(error);
    this.abandon();
    fail(stream, error);
  }

  /** Tells all who wait that their turn will never come. The write in the sink is told first. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered) {
      this.length -= this.objectMode ? 1 : chunk.length;
      callback(this.life.errored ?? errors().afterDestroy('write'));
    }
    this.buffered.length = 0;
    if (this.endCallbacks.length > 0)
      this.tellEnd(this.life.errored ?? errors().afterDestroy('end'));
  }

  /** @param {unknown} error */
  tellEnd(error) {
    for (const callback of this.endCallbacks.splice(0)) callback(error);
  }

  /** Whether end() was called on a sound stream, and the sink has taken everything. */
  isSpent() {
    const { life } = this;
    if (!this.ending || this.finished || this.writing || this.length > 0) return false;
    if (this.buffered.length > 0 || this.isFeeding || !life.constructed || life.destroyed)
      return false;
    return !life.errored && !life.errorEmitted && !life.closeEmitted;
  }

  /** @type {(stream: AnyStream, later: boolean) => void} */
  tryToFinish(stream, later) {
    if (!this.isSpent()) return;
    if (!this.finalCalled) {
      this.finalCalled = true;
      if (typeof stream._final === 'function') this.closeSink(stream);
      else this.prefinish(stream);
    }
    if (this.pendingcb > 0) return;
    this.pendingcb++;
    if (later) this.later(this.finishIfSpent, stream);
    else this.finishIfSpent(stream);
  }

  /** @param {AnyStream} stream */
  closeSink(stream) {
    let calls = 0;
    /** @type {StreamDone} */
    const closed = (error) => {
      if (calls++ > 0) return fail(stream, error ?? errors().calledTwice());
      this.pendingcb--;
      if (error) {
        this.tellEnd(error);
        fail(stream, error, this.sync);
      } else if (this.isSpent()) {
        this.prefinish(stream);
        this.pendingcb++;
        this.later(this.finish, stream);
      }
    };
    this.pendingcb++;
    this.sync = true;
    try {
      stream._final(closed);
    } catch (error) {
      closed(error);
    }
    this.sync = false;
  }

  /** @param {AnyStream} stream */
  prefinish(stream) {
    this.prefinished = true;
    stream.emit('prefinish');
  }

  /** @param {AnyStream} stream */
  finishIfSpent(stream) {
    if (this.isSpent()) this.finish(stream);
    else this.pendingcb--;
  }

  /** @param {AnyStream} stream */
  finish(stream) {
    this.pendingcb--;
    this.finished = true;
    this.tellEnd(null);
    stream.emit('finish');
    if (!this.autoDestroy) return;
    const outlet = stream._readableState;
    if (!outlet || (outlet.autoDestroy && (outlet.endEmitted || outlet.readable === false))) {
      stream.destroy();
    }
  }
}

module.exports = { Inlet, unheard };

'use strict';

const { Duplex } = require('./duplex');
const { aborted } = require('./errors');

/** A duplex that stands for other streams: its writes go to one, and its reads come from one. */
class Facade {
  /** @type {Partial<Record<'drain' | 'finish' | 'readable' | 'close', StreamDone>>} */
  waiting = {};
  /** Whether the streams behind have reported their end. */
  isOver = false;

  /**
   * @param {any} sink
   * @param {any} source
   * @param {{ readable: boolean, writable: boolean }} sides
   * @param {(error: unknown, isOver: boolean) => void} destroyBehind
   */
  constructor(sink, source, sides, destroyBehind) {
    this.duplex = new Duplex({
      writableObjectMode: Boolean(sink?.writableObjectMode),
      readableObjectMode: Boolean(source?.readableObjectMode),
      ...sides,
      destroy: (/** @type {unknown} */ error, /** @type {StreamDone} */ done) => {
        const { isOver } = this;
        this.waiting = isOver ? {} : { close: done };
        destroyBehind(error || (isOver ? error : aborted()), isOver);
        if (isOver) done(error);
      },
    });
  }

  /** @type {(event: keyof Facade['waiting'], ...outcome: unknown[]) => boolean} */
  wake(event, ...outcome) {
    const waiter = this.waiting[event];
    this.waiting[event] = undefined;
    waiter?.(...outcome);
    return waiter !== undefined;
  }

  /**
   * Returns whether the duplex is left alive.
   * @param {unknown} error
   */
  over(error) {
    this.isOver = true;
    if (this.wake('close', error)) return false;
    if (error) this.duplex.destroy(error);
    return !error;
  }

  /**
   * The duplex finishes when its owner wakes 'finish'.
   * @param {AnyStream} sink
   */
  writeTo(sink) {
    /** @type {(chunk: unknown, encoding: string, done: StreamDone) => void} */
    this.duplex._write = (chunk, encoding, done) => {
      if (sink.write(chunk, encoding)) done();
      else this.waiting.drain = done;
    };
    /** @param {StreamDone} done */
    this.duplex._final = (done) => {
      sink.end();
      this.waiting.finish = done;
    };
    sink.on('drain', () => void this.wake('drain'));
  }

  /** @param {AnyStream} source */
  readFrom(source) {
    const pull = () => {
      for (let chunk; (chunk = source.read()) !== null;) if (!this.duplex.push(chunk)) return;
      this.waiting.readable = pull;
    };
    this.duplex._read = pull;
    source.on('readable', () => void this.wake('readable'));
    source.on('end', () => void this.duplex.push(null));
  }
}

module.exports = { Facade };

'use strict';
// Turns the bytes of one connection into IncomingMessages, with the parser that is in Java.

const { Buffer } = require('../buffer/buffer');
const { current, enter, runIn } = require('../net/context');
const { Socket } = require('../net/socket');
const { IncomingMessage, resumeReading } = require('./incoming');

const native = binding('http');
const { flags } = binding('process');
const { nextTick, queueMicrotask } = binding('timers');

/**
 * @typedef {InstanceType<typeof IncomingMessage>} Message
 * @typedef {object} Limits
 * @property {number} [maxHeaderSize]
 * @property {number | null} [maxHeadersCount]
 * @property {boolean} [insecureHTTPParser]
 * @property {boolean} [joinDuplicateHeaders]
 * @typedef {object} Consumer
 * @property {(message: Message, keepAlive: boolean) => void} onHead may stop the reader
 * @property {(error: Error) => void} onError
 * @property {() => void} [onMessageEnd]
 * @property {() => void} onInputUsed
 */

const MAX_HEADER_SIZE = Number(flags['max-http-header-size'] ?? 16 * 1024);
const MAX_HEADERS_COUNT = 1000;
const NOTHING = Buffer.alloc(0);

class MessageReader {
  /** @type {Message | null} */
  incoming = null;
  /** @type {'between' | 'head' | 'body' | 'bodiless' | 'stopped'} */
  phase = 'between';
  /** @type {Buffer} */
  #input = NOTHING;
  /** Each piece of each message starts out in this, whatever the last one entered. */
  #context = current();
  #offset = 0;
  #busy = false;
  /** Whether it has stopped for the ticks and promise jobs that follow a piece of a body. */
  #resting = false;
  #restsAfterBody;
  #parser;
  #limits;
  #consumer;
  #Message;

  /**
   * @param {HttpSocket} socket
   * @param {ParserExpects} expects
   * @param {Limits} limits
   * @param {Consumer} consumer
   * @param {typeof IncomingMessage} [Message]
   */
  constructor(socket, expects, limits, consumer, Message = IncomingMessage) {
    const maxSize = limits.maxHeaderSize || MAX_HEADER_SIZE;
    const lenient = limits.insecureHTTPParser ?? flags['insecure-http-parser'];
    this.#parser = native.createParser(expects, maxSize, lenient === true);
    this.#restsAfterBody = expects === 'REQUESTS' && socket instanceof Socket;
    this.#limits = limits;
    this.#consumer = consumer;
    this.#Message = Message;
    this.socket = socket;
    socket.parser = this;
  }

  /** @param {Buffer | string} chunk */
  read(chunk) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    const behind = this.#offset < this.#input.length;
    this.#input = behind ? Buffer.concat([this.#input.subarray(this.#offset), bytes]) : bytes;
    this.#offset = 0;
    // Over a Duplex in memory, a listener's write can bring the reply at once.
    if (!this.#busy) this.#run();
  }

  /** On a server's own socket, Node lets a piece of a body flow before it reads what follows. */
  #rest() {
    const goOn = () => this.#resting && this.#run();
    this.#resting = true;
    nextTick(queueMicrotask, undefined, () => nextTick(nextTick, undefined, goOn, undefined));
  }

  #run() {
    const outer = current();
    let threw = true;
    this.#busy = true;
    this.#resting = false;
    try {
      do enter(this.#context);
      while (this.#step());
      threw = false;
    } finally {
      this.#busy = false;
      // If the program survives what its listener threw, so does the connection.
      if (threw) process.nextTick(() => this.#run());
    }
    enter(outer);
    if (this.#resting) return;
    this.#input = NOTHING;
    if (this.phase !== 'stopped') this.#consumer.onInputUsed();
  }

  /** Returns whether there may be more to do. */
  #step() {
    if (this.phase === 'bodiless') this.#complete([]);
    if (this.phase === 'stopped') return false;
    if (this.phase === 'between' && this.#offset >= this.#input.length) return false;
    const parsed = native.parse(this.#parser, this.#input, this.#offset);
    this.#offset = parsed[1];
    switch (parsed[0]) {
      case 'head':
        this.#begin(parsed);
        return true;
      case 'body':
        this.#push(this.#input.subarray(parsed[1] - parsed[2], parsed[1]));
        if (this.#restsAfterBody) this.#rest();
        return !this.#resting;
      case 'end':
        this.#complete(parsed[2]);
        return true;
      case 'more':
        if (this.phase === 'between' && !parsed[2]) this.phase = 'head';
        return false;
      case 'error':
        this.#offset = this.#input.length;
        this.#consumer.onError(this.#toError(parsed));
        return false;
    }
  }

  /** @param {Extract<Parsed, ['error', ...unknown[]]>} parsed */
  #toError([, offset, code, reason]) {
    // Node notices that a head is too large only at the end of the field, or of the input.
    const at = code === 'HPE_HEADER_OVERFLOW' ? this.#input.indexOf('\r', offset) : offset;
    return require('./failures').parseError(
      code,
      reason,
      at < 0 ? this.#input.length : at,
      this.#input,
    );
  }

  /** @param {ParsedHead} head */
  #begin(head) {
    const { 2: first, 3: text, 4: major, 5: minor, 6: rawHeaders } = head;
    const message = new this.#Message(this.socket);
    if (typeof first === 'string') {
      message.method = first;
      message.url = text;
    } else {
      message.statusCode = first;
      message.statusMessage = text;
    }
    message.httpVersionMajor = major;
    message.httpVersionMinor = minor;
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.rawHeaders = this.#limited(rawHeaders);
    // A subclass may have looked at the headers before there were any.
    message._mergedHeaders = undefined;
    message.joinDuplicateHeaders = this.#limits.joinDuplicateHeaders === true;
    message.upgrade = head[8];
    this.incoming = message;
    this.phase = head[9] ? 'body' : 'bodiless';
    this.#consumer.onHead(message, head[7]);
  }

  /** @param {string[]} raw */
  #limited(raw) {
    const most = 2 * (this.#limits.maxHeadersCount ?? MAX_HEADERS_COUNT);
    return most > 0 && raw.length > most ? raw.slice(0, most) : raw;
  }

  /** @param {Buffer} part */
  #push(part) {
    if (this.incoming?._dumped === false && !this.incoming.push(part)) this.socket.pause();
  }

  /** @param {string[]} rawTrailers */
  #complete(rawTrailers) {
    this.phase = 'between';
    this.#consumer.onMessageEnd?.();
    this.incoming?._complete(this.#limited(rawTrailers));
    resumeReading(this.socket);
  }

  /** Tells it that the peer has ended, and returns an error if that cut a message short. */
  finish() {
    while (this.#resting) this.#run();
    if (this.phase === 'stopped') return undefined;
    const parsed = native.finish(this.#parser);
    if (parsed[0] === 'end') runIn(this.#context, () => this.#complete([]));
    return parsed[0] === 'error' ? this.#toError(parsed) : undefined;
  }

  /** Lets go of the socket, and returns the input that has not been parsed. */
  stop() {
    this.phase = 'stopped';
    if (this.socket.parser === this) this.socket.parser = null;
    return this.#input.subarray(this.#offset);
  }

  /** As stop(), from onHead, when what follows the head is no longer HTTP. */
  handOver() {
    this.incoming?._complete([]);
    Reflect.set(this.socket, 'readableFlowing', null);
    return this.stop();
  }
}

/**
 * Closes a connection once all that was written to it has gone.
 * @param {HttpSocket} socket
 */
function endSoon(socket) {
  if (socket.destroySoon) socket.destroySoon();
  else socket.end();
}

module.exports = { MAX_HEADER_SIZE, MessageReader, endSoon };

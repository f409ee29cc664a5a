'use strict';
// Splits a stream into lines, and asks questions. It edits nothing: Java cannot put a terminal in
// raw mode, so the terminal's own line editing and echo stay on.

const EventEmitter = require('../../events');
const process = require('../../process');
const { StringDecoder } = require('../../string_decoder');
const { AbortError, coded, invalidArgValue, notBuilt } = require('../errors');
const {
  validateAbortSignal,
  validateArray,
  validateNumber,
  validateString,
} = require('../validate');

const STATE = Symbol('state');
const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const MIN_CRLF_DELAY = 100;

/**
 * @typedef {import('node:readline').ReadLineOptions} Options
 * @typedef {object} State
 * @property {string} prompt
 * @property {string} partial the line so far
 * @property {import('node:string_decoder').StringDecoder} decoder
 * @property {number} returnedAt when a chunk last ended with a carriage return
 * @property {{ query: string, answer: (line: string) => void }} [question]
 * @property {AsyncIterableIterator<string>} [lines]
 *
 * @typedef {Pick<import('node:readline').Interface, 'close' | 'getPrompt' | 'prompt'> &
 *   import('node:events').EventEmitter & { pause(): unknown, resume(): unknown } & {
 *   [STATE]: State, input: NodeJS.ReadableStream, output?: NodeJS.WritableStream,
 *   crlfDelay: number, paused?: boolean, closed?: boolean }} Reader
 */

const closedError = () => coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

/** @param {Options} options */
function check({ completer, history, historySize, signal }) {
  if (completer !== undefined && typeof completer !== 'function') {
    throw invalidArgValue('completer', completer);
  }
  if (history !== undefined) validateArray(history, 'history');
  if (historySize !== undefined) validateNumber(historySize, 'historySize', 0);
  validateAbortSignal(signal, 'options.signal');
}

/**
 * @param {Reader} reader
 * @param {string} line
 */
function deliver(reader, line) {
  const { question } = reader[STATE];
  reader[STATE].question = undefined;
  if (question) question.answer(line);
  else reader.emit('line', line);
}

/**
 * @param {Reader} reader
 * @param {string | Buffer} data
 */
function consume(reader, data) {
  const state = reader[STATE];
  let text = state.decoder.write(data);
  if (text === '') return;
  if (text[0] === '\n' && Date.now() - state.returnedAt <= reader.crlfDelay) text = text.slice(1);
  state.returnedAt = text.endsWith('\r') ? Date.now() : NaN;
  const lines = text.split(LINE_END);
  lines[0] = state.partial + lines[0];
  state.partial = lines.pop() ?? '';
  for (const line of lines) deliver(reader, line);
}

/**
 * @param {Reader} reader
 * @param {AbortSignal} [signal]
 */
function listen(reader, signal) {
  /** @type {Record<string, AnyFunction>} */
  const listeners = {
    error: (error) => reader.emit('error', error),
    data: (data) => consume(reader, data),
    end() {
      if (reader[STATE].partial !== '') reader.emit('line', reader[STATE].partial);
      reader.close();
    },
  };
  for (const [event, listener] of Object.entries(listeners)) reader.input.on(event, listener);
  if (signal?.aborted) process.nextTick(() => reader.close());
  const watch =
    signal?.aborted === false && EventEmitter.addAbortListener(signal, () => reader.close());
  reader.once('close', () => {
    for (const event of Object.keys(listeners))
      reader.input.removeListener(event, listeners[event]);
    if (watch) watch[Symbol.dispose]();
  });
  reader.input.resume();
}

/**
 * Not a class, because packages call it on objects of their own.
 * @this {Reader}
 * @param {unknown[]} args options, or the input, output, completer and terminal
 */
function Interface(...args) {
  const [input, output, completer, terminal] = args;
  const options = /** @type {Options} */ (
    Object(input).input ? input : { input, output, completer, terminal }
  );
  check(options);
  Reflect.apply(EventEmitter, this, []);
  this[STATE] = {
    prompt: options.prompt ?? '> ',
    partial: '',
    decoder: new StringDecoder('utf8'),
    returnedAt: NaN,
  };
  Object.assign(this, {
    input: options.input,
    output: options.output,
    completer: options.completer,
    terminal: Boolean(options.terminal ?? Object(options.output).isTTY),
    crlfDelay: Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0),
    history: options.history ?? [],
    line: '',
    cursor: 0,
  });
  listen(this, options.signal);
}

/** @type {ThisType<Reader> & object} */
const methods = {
  /** @param {string} prompt */
  setPrompt(prompt) {
    this[STATE].prompt = prompt;
  },

  getPrompt() {
    return this[STATE].question?.query ?? this[STATE].prompt;
  },

  prompt() {
    if (this.paused) this.resume();
    const text = this.getPrompt();
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /**
   * @param {string | Buffer} data
   * @param {object} [key]
   */
  write(data, key) {
    if (this.closed) throw closedError();
    if (key && Reflect.get(this, 'terminal')) throw notBuilt("readline's line editing");
    if (this.paused) this.resume();
    if (data !== undefined) consume(this, data);
  },

  pause() {
    if (this.closed) throw closedError();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    if (this.closed) throw closedError();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },

  getCursorPos() {
    throw notBuilt("readline's line editing");
  },

  [Symbol.dispose]() {
    this.close();
  },

  /** @returns {AsyncIterableIterator<string>} */
  [Symbol.asyncIterator]() {
    return (this[STATE].lines ??= require('./lines').iterateLines(this));
  },
};
Object.setPrototypeOf(Interface, EventEmitter);
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.assign(Interface.prototype, methods);

/**
 * Asks, unless or until the signal aborts.
 * @param {Reader} reader
 * @param {string} query
 * @param {AbortSignal | undefined} signal
 * @param {(line: string) => void} answer
 * @param {() => void} [aborted]
 */
function ask(reader, query, signal, answer, aborted) {
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) return aborted?.();
  if (reader.closed) throw closedError();
  const state = reader[STATE];
  const question = { query, answer };
  if (signal) {
    const watch = EventEmitter.addAbortListener(signal, () => {
      if (state.question === question) {
        state.question = undefined;
        reader.output?.write('\r\n');
      }
      aborted?.();
    });
    question.answer = (line) => {
      watch[Symbol.dispose]();
      answer(line);
    };
  }
  state.question ??= question;
  reader.prompt();
}

/**
 * @param {Reader} reader
 * @param {string} query
 * @param {{ signal?: AbortSignal }} [options]
 */
const askForPromise = (reader, query, options) =>
  new Promise((resolve, reject) => {
    const signal = options?.signal;
    const aborted = () => reject(new AbortError(undefined, { cause: signal?.reason }));
    ask(reader, query, signal, resolve, aborted);
  });

module.exports = { Interface, ask, askForPromise };

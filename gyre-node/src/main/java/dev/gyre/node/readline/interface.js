'use strict';
// Splits a stream into lines. On a terminal it takes keys instead, and lets them edit the line.

const EventEmitter = require('../events/events');
const process = require('../process/process');
const { StringDecoder } = require('../text/string_decoder');
const { invalidArgValue } = require('../errors/errors');
const {
  validateAbortSignal,
  validateArray,
  validateInteger,
  validateNumber,
  validateString,
} = require('../errors/validate');
const { endQuestion, requireOpen } = require('./question');
const { STATE, editorOf, followsReturn, noteReturn } = require('./state');

const { splitLines } = binding('readline');

const MIN_CRLF_DELAY = 100;

/**
 * @typedef {import('node:readline').ReadLineOptions} Options
 * @typedef {import('./keys').Key} Key
 * @typedef {(error: unknown, answer?: unknown) => void} Completed
 *
 * @typedef {object} Fields
 * @property {NodeJS.ReadableStream & { isRaw?: boolean, setRawMode?(raw: boolean): void }} input
 * @property {NodeJS.WritableStream & { columns?: number }} [output]
 * @property {AnyFunction} [completer]
 * @property {(text: string, done: Completed) => void} _askCompleter
 * @property {boolean} isCompletionEnabled false within a paste
 * @property {boolean} terminal
 * @property {string} _prompt
 * @property {string} line
 * @property {number} cursor
 * @property {number} [prevRows] how many rows the cursor is below the prompt's first
 * @property {string[]} history
 * @property {number} historyIndex
 * @property {number} historySize
 * @property {boolean} removeHistoryDuplicates
 * @property {number} crlfDelay
 * @property {number} tabSize
 * @property {boolean} [paused]
 * @property {boolean} [closed]
 *
 * @typedef {object} Methods
 * @property {number} columns
 * @property {(prompt: string) => void} setPrompt
 * @property {(preserveCursor?: boolean) => void} prompt
 * @property {() => Reader | undefined} pause
 * @property {() => Reader | undefined} resume
 * @property {() => void} close
 * @property {() => void} clearLine
 * @property {(line: string) => void} _onLine
 * @property {() => void} _refreshLine
 * @property {(raw: boolean) => void} _setRawMode
 * @property {(text: unknown, key?: Key) => void} _ttyWrite
 * @property {(text: string) => void} _writeToOutput
 *
 * @typedef {import('node:events').EventEmitter & Fields & Methods &
 *   { [STATE]: import('./state').State }} Reader
 */

/** @param {Options} options */
function check({ completer, history, historySize, signal, tabSize, escapeCodeTimeout }) {
  if (tabSize !== undefined) validateInteger(tabSize, 'tabSize', 1, 2 ** 32 - 1);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  if (completer !== undefined && typeof completer !== 'function') {
    throw invalidArgValue('completer', completer);
  }
  if (history !== undefined) validateArray(history, 'history');
  if (historySize !== undefined) validateNumber(historySize, 'size', 0);
  validateAbortSignal(signal, 'options.signal');
}

/**
 * @param {Reader} reader
 * @param {string | Buffer} data
 */
function consume(reader, data) {
  const state = reader[STATE];
  let text = state.decoder.write(data);
  if (text === '') return;
  if (text[0] === '\n' && followsReturn(reader)) text = text.slice(1);
  noteReturn(reader, text.endsWith('\r'));
  const lines = splitLines(text);
  lines[0] = state.partial + lines[0];
  state.partial = lines.pop() ?? '';
  for (const line of lines) reader._onLine(line);
}

/**
 * @param {Reader} reader
 * @param {AbortSignal} [signal]
 */
function listen(reader, signal) {
  const { input, output, terminal } = reader;
  function onEnd() {
    const rest = terminal ? reader.line : reader[STATE].partial;
    if (rest) reader.emit('line', rest);
    reader.close();
  }
  /** @type {[NodeJS.EventEmitter, string, AnyFunction][]} */
  const listeners = [
    [input, 'error', (error) => reader.emit('error', error)],
    terminal
      ? [input, 'keypress', (text, key) => reader._ttyWrite(text, key)]
      : [input, 'data', (data) => consume(reader, data)],
    [input, 'end', onEnd],
  ];
  if (terminal && output) listeners.push([output, 'resize', () => reader._refreshLine()]);
  if (terminal) require('./keypress').emitKeypressEvents(input, reader);
  for (const [source, event, listener] of listeners) source.on(event, listener);
  if (terminal) reader._setRawMode(true);
  if (signal?.aborted) process.nextTick(() => reader.close());
  const watch =
    signal?.aborted === false && EventEmitter.addAbortListener(signal, () => reader.close());
  reader.once('close', () => {
    for (const [source, event, listener] of listeners) source.removeListener(event, listener);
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
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: options.tabSize ?? 8,
    isCompletionEnabled: true,
    history: options.history ?? [],
    historyIndex: -1,
    historySize: options.historySize ?? 30,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    _prompt: options.prompt === undefined ? '> ' : options.prompt,
    line: '',
    cursor: 0,
  });
  listen(this, options.signal);
}

/** @type {ThisType<Reader> & object} */
const methods = {
  get columns() {
    return this.output?.columns || Infinity;
  },

  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [preserveCursor] */
  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') return this._writeToOutput(this._prompt);
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  /**
   * @param {string | Buffer} data
   * @param {Key} [key]
   */
  write(data, key) {
    requireOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else if (data !== undefined) consume(this, data);
  },

  pause() {
    requireOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    requireOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },

  getCursorPos() {
    return editorOf(this).screen.cursorPlace();
  },

  clearLine() {
    editorOf(this).leave();
  },

  [Symbol.dispose]() {
    this.close();
  },

  /** @returns {AsyncIterableIterator<string>} */
  [Symbol.asyncIterator]() {
    return (this[STATE].lines ??= require('./lines').iterateLines(this));
  },
};

/**
 * Node's private methods. Packages call them, and replace them to hide a password or add a key.
 * @type {ThisType<Reader> & object}
 */
const hooks = {
  /** @param {string} line */
  _onLine(line) {
    const question = endQuestion(this);
    if (question) question.answer(line);
    else this.emit('line', line);
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** @type {Methods['_ttyWrite']} */
  _ttyWrite(text, key) {
    require('./keymap').press(editorOf(this), text, key || {});
  },

  /** @param {boolean} raw */
  _setRawMode(raw) {
    const { isRaw } = this.input;
    this.input.setRawMode?.(raw);
    return isRaw;
  },

  _refreshLine() {
    editorOf(this).screen.redraw();
  },

  /** @param {string} text */
  _insertString(text) {
    editorOf(this).insert(text);
  },

  /** @param {number} distance */
  _moveCursor(distance) {
    editorOf(this).screen.moveTo(this.cursor + distance);
  },

  /** @param {string} text */
  _getDisplayPos(text) {
    return editorOf(this).screen.endOf(text);
  },

  _getCursorPos() {
    return editorOf(this).screen.cursorPlace();
  },

  _deleteLineLeft() {
    editorOf(this).killTo(0);
  },

  _deleteLineRight() {
    editorOf(this).killTo(this.line.length);
  },

  _line() {
    editorOf(this).accept();
  },
};
Object.setPrototypeOf(Interface, EventEmitter);
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.defineProperties(Interface.prototype, Object.getOwnPropertyDescriptors(methods));
Object.assign(Interface.prototype, hooks);

module.exports = { Interface };

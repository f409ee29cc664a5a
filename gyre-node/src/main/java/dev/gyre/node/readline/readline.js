'use strict';

const { coded, invalidArgValue } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');
const escapes = require('./escapes');
const { Interface: Base } = require('./interface');
const { ask, askForPromise } = require('./question');
const { editorOf } = require('./state');
const { validateFunction } = require('../errors/validate');
const process = require('../process/process');

/**
 * @typedef {import('./interface').Reader} Reader
 * @typedef {NodeJS.WritableStream | null | undefined} Output
 * @typedef {((error?: Error | null) => void) | undefined} Done
 */

/**
 * @this {unknown}
 * @param {unknown[]} args
 * @returns {unknown}
 */
function Interface(...args) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, args);
  Reflect.apply(Base, this, args);
  if (Reflect.get(this, 'terminal') && process.env.TERM === 'dumb') {
    Object.assign(this, { _ttyWrite: writeToDumb });
  }
  return this;
}
Object.setPrototypeOf(Interface, Base);
Object.setPrototypeOf(Interface.prototype, Base.prototype);

/** @type {(this: Reader, text: unknown, key?: import('./keys').Key) => void} */
function writeToDumb(text, key) {
  require('./keymap').pressOnDumb(editorOf(this), text, key || {});
}

/**
 * A completer that declares two parameters answers through a callback.
 * @type {(this: Reader, ...args: Parameters<Reader['_askCompleter']>) => void}
 */
function _askCompleter(text, done) {
  if (this.completer?.length === 2) this.completer(text, done);
  else done(null, this.completer?.(text));
}

/**
 * @this {Reader}
 * @param {string} query
 * @param {{ signal?: AbortSignal } | AnyFunction} [options]
 * @param {AnyFunction} [callback]
 */
function question(query, options, callback) {
  if (typeof options === 'function') ask(this, query, undefined, options);
  else if (typeof callback === 'function') ask(this, query, options?.signal, callback);
}

/**
 * @this {Reader}
 * @param {string} query
 * @param {{ signal?: AbortSignal }} [options]
 */
function promisedQuestion(query, options) {
  return askForPromise(this, query, options);
}
Object.defineProperty(promisedQuestion, 'name', { value: 'question' });
Object.assign(question, { [Symbol.for('nodejs.util.promisify.custom')]: promisedQuestion });
Object.assign(Interface.prototype, { question, _askCompleter });

/**
 * @param {Output} stream
 * @param {string} text
 * @param {Done} done
 */
function send(stream, text, done) {
  if (done !== undefined) validateFunction(done, 'callback');
  if (stream && text !== '') return stream.write(text, done);
  if (done) process.nextTick(done, null);
  return true;
}

/** @type {(stream: Output, x: number, y?: number | Done, done?: Done) => boolean} */
const cursorTo = (stream, x, y, done) => {
  if (typeof y === 'function') [y, done] = [undefined, y];
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (typeof x === 'number') return send(stream, escapes.cursorTo(x, y), done);
  if (typeof y !== 'number' || !stream) return send(stream, '', done);
  const message = 'Cannot set cursor row without setting its column';
  throw coded(TypeError, 'ERR_INVALID_CURSOR_POS', message);
};

const api = {
  Interface,
  cursorTo,
  /** @param {unknown[]} args */
  createInterface: (...args) => Reflect.construct(Interface, args),
  /** @type {(stream: Output, dx: number, dy: number, done?: Done) => boolean} */
  moveCursor: (stream, dx, dy, done) => send(stream, escapes.moveCursor(dx, dy), done),
  /** @type {(stream: Output, direction: number, done?: Done) => boolean} */
  clearLine: (stream, direction, done) => send(stream, escapes.clearLine(direction), done),
  /** @type {(stream: Output, done?: Done) => boolean} */
  clearScreenDown: (stream, done) => send(stream, escapes.clearScreenDown(), done),
};
defineLazy(api, {
  emitKeypressEvents: () => require('./keypress').emitKeypressEvents,
  promises: () => require('./promises'),
});

module.exports = api;

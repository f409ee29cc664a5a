'use strict';

const { invalidArgType } = require('../errors/errors');
const escapes = require('./escapes');
const { Interface: Base } = require('./interface');
const { askForPromise } = require('./question');
const { validateBoolean, validateInteger } = require('../errors/validate');
const process = require('../process/process');
const { isWritable } = require('../stream/stream');

/** @typedef {import('./interface').Reader} Reader */

class Interface
  extends /** @type {new (...args: unknown[]) => object} */ (/** @type {unknown} */ (Base))
{
  /**
   * @this {Reader}
   * @param {string} query
   * @param {{ signal?: AbortSignal }} [options]
   */
  question(query, options) {
    return askForPromise(this, query, options);
  }

  /**
   * @this {Reader}
   * @param {string} text
   * @param {import('./interface').Completed} done
   */
  async _askCompleter(text, done) {
    let answer;
    try {
      answer = await this.completer?.(text);
    } catch (error) {
      return done(error);
    }
    done(null, answer);
  }
}

/** Collects cursor movements, to write them at once. */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  /**
   * @param {import('node:stream').Writable} stream
   * @param {{ autoCommit?: boolean }} [options]
   */
  constructor(stream, options = undefined) {
    if (!isWritable(stream)) throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  /** @param {string} text */
  #add(text) {
    if (!this.#autoCommit) this.#pending += text;
    else if (text !== '') process.nextTick(() => this.#stream.write(text));
    return this;
  }

  /**
   * @param {number} x
   * @param {number | null} [y]
   */
  cursorTo(x, y) {
    validateInteger(x, 'x');
    validateInteger(y ?? 0, 'y');
    return this.#add(escapes.cursorTo(x, y));
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(escapes.moveCursor(dx, dy));
  }

  /** @param {number} direction */
  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(escapes.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(escapes.clearScreenDown());
  }

  commit() {
    const text = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

/** @param {unknown[]} args */
const createInterface = (...args) => new Interface(...args);

module.exports = { Interface, Readline, createInterface };

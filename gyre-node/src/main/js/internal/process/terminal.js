'use strict';

const { colorDepth } = require('../console/colors');
const { notBuilt } = require('../errors');
const { StandardStream } = require('./stdout');

/** @typedef {(() => void) | undefined} Done */

/** @returns {any} */
const readline = () => require('../../readline');

class WriteStream extends StandardStream {
  /** @param {number} fd */
  constructor(fd) {
    if (fd !== 1 && fd !== 2) throw notBuilt('tty.WriteStream on a descriptor other than 1 or 2');
    super(fd);
    this.isTTY = true;
    // The JDK cannot ask a terminal for its size.
    this.columns = Number(process.env.COLUMNS) || 80;
    this.rows = Number(process.env.LINES) || 24;
  }

  getWindowSize() {
    return [this.columns, this.rows];
  }

  /** @param {NodeJS.ProcessEnv} [env] */
  getColorDepth(env) {
    return colorDepth(env);
  }

  /**
   * @param {number | NodeJS.ProcessEnv} [count]
   * @param {NodeJS.ProcessEnv} [env]
   */
  hasColors(count = 16, env = undefined) {
    return typeof count === 'number' ? count <= 2 ** colorDepth(env) : colorDepth(count) >= 4;
  }

  /** @type {(x: number, y?: number, done?: Done) => boolean} */
  cursorTo(x, y, done) {
    return readline().cursorTo(this, x, y, done);
  }

  /** @type {(dx: number, dy: number, done?: Done) => boolean} */
  moveCursor(dx, dy, done) {
    return readline().moveCursor(this, dx, dy, done);
  }

  /** @type {(direction: number, done?: Done) => boolean} */
  clearLine(direction, done) {
    return readline().clearLine(this, direction, done);
  }

  /** @param {Done} done */
  clearScreenDown(done) {
    return readline().clearScreenDown(this, done);
  }
}

class ReadStream {
  constructor() {
    throw notBuilt('tty.ReadStream');
  }
}

module.exports = { ReadStream, WriteStream };

'use strict';

const { colorDepth } = require('../console/colors');
const { coded } = require('../errors/errors');
const { failure } = require('./failures');
const { isTerminal } = require('./output');
const { Input } = require('./stdin');
const { StandardStream } = require('./stdout');

const host = binding('process/terminal');

/** @typedef {(() => void) | undefined} Done */

/** @returns {any} */
const readline = () => require('../readline/readline');

/** @param {number} fd */
function checked(fd) {
  if (fd >> 0 !== fd || fd < 0) {
    throw coded(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  } else if (fd > 2 && !isTerminal(fd)) {
    throw coded(Error, 'ERR_TTY_INIT_FAILED', `Descriptor ${fd} is not a terminal`);
  }
  return fd;
}

class WriteStream extends StandardStream {
  /** @param {number} fd */
  constructor(fd) {
    super(checked(fd));
    this.isTTY = true;
    const { columns, rows } = host.size(fd) ?? {};
    this.columns = columns;
    this.rows = rows;
  }

  _refreshSize() {
    const { columns, rows } = host.size(this.fd) ?? {};
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows }).emit('resize');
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

class ReadStream extends Input {
  isTTY = true;
  isRaw = false;

  /** @param {number} fd */
  constructor(fd) {
    // A terminal is not read ahead: what is typed after the program has enough is for the shell.
    super(checked(fd), { highWaterMark: 0 });
  }

  /** @param {unknown} raw */
  setRawMode(raw) {
    const code = host.setRaw(this.fd, Boolean(raw));
    if (code === undefined) this.isRaw = Boolean(raw);
    else this.emit('error', failure('setRawMode', code));
    return this;
  }
}

/** @param {1 | 2} fd */
function createOutput(fd) {
  const stream = new WriteStream(fd);
  process.on('SIGWINCH', () => stream._refreshSize());
  return stream;
}

module.exports = { ReadStream, WriteStream, createOutput };

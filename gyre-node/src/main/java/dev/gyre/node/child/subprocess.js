'use strict';

const { channel, tracingChannel } = require('../diagnostics/diagnostics_channel');
const {
  validateArray,
  validateObject,
  validateOneOf,
  validateString,
} = require('../errors/validate');
const { EventEmitter } = require('../events/emitter');
const { OwnedHandle, closed, opened } = require('../hooks/handles');
const { callable, root } = require('../net/callable');
const { failure, meaningOf } = require('../process/failures');
const { own, signalName, signalNumber } = require('./options');
const { toCommand, toSlots } = require('./stdio');

const host = binding('child');

/**
 * @typedef {import('node:net').Socket} Socket
 * @typedef {import('./stdio').Slot} Slot
 */

const created = channel('child_process');
const spawning = tracingChannel('child_process.spawn');

/** The failures to start that are events. Any other is thrown. */
const EXPECTED = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

/** Streams that another child reads, and that this process must therefore leave alone. */
const lent = new WeakSet();

/**
 * @param {Token<'Connection'>} connection
 * @param {boolean} readable
 * @returns {Socket}
 */
function toSocket(connection, readable) {
  const handle = require('../net/link').Link.over(connection);
  const { Socket } = require('../net/socket');
  return /** @type {any} */ (new Socket({ handle, readable, pauseOnCreate: !readable }));
}

/** @param {any} stream */
function lend(stream) {
  lent.add(stream);
  stream._handle.readStop();
  stream.pause();
  stream._readableState.reading = false;
}

class ChildProcess extends root(EventEmitter) {
  /** @type {Token<'Running'> | undefined} */
  #running;
  /** How many of the process, its output streams and its channel have yet to end. */
  #open = 1;
  #hasEnded = false;
  #handle = new OwnedHandle(this);
  /** Node has no 'close' for a child whose parent has disconnected it. */
  #emitsClose = true;

  connected = false;
  /** @type {string | null} */
  signalCode = null;
  /** @type {number | null} */
  exitCode = null;
  killed = false;
  /** @type {string | null} */
  spawnfile = null;

  constructor() {
    super();
    if (created.hasSubscribers) created.publish({ process: this });
  }

  /** @param {Record<string, any>} given */
  spawn(given) {
    validateObject(given, 'options');
    const options = own(given);
    const slots = toSlots(options.stdio, false);
    const ipc = slots.findIndex(({ use }) => use === 'IPC');
    const { serialization } = options;
    validateOneOf(serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    if (options.envPairs !== undefined) validateArray(options.envPairs, 'options.envPairs');
    validateString(options.file, 'options.file');
    if (options.args !== undefined) validateArray(options.args, 'options.args');
    if (ipc >= 0) {
      options.envPairs = [
        ...(options.envPairs ?? []),
        `NODE_CHANNEL_FD=${ipc}`,
        `NODE_CHANNEL_SERIALIZATION_MODE=${serialization ?? 'json'}`,
      ];
    }
    this.spawnfile = options.file;
    /** @type {string[]} */
    this.spawnargs = options.args ?? [];

    const started = this.#start(options, slots);
    if (started.pipes.length > 0) this.#connect(slots, started, serialization);
    return started.failure ? meaningOf(started.failure)[0] : 0;
  }

  /**
   * @param {Record<string, any>} options
   * @param {Slot[]} slots
   */
  #start(options, slots) {
    if (spawning.start.hasSubscribers) spawning.start.publish({ process: this, options });
    const command = toCommand(options, slots);
    /** @type {Parameters<typeof host.spawn>[1]} */
    const onExit = (code, signal) => {
      closed(this.#handle);
      if (signal) this.signalCode = signalName(signal) ?? '';
      else this.exitCode = code;
      this.#ended();
    };
    let started;
    try {
      started = host.spawn(command, opened('PROCESSWRAP', this.#handle, onExit));
    } finally {
      if (!started?.child) closed(this.#handle);
    }
    const { child, pipes } = started;
    this.#running = child;
    if (child) {
      this.pid = host.pidOf(child);
      if (spawning.end.hasSubscribers) spawning.end.publish({ process: this });
      process.nextTick(() => this.emit('spawn'));
      return started;
    }
    const code = String(started.failure);
    const isExpected = EXPECTED.includes(code);
    const error = failure(isExpected ? `spawn ${options.file}` : 'spawn', code);
    if (spawning.error.hasSubscribers) spawning.error.publish({ process: this, error });
    if (!isExpected) {
      for (const pipe of pipes) if (pipe) toSocket(pipe, false).destroy();
      throw error;
    }
    this.pid = undefined;
    Object.assign(error, { path: options.file, spawnargs: this.spawnargs?.slice(1) });
    process.nextTick(() => {
      this.exitCode = error.errno;
      this.#ended(error);
    });
    return started;
  }

  /**
   * @param {Slot[]} slots
   * @param {ReturnType<typeof host.spawn>} started
   * @param {'json' | 'advanced' | undefined} serialization
   */
  #connect(slots, { pipes, passage }, serialization) {
    const stdio = slots.map(({ use, socket }, at) => {
      const pipe = pipes[at];
      if (socket) lend(socket);
      return pipe && use === 'PIPE' ? toSocket(pipe, at > 0) : null;
    });
    this.stdin = stdio[0];
    this.stdout = stdio[1];
    this.stderr = stdio[2];
    this.stdio = stdio;
    for (const socket of stdio.slice(1)) {
      if (socket) socket.on('close', this.#holdOpen());
    }
    const ipc = pipes[slots.findIndex(({ use }) => use === 'IPC')];
    if (!ipc) return;
    const { Channel } = require('./channel');
    const release = this.#holdOpen();
    new Channel(
      /** @type {any} */ (this),
      { connection: ipc, passage },
      serialization,
      (byPeer) => {
        this.#emitsClose = byPeer;
        release();
      },
    );
  }

  /** Has 'close' wait until the result is called. */
  #holdOpen() {
    this.#open++;
    return () => this.#closeOne();
  }

  #closeOne() {
    if (--this.#open > 0) return;
    if (this.#running) host.closed(this.#running);
    if (this.#emitsClose) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {Error} [error] why it never began */
  #ended(error) {
    this.#hasEnded = true;
    this.stdin?.destroy();
    if (error) this.emit('error', error);
    else this.emit('exit', this.exitCode, this.signalCode);
    // Output that nobody has asked for by now would keep 'close' from ever coming.
    process.nextTick(() => {
      for (const stream of this.stdio ?? []) {
        if (stream?.readable && !lent.has(stream)) stream.resume();
      }
    });
    this.#closeOne();
  }

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : signalNumber(signal);
    if (!this.#running || this.#hasEnded) return false;
    const code = host.signal(this.#running, number);
    if (code === undefined) this.killed = true;
    else if (code !== 'ESRCH') this.emit('error', failure('kill', code));
    return code === undefined;
  }

  ref() {
    this.#handle.isRefed = true;
    if (this.#running) host.setRef(this.#running, true);
  }

  unref() {
    this.#handle.isRefed = false;
    if (this.#running) host.setRef(this.#running, false);
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

module.exports = { ChildProcess: callable(ChildProcess) };

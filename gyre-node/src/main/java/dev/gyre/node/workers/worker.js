'use strict';

const { coded, notBuilt } = require('../errors/errors');
const { validateNumber, validateObject } = require('../errors/validate');
const { EventEmitter } = require('../events/emitter');
const { OwnedHandle } = require('../hooks/handles');
const { isLoaded } = require('../kernel/builtins');
const { links } = require('../lazy/lazy');
const { Mailbox, byLabel, newEnd, twinOf } = require('../messaging/mailbox');
const { pack, unpack } = require('../messaging/parcel');
const { post } = require('../messaging/ports');
const process = require('../process/process');
const { read } = require('./options');
const { Outputs } = require('./outer-stdio');
const { control, environmentData } = require('./thread');

const native = binding('workers');

const notRunning = () => coded(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');

class Worker extends EventEmitter {
  /** @type {Token<'Running'> | undefined} */
  #running;
  #threadId;
  #name;
  #limits;
  #control;
  #port;
  #outputs;
  /** @type {import('./pipes').Sender | null} */
  #stdin = null;
  #isOnline = false;
  #handle = new OwnedHandle(this);

  /**
   * @param {string | URL} filename
   * @param {import('./options').Options} [options]
   */
  constructor(filename, options = {}) {
    super();
    const { entry, name, limits, setting, sharesEnv } = read(filename, options);
    const threadId = native.admit();
    const data = pack(
      [options.workerData, environmentData, limits, setting.closesFiles],
      [...(options.transferList ?? [])],
    );
    this.#threadId = threadId;
    this.#name = name;
    this.#limits = limits;
    const exited = this.#exited.bind(this);
    const onExit = links.hooks?.wrap('WORKER', this.#handle, exited) ?? exited;
    control();
    this.#outputs = new Outputs({ stdout: options.stdout, stderr: options.stderr });
    this.#control = new Mailbox(newEnd(), { receive: this.#hearControl(), closesQuietly: true });
    this.#port = new Mailbox(newEnd(), { receive: (parcel) => this.#hear(parcel) });
    if (options.stdin) {
      const hold = (/** @type {boolean} */ isWaiting) => this.#control.setRef(isWaiting);
      this.#stdin = new (require('./pipes').Sender)(this.#control, 'stdin', hold);
    }
    const birth = {
      ...{ ...entry, threadId, name, data, hasStdin: this.#stdin !== null },
      control: twinOf(this.#control.start().end),
      port: twinOf(this.#port.start().end),
      variables: sharesEnv ? require('./shared-env').shareEnv() : undefined,
    };
    this.#running = native.start(birth, setting, onExit);
    // As on a port, a listener for messages keeps the loop alive, even after unref().
    /** @param {boolean} hasRef */
    const follow = (hasRef) => (/** @type {unknown} */ event) => {
      if (event === 'message' && this.listenerCount(event) === 0) this.#port.setRef(hasRef);
    };
    this.on('newListener', follow(true)).on('removeListener', follow(false));
    this.performance = { eventLoopUtilization: this.#utilization.bind(this) };
    process.nextTick(() => Reflect.apply(process.emit, process, ['worker', this]));
    if (isLoaded('diagnostics/channel')) {
      require('node:diagnostics_channel').channel('worker_threads').publish({ worker: this });
    }
  }

  #hearControl() {
    return byLabel({
      online: () => this.#comeOnline(),
      error: (description) => this.emit('error', require('./errors').rebuild(description)),
      stdout: (bytes) => this.#outputs.take('stdout', bytes),
      stderr: (bytes) => this.#outputs.take('stderr', bytes),
      full: (name) => this.#outputs.whenRoom(name, () => this.#control.say('room', name)),
      room: () => this.#stdin?._makeRoom(),
    });
  }

  #comeOnline() {
    if (this.#isOnline) return;
    this.#isOnline = true;
    this.emit('online');
  }

  /** @param {Token<'Parcel'>} parcel */
  #hear(parcel) {
    this.#comeOnline();
    let value;
    try {
      value = unpack(parcel).pop();
    } catch (error) {
      return void this.emit('messageerror', error);
    }
    this.emit('message', value);
  }

  /**
   * All that the worker sent comes first, even if a listener throws.
   * @param {number} code
   * @param {boolean} ranOutOfMemory
   */
  #exited(code, ranOutOfMemory) {
    let isDrained = false;
    try {
      this.#control.drain();
      this.#port.drain();
      isDrained = true;
    } finally {
      if (!isDrained) process.nextTick(() => this.#exited(code, ranOutOfMemory));
    }
    this.#running = undefined;
    links.hooks?.end(this.#handle);
    this.#control.close();
    this.#port.setRef(false);
    this.#port.close();
    this.#outputs.end();
    this.#stdin?._makeRoom(Infinity);
    if (ranOutOfMemory) {
      const message = 'Worker terminated due to reaching memory limit: JS heap out of memory';
      this.emit('error', coded(Error, 'ERR_WORKER_OUT_OF_MEMORY', message));
    }
    this.emit('exit', ranOutOfMemory ? 1 : code);
    this.removeAllListeners();
    this.#handle.isRefed = undefined;
  }

  /** @type {(value: unknown, transferList?: unknown) => void} */
  postMessage(value, transferList) {
    if (this.#running) post(this.#port, value, transferList);
  }

  /** @param {(error: null, code: number) => void} [callback] */
  terminate(callback) {
    if (typeof callback === 'function') {
      const warning =
        'Passing a callback to worker.terminate() is deprecated. It returns a Promise instead.';
      process.emitWarning(warning, 'DeprecationWarning', 'DEP0132');
      if (this.#running) this.once('exit', (code) => callback(null, code));
    }
    if (!this.#running) return Promise.resolve();
    this.ref();
    native.terminate(this.#running);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  /** @param {boolean} hasRef */
  #setRef(hasRef) {
    if (!this.#running) return;
    this.#handle.isRefed = hasRef;
    native.setRef(this.#running, hasRef);
    this.#port.setRef(hasRef);
  }

  ref() {
    this.#setRef(true);
  }

  unref() {
    this.#setRef(false);
  }

  get threadId() {
    return this.#running ? this.#threadId : -1;
  }

  get threadName() {
    return this.#running ? this.#name : null;
  }

  get resourceLimits() {
    return this.#running ? { ...this.#limits } : {};
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#outputs.stream('stdout');
  }

  get stderr() {
    return this.#outputs.stream('stderr');
  }

  /** @param {{ idle: number, active: number }[]} earlier */
  #utilization(...earlier) {
    const [waited, worked] = this.#running ? native.load(this.#running) : [0, 0];
    const [end, start = { idle: 0, active: 0 }] = earlier[1]
      ? earlier
      : [{ idle: waited, active: worked }, this.#running && earlier[0]];
    const [idle, active] = [end.idle - start.idle, end.active - start.active];
    return { idle, active, utilization: active / (idle + active) || 0 };
  }

  /** @param {NodeJS.CpuUsage} [since] */
  cpuUsage(since) {
    if (since) {
      validateObject(since, 'prev');
      validateNumber(since.user, 'prev.user', 0);
      validateNumber(since.system, 'prev.system', 0);
    }
    if (!this.#running) return Promise.reject(notRunning());
    const [user, system] = native.cpu(this.#running);
    return Promise.resolve({
      user: user - (since?.user ?? 0),
      system: system - (since?.system ?? 0),
    });
  }

  /** The figures are those of the JVM's one heap. */
  async getHeapStatistics() {
    if (!this.#running) throw notRunning();
    return require('node:v8').getHeapStatistics();
  }

  /** @param {object} [options] */
  getHeapSnapshot(options = {}) {
    validateObject(options, 'options');
    return Promise.reject(this.#running ? notBuilt('worker.getHeapSnapshot') : notRunning());
  }
}

module.exports = { Worker };

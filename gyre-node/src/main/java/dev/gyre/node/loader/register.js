'use strict';
// module.register. Its hooks run in a worker, which an import awaits and all else blocks on.

const process = require('../process/process');
const { useAsyncHooks } = require('./hooks');

const UNSETTLED_AWAIT = 13;

/** The flags that the worker loads its modules by. It preloads none. */
const SHARED_FLAGS = [
  'conditions',
  'experimental-transform-types',
  'preserve-symlinks',
  'require-module',
  'strip-types',
  'warnings',
];

/**
 * @typedef {object} Reply
 * @property {number} [id]
 * @property {'value' | 'error' | 'never' | 'exit' | 'uncaught'} kind
 * @property {any} [value]
 * @property {object} [properties] those of an error, which cloning drops
 */

/** @param {Reply} reply */
function outcomeOf({ kind, value, properties }) {
  if (kind === 'value') return value;
  throw properties ? Object.assign(value, properties) : value;
}

/** The worker, as the thread that started it sees it. */
class HookThread {
  /** Counts the replies. */
  #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  /** @type {Map<number | undefined, (reply: Reply) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #port;

  constructor() {
    const { MessageChannel, Worker } = require('node:worker_threads');
    const { port1, port2 } = new MessageChannel();
    this.#port = port1.on('message', (reply) => this.#hear(reply));
    port1.unref();
    new Worker("require('node:module')[Symbol.for('gyre.serveHooks')]()", {
      eval: true,
      name: 'module hooks',
      env: { ...process.env, NODE_OPTIONS: '' },
      execArgv: binding('process').flagsNamed(SHARED_FLAGS),
      workerData: { port: port2, bell: this.#bell },
      transferList: [port2],
    }).unref();
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if (reply.kind === 'exit') process.exit(reply.value);
    if (reply.kind === 'uncaught') outcomeOf(reply);
    const settle = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if (this.#waiting.size === 0) this.#port.unref();
    settle?.(reply);
  }

  /** @type {(step: string, args: unknown[], settle: (reply: Reply) => void, transfer?: any[]) => void} */
  #send(step, args, settle, transfer) {
    this.#port.postMessage({ id: ++this.#lastId, step, args }, transfer);
    this.#waiting.set(this.#lastId, settle);
    this.#port.ref();
  }

  /** @type {(step: string, args: unknown[]) => Promise<any>} */
  async askLater(step, args) {
    const reply = await new Promise((resolve) =>
      this.#send(step, args, (reply) => reply.kind !== 'never' && resolve(reply)),
    );
    return outcomeOf(reply);
  }

  /** @type {(step: string, args: unknown[], transfer?: any[]) => any} */
  askNow(step, args, transfer) {
    /** @type {Reply | undefined} */
    let answer;
    this.#send(step, args, (reply) => (answer = reply), transfer);
    while (answer === undefined) {
      const rung = Atomics.load(this.#bell, 0);
      const received = require('node:worker_threads').receiveMessageOnPort(this.#port);
      if (received) this.#hear(received.message);
      else Atomics.wait(this.#bell, 0, rung);
    }
    return answer.kind === 'never' ? process.exit(UNSETTLED_AWAIT) : outcomeOf(answer);
  }
}

function startThread() {
  const thread = new HookThread();
  useAsyncHooks(
    {
      resolve: (...args) => thread.askLater('resolve', args),
      load: (...args) => thread.askLater('load', args),
    },
    {
      resolve: (...args) => thread.askNow('resolve', args),
      load: (...args) => thread.askNow('load', args),
    },
  );
  /** @type {(args: unknown[], transfer?: any[]) => void} */
  return (args, transfer) => thread.askNow('register', args, transfer);
}

/** Takes each registration. In the worker it is the worker's own. @type {{ take?: ReturnType<typeof startThread> }} */
const registrar = {};

/**
 * @param {string | URL} specifier
 * @param {any} [parent] a URL, or the options
 * @param {{ parentURL?: string | URL, data?: unknown, transferList?: any[] }} [options]
 */
function register(specifier, parent, options = {}) {
  const hasUrl = typeof parent !== 'object' || parent === null || parent instanceof URL;
  const { parentURL, data, transferList } = hasUrl ? { ...options, parentURL: parent } : parent;
  registrar.take ??= startThread();
  registrar.take([`${specifier}`, `${parentURL ?? 'data:'}`, data], transferList);
}

/** @type {(specifier: string, folder: string) => void} */
function registerFromFlag(specifier, folder) {
  if (!registrar.take) {
    const advice = '`--experimental-loader` may be removed in the future; instead use `register()`';
    process.emitWarning(advice, 'ExperimentalWarning');
  }
  register(specifier, folder);
}

module.exports = { register, registerFromFlag, registrar };

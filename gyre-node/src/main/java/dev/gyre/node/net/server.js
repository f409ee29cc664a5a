'use strict';

const { toPort } = require('./ip');
const { channel, tracingChannel } = require('../diagnostics/diagnostics_channel');
const EventEmitter = require('../events/events');
const { getDefaultHighWaterMark } = require('../stream/stream');
const { validateAbortSignal, validateNumber } = require('../errors/validate');
const { callable, root } = require('./callable');
const { Listener } = require('./listener');
const { blockListOf, isPath, keepAliveDelay, normalize } = require('./options');
const { Socket } = require('./socket');

const errors = () => require('../errors/errors');

/**
 * @typedef {InstanceType<typeof import('./link').Link>} Link
 * @typedef {Record<string, any>} Options
 */

const DEFAULT_BACKLOG = 511;
const serverSockets = channel('net.server.socket');
const listens = tracingChannel('net.server.listen');

/** @type {typeof import('node:events').EventEmitter} */
const Emitter = /** @type {never} */ (EventEmitter);

/**
 * Returns the port that listen() was given, or undefined for a path or a descriptor.
 * @param {Options} options
 * @param {unknown[]} args
 */
function portOf(options, args) {
  const { port } = options;
  if (options._handle || options.handle) throw errors().notBuilt('Listening on an existing handle');
  if (typeof options.fd === 'number' && options.fd >= 0) return undefined;
  if (args.length === 0 || typeof args[0] === 'function') return 0;
  if ('port' in options && (port === undefined || port === null)) return 0;
  if (typeof port === 'number' || typeof port === 'string') return toPort(port, 'options.port');
  if (
    isPath(options.path) &&
    options.path[0] === '\0' &&
    (options.readableAll || options.writableAll)
  ) {
    // The slip is in Node's message too.
    const reason =
      'can not set readableAll or writableAllt to true when path is abstract unix socket';
    throw errors().invalidArgValue('options', options, reason);
  }
  if (options.path && isPath(options.path)) return undefined;
  const named = 'port' in options || 'path' in options;
  const reason = named ? undefined : 'must have the property "port" or "path"';
  throw errors().invalidArgValue('options', options, reason);
}

/**
 * Opens a socket's file to everyone.
 * @param {Options} options
 */
function share({ path, readableAll, writableAll }) {
  const bits = (readableAll === true ? 0o444 : 0) | (writableAll === true ? 0o222 : 0);
  if (bits === 0) return;
  const fs = require('../fs/fs');
  // In memory a socket has no file.
  if (fs.existsSync(path)) fs.chmodSync(path, fs.statSync(path).mode | bits);
}

/** @param {Link} link */
function describeDropped(link) {
  const [local, remote] = [link.address('local'), link.address('remote')];
  return {
    __proto__: null,
    localAddress: local?.address,
    localPort: local?.port,
    localFamily: local?.family,
    remoteAddress: remote?.address,
    remotePort: remote?.port,
    remoteFamily: remote?.family,
  };
}

class Server extends root(Emitter) {
  /** @type {Listener | null} */
  _handle = null;
  /** @type {string | null} */
  _pipeName = null;
  /** @type {number | null | undefined} */
  maxConnections = undefined;
  _connections = 0;
  /** Packages log this. */
  _connectionKey = '';
  /**
   * The other processes that have been sent its sockets. One leaves the list when it has none open.
   * @type {{ count(): Promise<number>, leaveWhenDone(): void }[]}
   */
  _workers = [];
  _unref = false;
  /** Counts calls of listen() and close(), so that a lookup can tell that it is out of date. */
  _generation = 0;

  /**
   * @param {Options | AnyFunction | null} [given]
   * @param {AnyFunction} [onConnection]
   */
  constructor(given, onConnection) {
    super();
    const listener = /** @type {AnyFunction} */ (
      typeof given === 'function' ? given : onConnection
    );
    /** @type {Options} */
    const options = typeof given === 'function' ? {} : (given ?? {});
    if (typeof options !== 'object') throw errors().invalidArgType('options', 'Object', options);
    const { highWaterMark = -1 } = options;
    validateNumber(highWaterMark, 'options.highWaterMark');
    /** @type {number} */
    this.highWaterMark = highWaterMark < 0 ? getDefaultHighWaterMark(false) : highWaterMark;
    this.allowHalfOpen = Boolean(options.allowHalfOpen);
    this.pauseOnConnect = Boolean(options.pauseOnConnect);
    this.noDelay = Boolean(options.noDelay);
    this.keepAlive = Boolean(options.keepAlive);
    this.keepAliveInitialDelay = Math.trunc(keepAliveDelay(options) / 1000);
    this.blockList = blockListOf(options);
    if (typeof listener === 'function') this.on('connection', listener);
  }

  /** @param {unknown[]} args */
  listen(...args) {
    const [options, callback] = normalize(args);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw errors().coded(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    if (listens.hasSubscribers) listens.asyncStart.publish({ server: this, options });
    const port = portOf(options, args);
    this._closeOnAbort(options.signal);
    if (callback) this.once('listening', callback);
    const backlog = options.backlog || Number(args[1]) || Number(args[2]) || DEFAULT_BACKLOG;
    const tuning = {
      backlog,
      reusePort: options.reusePort === true,
      ipv6Only: options.ipv6Only === true,
    };
    this._generation++;
    if (options.fd >= 0 && port === undefined) {
      this._bind([options.fd], port, tuning);
    } else if (port === undefined) {
      this._pipeName = options.path;
      this._bind([options.path], port, tuning);
      if (this._handle) share(options);
    } else if (options.host) {
      this._lookUp(options.host, (address) => this._bind([address], port, tuning));
    } else {
      this._bind(['::', '0.0.0.0'], port, tuning);
    }
    return this;
  }

  /** @param {AbortSignal | undefined} signal */
  _closeOnAbort(signal) {
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) {
      process.nextTick(() => this.close());
    } else if (signal) {
      this.once('close', Emitter.addAbortListener(signal, () => this.close())[Symbol.dispose]);
    }
  }

  /**
   * @param {string} host
   * @param {(address: string) => void} found
   */
  _lookUp(host, found) {
    const generation = this._generation;
    /** @type {(error: Error | null, addresses: { address: string }[]) => void} */
    const done = (error, addresses) => {
      if (generation !== this._generation) return;
      if (error) this.emit('error', error);
      else
        found(
          (addresses.find((each) => !each.address.startsWith('fe80:')) ?? addresses[0]).address,
        );
    };
    require('../dns/dns').lookup(host, { all: true }, done);
  }

  /**
   * @param {(string | number)[]} addresses the first, then any to use if the machine lacks its family
   * @param {number | undefined} port
   * @param {{ backlog: number, reusePort: boolean, ipv6Only: boolean }} tuning
   */
  _bind([address, ...others], port, tuning) {
    const endpoint = typeof address === 'number' ? address : { address, port };
    const result = Listener.open(endpoint, tuning, this);
    if (result instanceof Listener) {
      this._handle = result;
      const family = port === undefined ? -1 : String(address).includes(':') ? 6 : 4;
      this._connectionKey = `${family}:${address}:${port ?? -1}`;
      if (listens.hasSubscribers) listens.asyncEnd.publish({ server: this });
      if (this._unref) result.unref();
      process.nextTick(() => this._handle && this.emit('listening'));
    } else if (others.length > 0 && result.code !== 'EADDRINUSE') {
      this._bind(others, port, tuning);
    } else {
      const error = require('./failures').listenError(result, String(address), port);
      if (listens.hasSubscribers) listens.error.publish({ server: this, error });
      process.nextTick(() => this.emit('error', error));
    }
  }

  /** @param {Link} link */
  _accept(link) {
    if (this._connections >= (this.maxConnections ?? Infinity)) {
      this.emit('drop', ...(link.isTcp ? [describeDropped(link)] : []));
      return link.close();
    }
    const peer = this.blockList && link.address('remote');
    if (peer && this.blockList?.check(peer.address, peer.family)) return link.close();
    const socket = new Socket({
      handle: link,
      allowHalfOpen: this.allowHalfOpen,
      pauseOnCreate: this.pauseOnConnect,
      highWaterMark: this.highWaterMark,
      noDelay: this.noDelay,
      keepAlive: this.keepAlive,
      keepAliveInitialDelay: this.keepAliveInitialDelay * 1000,
    });
    socket.server = socket._server = this;
    this._connections++;
    this.emit('connection', socket);
    if (serverSockets.hasSubscribers) serverSockets.publish({ socket });
  }

  /** One of its sockets has been destroyed. */
  _release() {
    this._connections--;
    this._closeIfDone();
  }

  _closeIfDone() {
    if (this._handle || this._connections > 0) return;
    if (this._workers.length === 0) process.nextTick(() => this.emit('close'));
    else for (const worker of this._workers) worker.leaveWhenDone();
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    if (typeof callback === 'function') {
      const notRunning = () =>
        callback(errors().coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this._generation++;
    this._handle?.close();
    this._handle = null;
    this._closeIfDone();
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }

  /**
   * @param {Error} error
   * @param {unknown} event
   * @param {{ destroy(error?: Error): unknown }[]} args
   */
  [Emitter.captureRejectionSymbol](error, event, ...args) {
    if (event === 'connection') args[0].destroy(error);
    else this.emit('error', error);
  }

  address() {
    const address = this._handle?.address ?? this._pipeName;
    return typeof address === 'object' && address !== null ? { ...address } : address;
  }

  get listening() {
    return Boolean(this._handle);
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    /** @param {number[]} counts */
    const answer = (counts) =>
      process.nextTick(
        callback,
        null,
        counts.reduce((sum, each) => sum + each, this._connections),
      );
    if (this._workers.length === 0) answer([]);
    else void Promise.all(this._workers.map((worker) => worker.count())).then(answer);
    return this;
  }

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  }

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  }
}

module.exports = { Emitter, Server: callable(Server) };

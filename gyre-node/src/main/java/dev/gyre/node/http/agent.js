'use strict';
// The pool of client sockets. Packages extend it, read its three tables and replace its methods, so
// those keep Node's names and shapes.

const net = require('../net/net');
const { startingProxies } = require('./environment');
const { callable, root } = require('../net/callable');
const { current, runIn } = require('../net/context');
const { validateNumber, validateObject, validateOneOf } = require('../errors/validate');

/**
 * @typedef {import('./exchange').Request} Request
 * @typedef {import('./request-options').Options} Options
 * @typedef {(error?: Error | null, socket?: HttpSocket) => void} Connected
 */

/** @type {typeof import('node:events').EventEmitter} */
const Emitter = /** @type {never} */ (require('../events/events'));

/**
 * What each request that waits in a queue came with.
 * @type {WeakMap<Request, { target: Options, context: import('../net/context').Context }>}
 */
const waiting = new WeakMap();

/**
 * A `createConnection` may return its socket, call back with it, or both.
 * @param {(callback: Connected) => HttpSocket | undefined} create
 * @param {Connected} done
 */
function connectOnce(create, done) {
  let called = false;
  /** @type {Connected} */
  const once = (error, socket) => {
    if (called) return;
    called = true;
    done(error, socket);
  };
  const socket = create(once);
  if (socket) once(null, socket);
}

/**
 * @template Item
 * @param {Record<string, Item[]>} table
 * @param {string} name
 * @param {Item | undefined} item
 */
function remove(table, name, item) {
  const index = item ? (table[name]?.indexOf(item) ?? -1) : -1;
  if (index >= 0) table[name].splice(index, 1);
  if (index >= 0 && table[name].length === 0) delete table[name];
  return item;
}

/**
 * @param {Request} req
 * @param {() => void} work
 */
function inContextOf(req, work) {
  const queued = waiting.get(req);
  runIn(queued ? queued.context : current(), work);
}

/**
 * Keeps the stores of a socket's last request from its next one.
 * @param {HttpSocket} socket
 */
const takeOver = (socket) => Reflect.get(socket, '_handle')?.asyncReset?.();

/** @this {HttpSocket} */
function dropIdleSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/**
 * Returns how long the server said that it keeps an idle connection, in milliseconds.
 * @param {HttpSocket} socket
 */
function advertisedTimeout(socket) {
  const hint = String(socket._httpMessage?.res?.headers['keep-alive']);
  const seconds = hint.startsWith('timeout=') ? parseInt(hint.slice('timeout='.length), 10) : NaN;
  return seconds >= 0 ? seconds * 1000 : Infinity;
}

/**
 * Returns the name to ask a TLS server for, which agents that bring their own TLS expect.
 * @param {Request} req
 * @param {Options} options
 */
function serverName(req, options) {
  const header = req.getHeader('host');
  if (header) require('../errors/validate').validateString(header, 'options.headers.host');
  const name = header ? String(header).split(':')[0] : options.host;
  return String(header).startsWith('[') || net.isIP(name) ? '' : name;
}

class Agent extends root(Emitter) {
  /** @type {Record<string, Request[]>} */
  requests = Object.create(null);
  /** @type {Record<string, HttpSocket[]>} */
  sockets = Object.create(null);
  /** @type {Record<string, HttpSocket[]>} */
  freeSockets = Object.create(null);
  totalSocketCount = 0;

  /** @param {Options} [given] */
  constructor(given) {
    super();
    /** @type {Options} */
    const options = Object.assign(Object.create(null), given, { path: null });
    if (options.noDelay === undefined) options.noDelay = true;
    const { agentKeepAliveTimeoutBuffer: margin, maxTotalSockets = Infinity } = options;
    validateOneOf(options.scheduling || 'lifo', 'scheduling', ['fifo', 'lifo']);
    validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
    this.options = options;
    this._proxy = options.proxyEnv
      ? require('./proxy').HttpProxy.from(options.proxyEnv)
      : undefined;
    this.defaultPort = options.defaultPort || 80;
    this.protocol = options.protocol || 'http:';
    this.keepAlive = options.keepAlive || false;
    this.keepAliveMsecs = options.keepAliveMsecs || 1000;
    this.maxSockets = options.maxSockets || PublicAgent.defaultMaxSockets;
    this.maxFreeSockets = options.maxFreeSockets || 256;
    this.maxTotalSockets = maxTotalSockets;
    this.scheduling = options.scheduling || 'lifo';
    this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
    this.on('free', (socket, target) => this._reassign(socket, target));
  }

  /** @param {Options} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    const withFamily = family === 4 || family === 6 ? `${name}:${family}` : name;
    return socketPath ? `${withFamily}:${socketPath}` : withFamily;
  }

  /**
   * @param {unknown[]} args
   * @returns {HttpSocket | undefined}
   */
  createConnection(...args) {
    const [options, callback] = net._normalizeArgs(args);
    if (!this._proxy?.serves(options)) return net.createConnection(...args);
    return net.createConnection({ ...options, ...this._proxy.address }, callback);
  }

  /**
   * @param {Request} req
   * @param {Options} given
   */
  _targetOf(req, given) {
    /** @type {Options} */
    const target = Object.assign(Object.create(null), given, this.options);
    if (target.socketPath) target.path = target.socketPath;
    target.servername ??= serverName(req, target);
    return target;
  }

  /**
   * @param {Request} req
   * @param {Options | string} given the options, or in the old form a host
   * @param {number} [port]
   * @param {string} [localAddress]
   */
  addRequest(req, given, port, localAddress) {
    const target = this._targetOf(
      req,
      typeof given === 'string' ? { host: given, port, localAddress } : given,
    );
    const name = this.getName(target);
    const inUse = (this.sockets[name] ??= []);
    const idle = this._takeIdle(name);
    if (idle) {
      takeOver(idle);
      this.reuseSocket(idle, req);
      inUse.push(idle);
      this._lend(req, idle);
    } else if (inUse.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(req, target, (error, socket) => {
        if (error || !socket) req.onSocket(null, error);
        else this._lend(req, socket);
      });
    } else {
      waiting.set(req, { target, context: current() });
      (this.requests[name] ??= []).push(req);
    }
  }

  /** @param {string} name */
  _takeIdle(name) {
    const end = this.scheduling === 'fifo' ? 0 : -1;
    while (this.freeSockets[name]?.length) {
      const socket = remove(this.freeSockets, name, this.freeSockets[name].at(end));
      if (socket?.writable) return socket;
    }
    return undefined;
  }

  /**
   * @param {Request} req
   * @param {HttpSocket} socket
   */
  _lend(req, socket) {
    req.onSocket(socket);
    if (req.timeout !== undefined && req.timeout !== socket.timeout)
      socket.setTimeout?.(req.timeout);
  }

  /**
   * @param {Request} req
   * @param {Options} given
   * @param {Connected} done
   */
  createSocket(req, given, done) {
    const target = this._targetOf(req, given);
    const timeout = req.timeout || this.options.timeout;
    if (timeout) target.timeout = timeout;
    if (this.keepAlive)
      Object.assign(target, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    target.encoding = null;
    connectOnce(
      (callback) => this.createConnection(target, callback),
      (error, socket) => {
        if (socket && !error) this._enlist(socket, target);
        done(error, socket);
      },
    );
  }

  /**
   * @param {HttpSocket} socket
   * @param {Options} target
   */
  _enlist(socket, target) {
    const name = this.getName(target);
    const leave = () => {
      for (const [event, listener] of listeners) socket.off(event, listener);
      this.totalSocketCount--;
      this.removeSocket(socket, target);
    };
    const listeners = Object.entries({
      free: () => this.emit('free', socket, target),
      close: leave,
      timeout: () => this.freeSockets[name]?.includes(socket) && socket.destroy(),
      agentRemove: leave,
    });
    for (const [event, listener] of listeners) socket.on(event, listener);
    (this.sockets[name] ??= []).push(socket);
    this.totalSocketCount++;
  }

  /**
   * Gives a socket that has come free to the next request, or keeps it for one, or closes it.
   * @param {HttpSocket} socket
   * @param {Options} target
   */
  _reassign(socket, target) {
    const name = this.getName(target);
    const next = socket.writable && remove(this.requests, name, this.requests[name]?.[0]);
    if (next) {
      return inContextOf(next, () => {
        takeOver(socket);
        this._lend(next, socket);
      });
    }
    const idle = this.freeSockets[name]?.length ?? 0;
    const hasRoom =
      idle < this.maxFreeSockets &&
      idle + (this.sockets[name]?.length ?? 0) <= this.maxSockets &&
      this.totalSocketCount <= this.maxTotalSockets;
    const reusable = this.keepAlive && socket.writable && socket._httpMessage?.shouldKeepAlive;
    if (!reusable || !hasRoom || !this.keepSocketAlive(socket)) return void socket.destroy();
    socket._httpMessage = null;
    this.removeSocket(socket, target);
    (this.freeSockets[name] ??= []).push(socket.once('error', dropIdleSocket));
  }

  /**
   * Takes a socket off the books, and opens one for a request that it was keeping waiting.
   * @param {HttpSocket} socket
   * @param {Options} options
   */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const queue = [name, ...Object.keys(this.requests)].find(
      (each) => this.requests[each]?.length && (each === name || !this.sockets[each]?.length),
    );
    if (queue === undefined) return;
    const [req] = this.requests[queue];
    this.createSocket(req, waiting.get(req)?.target ?? options, (error, created) => {
      if (error) inContextOf(req, () => remove(this.requests, queue, req)?.onSocket(null, error));
      else created?.emit('free');
    });
  }

  /** @param {HttpSocket} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    // Closing first avoids sending a request just as the server closes.
    const safe = advertisedTimeout(socket) - this.agentKeepAliveTimeoutBuffer;
    if (safe <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, safe);
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  }

  /**
   * @param {HttpSocket} socket
   * @param {Request} req
   */
  reuseSocket(socket, req) {
    socket.off('error', dropIdleSocket).ref?.();
    req.reusedSocket = true;
  }

  destroy() {
    const all = [...Object.values(this.freeSockets), ...Object.values(this.sockets)];
    for (const socket of all.flat()) socket.destroy();
  }
}

const PublicAgent = Object.assign(callable(Agent), { defaultMaxSockets: Infinity });

/** @param {Options} [proxyEnv] */
const createGlobal = (proxyEnv) =>
  new Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv });

const defaults = {
  globalAgent: createGlobal(startingProxies()),
};

/**
 * Returns a function that undoes it.
 * @param {Options} proxyEnv
 */
function setGlobalProxy(proxyEnv) {
  validateObject(proxyEnv, 'proxyEnv');
  const [before, agent] = [defaults.globalAgent, createGlobal(proxyEnv)];
  if (!agent._proxy) return () => {};
  defaults.globalAgent = agent;
  return () => void (defaults.globalAgent = before);
}

module.exports = { Agent: PublicAgent, connectOnce, defaults, setGlobalProxy };

'use strict';
// Sockets and servers on their way to another process. The messages are Node's, so that either side
// may be Node. A server goes on counting the connections that it has sent away.

const { coded, notBuilt } = require('../errors/errors');
const { Link } = require('../net/link');
const { Listener } = require('../net/listener');
const { Server } = require('../net/server');
const { Socket } = require('../net/socket');

const host = binding('child/channel');

/**
 * @typedef {object} Parcel
 * @property {Record<string, unknown>} envelope the message that the descriptor goes with
 * @property {() => void} attach
 * @property {() => void} release called once the peer has it, or never will
 */

/** @type {WeakMap<object, string>} */
const keys = new WeakMap();
let keysMade = 0;

/** The sender's view of the sockets of one server that the peer holds. */
class Branch {
  /** @type {((count: number) => void)[]} */
  askers = [];
  #isLeaving = false;

  /**
   * @param {any} server
   * @param {(cmd: string) => void} tell
   */
  constructor(server, tell) {
    this.server = server;
    this.tell = tell;
    server._workers.push(this);
  }

  count() {
    this.tell('NODE_SOCKET_GET_COUNT');
    return new Promise((resolve) => this.askers.push(resolve));
  }

  leaveWhenDone() {
    if (!this.#isLeaving) this.tell('NODE_SOCKET_NOTIFY_CLOSE');
    this.#isLeaving = true;
  }

  leave() {
    for (const answer of this.askers.splice(0)) answer(0);
    this.server._workers.splice(this.server._workers.indexOf(this), 1);
    this.server._closeIfDone();
  }
}

class Handles {
  #passage;
  #tell;
  /** @type {Map<string, Branch>} */
  #sent = new Map();
  /** @type {Map<string, { open: number, isWatched: boolean }>} */
  #held = new Map();

  /**
   * @param {Token<'Passage'> | undefined} passage
   * @param {(message: object) => void} tell sends a message that may be lost
   */
  constructor(passage, tell) {
    this.#passage = passage;
    this.#tell = tell;
  }

  /**
   * Returns undefined for a socket or a server that is not open, in which case the message goes alone.
   * @param {unknown} msg
   * @param {any} handle
   * @param {boolean} keepOpen
   * @returns {Parcel | undefined}
   */
  pack(msg, handle, keepOpen) {
    const isSocket = handle instanceof Socket;
    const isWrapped = isSocket || handle instanceof Server;
    const inner = isWrapped ? handle._handle : handle;
    if (!inner) return undefined;
    if (!(inner instanceof Link || inner instanceof Listener)) {
      throw coded(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    const passage = this.#passage;
    const fd = inner instanceof Link ? inner.fd : host.descriptorOf(inner.server);
    if (!passage || fd < 0) throw notBuilt('Sending a socket in virtual time or within one JVM');
    const type = isSocket ? 'net.Socket' : isWrapped ? 'net.Server' : 'net.Native';
    const key = isSocket && handle.server ? this.#keyOf(handle.server) : undefined;
    const moves = isSocket && !keepOpen;
    if (moves) detach(handle);
    return {
      envelope: { cmd: 'NODE_HANDLE', type, msg, key },
      attach() {
        if (inner instanceof Listener) host.attachServer(passage, inner.server);
        else if (inner.connection) host.attachSocket(passage, inner.connection);
      },
      release: () => void (moves && inner.close()),
    };
  }

  /** @param {object} server */
  #keyOf(server) {
    const key = keys.get(server) ?? `${process.pid}:${++keysMade}`;
    keys.set(server, key);
    if (!this.#sent.has(key)) {
      this.#sent.set(key, new Branch(server, (cmd) => this.#tell({ cmd, key })));
    }
    return key;
  }

  /**
   * Returns what came with an envelope, or undefined if the system has lost it.
   * @param {Record<string, any>} envelope
   */
  unpack({ type, key }) {
    const fd = this.#passage && host.takeDescriptor(this.#passage);
    if (fd === undefined) return undefined;
    if (type === 'net.Server') return new Server().listen({ fd });
    if (type === 'net.Native') return { fd, close: () => require('node:fs').closeSync(fd) };
    if (type !== 'net.Socket') throw notBuilt(`Receiving a ${type}`);
    const link = Link.open(fd);
    link.isTcp = link.address('local') !== undefined;
    const socket = new Socket({ handle: link });
    if (key) this.#hold(key, socket);
    return socket;
  }

  /**
   * @param {string} key
   * @param {import('node:events').EventEmitter} socket
   */
  #hold(key, socket) {
    const group = this.#held.get(key) ?? { open: 0, isWatched: false };
    this.#held.set(key, group);
    group.open++;
    socket.once('close', () => {
      if (--group.open > 0) return;
      this.#held.delete(key);
      if (group.isWatched) this.#tell({ cmd: 'NODE_SOCKET_ALL_CLOSED', key });
    });
  }

  /** @param {Record<string, any>} message one of Node's own */
  hear({ cmd, key, count }) {
    const group = this.#held.get(key);
    if (cmd === 'NODE_SOCKET_GET_COUNT') {
      this.#tell({ cmd: 'NODE_SOCKET_COUNT', key, count: group?.open ?? 0 });
    } else if (cmd === 'NODE_SOCKET_NOTIFY_CLOSE') {
      if (group) group.isWatched = true;
      else this.#tell({ cmd: 'NODE_SOCKET_ALL_CLOSED', key });
    } else if (cmd === 'NODE_SOCKET_COUNT') {
      this.#sent.get(key)?.askers.shift()?.(count);
    } else if (cmd === 'NODE_SOCKET_ALL_CLOSED') {
      this.#forget(key);
    }
  }

  /** @param {string} key */
  #forget(key) {
    const branch = this.#sent.get(key);
    this.#sent.delete(key);
    branch?.leave();
  }

  /** The peer can tell no more of its sockets. */
  close() {
    for (const key of this.#sent.keys()) this.#forget(key);
  }
}

/**
 * Leaves a socket with nothing under it, and its server with one connection fewer.
 * @param {any} socket
 */
function detach(socket) {
  const { _handle: link, _server: server } = socket;
  link.readStop();
  link.owner = undefined;
  socket._handle = socket._server = null;
  socket.setTimeout(0);
  server?._release();
}

module.exports = { Handles };
